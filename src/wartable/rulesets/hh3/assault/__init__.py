"""The Assault phase."""
