"""What a Zone Mortalis does to every model in it."""

from wartable.effects.vocabulary import Effects, Modify
from wartable.rulesets.hh2.mortalis.terms import CHARGED_THROUGH_DEBRIS, ZONE_MORTALIS
from wartable.rulesets.hh2.special_rules.registry import special_rule
from wartable.rulesets.hh2.terms import Quantity


@special_rule(ZONE_MORTALIS.name)
def zone_mortalis() -> Effects:
    return []


@special_rule(CHARGED_THROUGH_DEBRIS.name)
def charging_through_debris() -> Effects:
    return [Modify(Quantity.INITIATIVE_STEP, to=1)]
