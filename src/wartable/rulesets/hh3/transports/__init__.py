"""Transports and Buildings, and getting in and out of them."""
