"""Vehicles: their facings, their damage, and their passengers."""
