"""Psychic Powers, Psychic Reactions and the Perils of the Warp."""
