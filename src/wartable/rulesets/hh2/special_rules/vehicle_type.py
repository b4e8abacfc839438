"""The Vehicle unit type, the sub-types that change its movement, and what its statuses do."""

from wartable.effects.conditions import unless
from wartable.effects.vocabulary import Allow, Effects, Forbid, Grant, Ignore, Modify, Trigger
from wartable.rulesets.hh2.movement.terms import Going, Manoeuvre
from wartable.rulesets.hh2.special_rules.registry import special_rule
from wartable.rulesets.hh2.special_rules.unit_types import EVERY_WEAPON
from wartable.rulesets.hh2.terms import Act, Quantity, Timing
from wartable.rulesets.hh2.vehicles.damage_terms import DamageAct
from wartable.rulesets.hh2.vehicles.terms import (
    CREW_SHAKEN,
    CREW_STUNNED,
    FLAT_OUT,
    HAS_LINE,
    IMMOBILISED,
    RAM_STRENGTH,
    RAMMING,
    RATTLED,
    Carriage,
)

SQUADRON_COHERENCY = 4
SLOW_RAM_BONUS = 2


@special_rule("Vehicle")
def vehicle() -> Effects:
    return [
        Allow(Going.DRIVE),
        Forbid(Going.CLIMB),
        Trigger(Timing.END_OF_PHASE, Manoeuvre.LOG_MOVEMENT),
        Trigger(Timing.INSTEAD_OF_MOVING, Manoeuvre.RAM),
        Forbid(Act.SCORE, when=unless(HAS_LINE)),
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


@special_rule("Fast Sub-type")
def fast() -> Effects:
    return [Forbid(Going.CRUISE), Allow(Going.GO_FLAT_OUT)]


@special_rule("Slow Sub-type")
def slow() -> Effects:
    return [Forbid(Going.CRAWL), Allow(DamageAct.SHRUG_OFF_DAMAGE), Modify(RAM_STRENGTH, add=SLOW_RAM_BONUS)]


@special_rule("Skimmer Sub-type")
def skimmer() -> Effects:
    acts = Act.PASS_OVER_TERRAIN, Going.PASS_OVER_MODELS, Going.LAND_ON_IMPASSABLE_TERRAIN, Carriage.OPEN_ALL_ROUND
    return [Allow(act) for act in acts]


@special_rule(FLAT_OUT.name)
def flat_out() -> Effects:
    return [Forbid(Act.AIM)]


@special_rule(RAMMING.name)
def ramming() -> Effects:
    return [Forbid(Act.AIM)]


@special_rule(RATTLED.name)
def passengers_shaken() -> Effects:
    return [Forbid(Act.AIM)]


@special_rule(CREW_SHAKEN.name)
def crew_shaken() -> Effects:
    return [Forbid(Act.AIM)]


@special_rule(CREW_STUNNED.name)
def crew_stunned() -> Effects:
    return [Forbid(Act.AIM), Forbid(Act.MOVE)]


@special_rule(IMMOBILISED.name)
def immobilised() -> Effects:
    return [Forbid(Act.MOVE), Allow(Going.LAG_BEHIND)]
