"""The armies that come with this edition, as army files."""
