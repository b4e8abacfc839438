"""Wargear that sees, hides or frightens."""

from wartable.effects.vocabulary import Effects, Grant
from wartable.rulesets.hh2.special_rules.registry import special_rule


@special_rule("Preysight")
def preysight() -> Effects:
    return [Grant("Night Vision")]


@special_rule("Trophies of Judgement")
def trophies_of_judgement() -> Effects:
    return [Grant("Fear (1)")]
