"""The audit of this edition. It reads profiles and declared effects, and runs none of the rules' procedures."""
