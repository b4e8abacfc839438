"""The Vehicle unit type, and what its statuses do."""

from wartable.effects.vocabulary import Allow, Effects, Forbid, Grant, Ignore, Modify
from wartable.rulesets.hh2.special_rules.registry import special_rule
from wartable.rulesets.hh2.special_rules.unit_types import EVERY_WEAPON
from wartable.rulesets.hh2.terms import Act, Quantity
from wartable.rulesets.hh2.vehicles.terms import CREW_SHAKEN, CREW_STUNNED, IMMOBILISED

SQUADRON_COHERENCY = 4


@special_rule("Vehicle")
def vehicle() -> Effects:
    return [
        Forbid(Act.RUN),
        Forbid(Act.CHARGE),
        Forbid(Act.SWEEP),
        Allow(Act.PASS_MORALE_CHECKS),
        Allow(Act.PASS_PINNING_TESTS),
        Allow(Act.IGNORE_DIFFICULT_TERRAIN),
        Allow(Act.RISK_DIFFICULT_TERRAIN),
        Modify(Quantity.COHERENCY, to=SQUADRON_COHERENCY),
        Modify(Quantity.WEAPONS_FIRED, to=EVERY_WEAPON),
        Grant("Relentless"),
        Ignore("Ordnance", only=Act.FIRE_OTHER_WEAPONS),
    ]


@special_rule(CREW_SHAKEN.name)
def crew_shaken() -> Effects:
    return [Forbid(Act.AIM)]


@special_rule(CREW_STUNNED.name)
def crew_stunned() -> Effects:
    return [Forbid(Act.AIM), Forbid(Act.MOVE)]


@special_rule(IMMOBILISED.name)
def immobilised() -> Effects:
    return [Forbid(Act.MOVE)]
