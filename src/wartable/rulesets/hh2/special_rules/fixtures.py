"""Terrain that can be attacked."""

from wartable.effects.vocabulary import Allow, Effects, Forbid, Trigger
from wartable.rulesets.hh2.fixtures.terms import DOOR_TERRAIN, TANK_TERRAIN, UNDER_ATTACK, FixtureRoutine
from wartable.rulesets.hh2.special_rules.registry import special_rule
from wartable.rulesets.hh2.terms import Act, Timing
from wartable.rulesets.hh2.vehicles.damage_terms import DamageAct


@special_rule(DOOR_TERRAIN)
def door_terrain() -> Effects:
    """The walls that hide part of a door are its own frame, and give it no cover."""
    return [Forbid(DamageAct.ROLL_ON_THE_TABLE), Allow(DamageAct.SPLINTER), Forbid(Act.TAKE_COVER)]


@special_rule(TANK_TERRAIN)
def tank_terrain() -> Effects:
    return [Forbid(DamageAct.ROLL_ON_THE_TABLE)]


@special_rule(UNDER_ATTACK.name)
def under_attack() -> Effects:
    return [Trigger(Timing.END_OF_PHASE, FixtureRoutine.STAND_DOWN)]
