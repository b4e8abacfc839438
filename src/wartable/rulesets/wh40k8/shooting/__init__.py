"""The Shooting phase, and Overwatch."""
