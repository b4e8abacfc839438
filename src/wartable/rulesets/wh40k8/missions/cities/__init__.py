"""Cities of Death."""
