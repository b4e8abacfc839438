"""The checks on the Zone Mortalis missions."""
