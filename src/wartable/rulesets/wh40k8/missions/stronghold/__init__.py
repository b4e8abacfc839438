"""Stronghold Assault: siege rules, Defence Lines, and the Bunker Assault mission."""
