"""Warhammer 40,000, 8th edition."""
