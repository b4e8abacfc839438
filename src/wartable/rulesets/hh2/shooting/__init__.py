"""The Shooting phase, and Shooting Attacks at any time."""
