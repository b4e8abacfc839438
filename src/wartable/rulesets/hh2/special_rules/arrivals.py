"""The rules that change how a unit comes onto the table, and those that watch for it."""

from wartable.effects.conditions import unless
from wartable.effects.vocabulary import Allow, Effects, Forbid, Ignore, Scope
from wartable.rulesets.hh2.missions.terms import CANNOT_CHARGE, DOORS_OPEN, INFILTRATED, SCOUTED, Arrival
from wartable.rulesets.hh2.special_rules.registry import special_rule
from wartable.rulesets.hh2.terms import NIGHT, Act, Quantity, game_turn
from wartable.rulesets.hh2.vehicles.terms import Carriage


def _no_first_turn_charge() -> Effects:
    return [Forbid(Act.CHARGE, when=unless(game_turn(2)))]


@special_rule("Deep Strike")
def deep_strike() -> Effects:
    return [Allow(Arrival.DEEP_STRIKE)]


@special_rule("Outflank")
def outflank() -> Effects:
    return [Allow(Arrival.OUTFLANK)]


@special_rule("Subterranean Assault")
def subterranean_assault() -> Effects:
    return [Allow(Arrival.BURROW)]


@special_rule("Inertial Guidance System")
def inertial_guidance_system() -> Effects:
    return [Allow(Arrival.GUIDE_THE_DESCENT)]


@special_rule("Orbital Assault Vehicle")
def orbital_assault_vehicle() -> Effects:
    return [Allow(Arrival.DEEP_STRIKE), Forbid(Arrival.DEPLOY), Forbid(Arrival.MOVE_ON), Forbid(Act.MOVE)]


@special_rule("Infiltrate")
def infiltrate() -> Effects:
    return [Allow(Arrival.INFILTRATE)]


@special_rule(INFILTRATED.name)
def infiltrated() -> Effects:
    return _no_first_turn_charge()


@special_rule("Scout", "Scouts")
def scout() -> Effects:
    return [Allow(Arrival.SCOUT)]


@special_rule(SCOUTED.name)
def scout_redeployment() -> Effects:
    return _no_first_turn_charge()


@special_rule(CANNOT_CHARGE.name)
def just_arrived() -> Effects:
    return [Forbid(Act.CHARGE)]


@special_rule("Augury Scanner")
def augury_scanner() -> Effects:
    return [
        Allow(Arrival.DETECT_INFILTRATORS),
        Allow(Arrival.INTERCEPT_FREELY),
        Ignore(NIGHT.name, only=Quantity.SIGHT, scope=Scope.ANY),
    ]


@special_rule("Impact-reactive Doors")
def impact_reactive_doors() -> Effects:
    return [Forbid(Arrival.KEEP_PASSENGERS), Allow(Carriage.OPEN_ALL_ROUND)]


@special_rule(DOORS_OPEN.name)
def doors_open() -> Effects:
    return [Ignore("Transport Sub-type"), Ignore("Dreadnought Transport")]
