"""The armies that come with the ruleset, as army files in this folder."""
