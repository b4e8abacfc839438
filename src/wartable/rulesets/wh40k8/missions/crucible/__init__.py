"""The Crucible of War missions."""
