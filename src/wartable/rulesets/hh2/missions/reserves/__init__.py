"""Holding units in Reserve, and the ways in which they arrive."""
