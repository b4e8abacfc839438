"""What a Zone Mortalis does to every model in it."""

from wartable.effects.vocabulary import Effects
from wartable.rulesets.hh2.mortalis.terms import ZONE_MORTALIS
from wartable.rulesets.hh2.special_rules.registry import special_rule


@special_rule(ZONE_MORTALIS.name)
def zone_mortalis() -> Effects:
    return []
