"""Players that answer Decisions from a View."""
