"""A player's own mission: a TOML file that composes the parts which a ruleset offers. See docs/own-missions.md."""
