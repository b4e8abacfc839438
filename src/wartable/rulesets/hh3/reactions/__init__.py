"""Reaction Points, and the Reactions that they pay for."""
