"""Transports: who they carry, and getting in and out."""
