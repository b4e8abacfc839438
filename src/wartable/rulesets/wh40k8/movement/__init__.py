"""The Movement phase, and the limits on every kind of move."""
