"""The pages of campaigns: the lobby's, and those that each secret link opens."""
