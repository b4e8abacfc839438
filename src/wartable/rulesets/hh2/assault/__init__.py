"""The Assault phase: charges, close combat and its results."""
