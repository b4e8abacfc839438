"""Buildings and other Fortifications."""
