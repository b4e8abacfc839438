"""The Movement phase, and moves made at other times."""
