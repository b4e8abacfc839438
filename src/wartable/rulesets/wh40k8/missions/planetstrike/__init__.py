"""Planetstrike: the Firestorm, the Planetary Assault, and the Planetfall mission."""
