"""Checks of a record that hold in every ruleset. They share no code with the rules, and no geometry with the table."""
