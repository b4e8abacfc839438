"""Titans and Ordinatus."""
