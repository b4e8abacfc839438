"""Reserves and Aerial Reserves."""
