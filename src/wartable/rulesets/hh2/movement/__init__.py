"""The Movement phase, and what all moves share."""
