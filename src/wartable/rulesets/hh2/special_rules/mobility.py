"""Wargear and special rules that change how a unit moves."""

from wartable.effects.vocabulary import Allow, Effects, Forbid, Grant, Ignore, Modify, Reroll, Scope, Trigger
from wartable.rulesets.hh2.mortalis.terms import UNDER_THE_SKY
from wartable.rulesets.hh2.movement.terms import (
    BEFORE_A_REACTION_MOVE,
    DANGEROUS_ROLL,
    IN_FLIGHT,
    JET_BOOST,
    JETTING,
    JUMP_MOVEMENT,
    JUMPING,
    Going,
    Manoeuvre,
)
from wartable.rulesets.hh2.profiles import Stat
from wartable.rulesets.hh2.special_rules.registry import special_rule
from wartable.rulesets.hh2.terms import Act, Quantity, Timing
from wartable.rulesets.hh2.vehicles.terms import BULKY_UNLADEN


def _pack() -> Effects:
    return [Grant("Bulky (2)"), Grant("Bulky (3)", when=BULKY_UNLADEN), Grant("Deep Strike")]


def _jumping() -> Effects:
    return [*_pack(), Allow(Going.JUMP), Trigger(Timing.INSTEAD_OF_MOVING, Manoeuvre.JUMP)]


def _flight() -> Effects:
    acts = Act.PASS_OVER_TERRAIN, Going.PASS_OVER_MODELS, Act.IGNORE_DIFFICULT_TERRAIN, Act.RISK_DIFFICULT_TERRAIN
    return [Allow(act) for act in acts]


@special_rule("Jump Pack")
def jump_pack() -> Effects:
    return [*_jumping(), Forbid(Act.RUN)]


@special_rule("Legion Warhawk Jump Pack", "Warhawk Jump Pack")
def warhawk_jump_pack() -> Effects:
    """Rosters list the basic Jump Pack beside it."""
    return [
        *_jumping(),
        Grant("Hammer of Wrath (1)"),
        Ignore("Jump Pack", only=Act.RUN),
        Forbid(Going.LAND_NEAR_FRIENDS, when=IN_FLIGHT),
    ]


@special_rule(JUMPING.name)
def jump_packs_activated() -> Effects:
    return [Modify(Stat.M, to=JUMP_MOVEMENT), *_flight()]


@special_rule("Jet Pack")
def jet_pack() -> Effects:
    return [
        *_pack(),
        Trigger(Timing.INSTEAD_OF_MOVING, Manoeuvre.JET, scope=Scope.ALL),
        Trigger(Timing.END_OF_PHASE, Manoeuvre.JET_AFTER_SHOOTING, scope=Scope.ALL),
        Trigger(BEFORE_A_REACTION_MOVE, Manoeuvre.FIRE_JETS, scope=Scope.ALL),
        Modify(Quantity.REACTION_MOVE, add=JET_BOOST, scope=Scope.ALL, when=UNDER_THE_SKY),
    ]


@special_rule(JETTING.name)
def jet_packs_activated() -> Effects:
    return [Modify(Stat.M, add=JET_BOOST), *_flight()]


@special_rule("Fleet")
def fleet(inches: int) -> Effects:
    return [
        Modify(each, add=inches, scope=Scope.ALL) for each in (Quantity.RUN, Quantity.REACTION_MOVE, Quantity.CHARGE)
    ]


@special_rule("Move Through Cover")
def move_through_cover() -> Effects:
    return [Allow(Act.IGNORE_DIFFICULT_TERRAIN, scope=Scope.ALL)]


@special_rule("Pathfinder")
def pathfinder() -> Effects:
    return [Allow(Going.PASS_DANGEROUS_TESTS, scope=Scope.ANY)]


@special_rule("Dozer Blade")
def dozer_blade() -> Effects:
    return [Reroll(DANGEROUS_ROLL)]
