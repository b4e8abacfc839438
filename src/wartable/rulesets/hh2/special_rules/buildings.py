"""Buildings and other Fortifications, their fittings, and what damage does to them."""

from wartable.effects.conditions import all_of
from wartable.effects.vocabulary import (
    Allow,
    Effects,
    Forbid,
    Grant,
    Ignore,
    Incoming,
    Modify,
    Reroll,
    Roll,
    Trigger,
    Which,
)
from wartable.rulesets.hh2.buildings.terms import (
    BATTLEMENTS,
    BLAST_SHIELD,
    BREACHED,
    EMPLACEMENT_MOUNTED,
    FORTIFIED,
    FRONT_FIRE_POINTS,
    SHAKEN,
    WHILE_ABOARD,
    BuildingAct,
    BuildingFact,
    BuildingRoutine,
    crewed_at,
)
from wartable.rulesets.hh2.profiles import Stat
from wartable.rulesets.hh2.shooting.terms import FiringAct
from wartable.rulesets.hh2.special_rules.registry import special_rule
from wartable.rulesets.hh2.special_rules.unit_types import EVERY_WEAPON
from wartable.rulesets.hh2.terms import Act, Fact, Quantity, Timing
from wartable.rulesets.hh2.vehicles.damage_terms import DamageQuantity
from wartable.rulesets.hh2.vehicles.terms import Carriage

BEST_SKILL = 10
LIKELY_SKILL = 4
"""What an estimate takes a gunner's Ballistic Skill to be."""


def _any_fortification() -> Effects:
    return [
        *(Forbid(act) for act in (Act.MOVE, Act.RUN, Act.CHARGE, Act.SWEEP, Act.SCORE, Act.REACT)),
        Allow(Act.PASS_MORALE_CHECKS),
        Allow(Act.PASS_PINNING_TESTS),
        Forbid(Act.SHOOT, when=BuildingFact.UNMANNED),
        Allow(FiringAct.FIRE_AS_IF_STATIONARY),
        Modify(Quantity.WEAPONS_FIRED, to=EVERY_WEAPON),
        Ignore("Ordnance", only=Act.FIRE_OTHER_WEAPONS),
    ]


@special_rule("Building")
def building() -> Effects:
    return [*_any_fortification(), Allow(Carriage.CARRY), Grant("Repel the Enemy")]


@special_rule("Fortification")
def fortification() -> Effects:
    return [*_any_fortification(), Trigger(Timing.END_OF_PHASE, BuildingRoutine.CHANGE_HANDS)]


@special_rule("Small Sub-type", "Medium Sub-type", "Large Sub-type")
def sizes() -> Effects:
    """A size takes effect as the army is read."""
    return []


@special_rule("Emplacement Sub-type")
def emplacement() -> Effects:
    """No rule that is played forces a Fortification to move, which would bring this one down."""
    return [Forbid(Act.MOVE), Forbid(Carriage.CARRY)]


@special_rule("Repel the Enemy")
def repel_the_enemy() -> Effects:
    return [Allow(Carriage.LAUNCH_A_CHARGE)]


@special_rule("Massive Sub-type", "Massive Fortification")
def massive() -> Effects:
    return [Incoming(Modify(DamageQuantity.SEVERITY, add=-1))]


@special_rule("Multi-part Fortification", "Multi-part Fortifications")
def multi_part() -> Effects:
    return [Allow(BuildingAct.ADJOIN)]


@special_rule(BATTLEMENTS)
def battlements() -> Effects:
    return [Allow(BuildingAct.BEAR_BATTLEMENTS)]


@special_rule(FRONT_FIRE_POINTS)
def fire_points_to_the_front() -> Effects:
    return [Forbid(BuildingAct.FIRE_ALL_ROUND)]


@special_rule(EMPLACEMENT_MOUNTED)
def emplacement_mounted() -> Effects:
    skills = (Modify(Stat.BS, to=skill, when=crewed_at(skill)) for skill in range(1, BEST_SKILL + 1))
    return [*skills, Modify(Stat.BS, to=LIKELY_SKILL, when=Fact.IN_GENERAL)]


@special_rule("Barricade Sub-type")
def barricade() -> Effects:
    """It is deployed as terrain, which has the rules of any other barricade."""
    return []


@special_rule(BLAST_SHIELD.name)
def blast_shield() -> Effects:
    return [Incoming(Reroll(Roll.WOUND, Which.PASSED), when=all_of(Fact.BLAST, BuildingFact.BEHIND_A_BLAST_SHIELD))]


@special_rule(FORTIFIED.name)
def fortifications() -> Effects:
    return [
        Trigger(Timing.INSTEAD_OF_MOVING, BuildingRoutine.ENTER),
        Trigger(WHILE_ABOARD, BuildingRoutine.MOVE_WITHIN),
        Trigger(Timing.INSTEAD_OF_SHOOTING, BuildingRoutine.FIRE),
        Forbid(Act.AIM, when=BuildingFact.IN_A_SHAKEN_BUILDING),
        Forbid(Act.SHOOT, when=BuildingFact.IN_A_BREACHED_BUILDING),
    ]


@special_rule(SHAKEN.name)
def building_shaken() -> Effects:
    return [Forbid(Act.AIM)]


@special_rule(BREACHED.name)
def catastrophic_breach() -> Effects:
    return [
        Forbid(Act.SHOOT),
        Ignore("Building", only=Carriage.CARRY),
        Trigger(Timing.START_OF_PHASE, BuildingRoutine.SEAL),
    ]
