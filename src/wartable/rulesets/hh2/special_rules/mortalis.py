"""What a Zone Mortalis does to every model in it."""

from wartable.effects.vocabulary import Effects, Grant, Modify
from wartable.rulesets.hh2.mortalis.fire_terms import FIRESTORM, NO_INDIRECT_FIRE, TREACHEROUS_FOOTING
from wartable.rulesets.hh2.mortalis.terms import CHARGED_THROUGH_DEBRIS, ZONE_MORTALIS
from wartable.rulesets.hh2.special_rules.registry import special_rule
from wartable.rulesets.hh2.terms import Quantity


@special_rule(ZONE_MORTALIS.name)
def zone_mortalis() -> Effects:
    return [
        Grant("Zone Mortalis Reactions"),
        Grant("Nowhere to Hide"),
        Grant("Blind Panic"),
        Grant(FIRESTORM),
        Grant(NO_INDIRECT_FIRE),
        Grant(TREACHEROUS_FOOTING),
    ]


@special_rule(CHARGED_THROUGH_DEBRIS.name)
def charging_through_debris() -> Effects:
    return [Modify(Quantity.INITIATIVE_STEP, to=1)]
