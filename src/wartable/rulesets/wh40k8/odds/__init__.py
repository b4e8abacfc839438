"""The exact outcome of an attack."""
