"""The Horus Heresy, 3rd edition, with the Legio Titanicus."""
