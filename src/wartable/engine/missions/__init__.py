"""Missions, and the parts from which every ruleset composes them."""
