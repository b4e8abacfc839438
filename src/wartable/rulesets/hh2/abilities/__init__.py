"""The procedures, actions, Reactions and facts that special rules name. The ruleset imports them all."""
