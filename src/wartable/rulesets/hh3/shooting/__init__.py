"""The Shooting phase, and Shooting Attacks made at other times."""
