"""Checks a record against the rules, from its set-up and events alone."""
