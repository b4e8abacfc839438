"""Battles of three or more sides."""
