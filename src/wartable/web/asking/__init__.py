"""Describes a Decision to the page, and answers what the page asks about it. Nothing here changes a game."""
