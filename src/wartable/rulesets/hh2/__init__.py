"""The Horus Heresy, 2nd edition."""
