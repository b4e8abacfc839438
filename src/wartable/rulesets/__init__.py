"""The rulesets, and the registry through which bots and front ends reach them."""
