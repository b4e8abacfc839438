"""The rules that bear on deployment and Reserves."""

from wartable.effects.vocabulary import Allow, Effects, Forbid, Modify
from wartable.rulesets.hh3.missions.terms import (
    CAME_FROM_AFAR,
    CUT_OFF,
    DROPPED,
    INFILTRATED,
    INFILTRATION,
    RESERVES_TEST,
    Arrival,
)
from wartable.rulesets.hh3.profiles import Stat
from wartable.rulesets.hh3.special_rules.registry import special_rule
from wartable.rulesets.hh3.terms import Act


@special_rule("Infiltrate")
def infiltrate(inches: int) -> Effects:
    return [Modify(INFILTRATION, to=inches)]


@special_rule(INFILTRATED.name)
def infiltrated() -> Effects:
    return [Forbid(Act.CHARGE)]


@special_rule(DROPPED.name)
def dropped() -> Effects:
    return [Modify(Stat.M, to=0), Forbid(Act.RUSH)]


@special_rule(CAME_FROM_AFAR.name)
def came_from_afar() -> Effects:
    return [Forbid(Act.CHARGE)]


@special_rule(CUT_OFF.name)
def cut_off() -> Effects:
    return [Modify(RESERVES_TEST, to=6)]


@special_rule("Deep Strike")
def deep_strike() -> Effects:
    return [Allow(Arrival.DEEP_STRIKE)]


@special_rule("Outflank")
def outflank() -> Effects:
    return [Allow(Arrival.OUTFLANK)]
