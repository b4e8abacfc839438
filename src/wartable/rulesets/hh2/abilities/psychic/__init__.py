"""Psychic checks, Perils of the Warp, and the powers of the six core disciplines."""
