"""Checks a record against this edition's rules, from its events alone."""
