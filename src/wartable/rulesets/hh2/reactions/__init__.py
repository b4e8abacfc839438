"""Reactions: what a unit may do in its enemy's turn."""
