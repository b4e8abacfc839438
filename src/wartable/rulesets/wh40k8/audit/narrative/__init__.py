"""The audit of narrative missions."""
