"""What each status does to a unit, or to the whole battle, while it lasts."""

from wartable.effects.vocabulary import Allow, Effects, Forbid, Grant, Modify
from wartable.rulesets.hh2.profiles import Stat
from wartable.rulesets.hh2.special_rules.registry import special_rule
from wartable.rulesets.hh2.terms import (
    CHARGED,
    CHARGED_THROUGH_TERRAIN,
    EVADING,
    FALLING_BACK,
    LOCKED,
    NIGHT,
    PINNED,
    RAN,
    REGROUPED,
    RETURNING_FIRE,
    STATUARY,
    Act,
    Fact,
    Quantity,
)

NIGHT_SIGHT = 24


def _forbid(*acts: Act) -> Effects:
    return [Forbid(act) for act in acts]


@special_rule(PINNED.name)
def pinned() -> Effects:
    return [*_forbid(Act.MOVE, Act.CHARGE, Act.REACT, Act.AIM, Act.SCORE), Allow(Act.PASS_PINNING_TESTS)]


@special_rule(FALLING_BACK.name)
def falling_back() -> Effects:
    return [*_forbid(Act.MOVE, Act.CHARGE, Act.REACT, Act.AIM, Act.SCORE), Allow(Act.PASS_PINNING_TESTS)]


@special_rule(LOCKED.name)
def locked_in_combat() -> Effects:
    return [*_forbid(Act.MOVE, Act.SHOOT, Act.CHARGE, Act.REACT), Allow(Act.PASS_PINNING_TESTS)]


@special_rule(RAN.name)
def running() -> Effects:
    return _forbid(Act.SHOOT, Act.CHARGE)


@special_rule(REGROUPED.name)
def regrouped() -> Effects:
    return _forbid(Act.MOVE, Act.CHARGE, Act.AIM)


@special_rule(CHARGED.name)
def charge_bonus() -> Effects:
    return [Modify(Stat.A, add=1)]


@special_rule(CHARGED_THROUGH_TERRAIN.name)
def charging_through_difficult_terrain() -> Effects:
    return [Modify(Quantity.INITIATIVE_STEP, to=1)]


@special_rule(EVADING.name)
def evade() -> Effects:
    return [Grant("Shrouded (5+)")]


@special_rule(RETURNING_FIRE.name)
def return_fire() -> Effects:
    return [Allow(Act.LINGER)]


@special_rule(NIGHT.name)
def night_fighting() -> Effects:
    return [Modify(Stat.LD, add=-1), Modify(Stat.BS, add=-1), Modify(Quantity.SIGHT, to=NIGHT_SIGHT)]


@special_rule(STATUARY.name)
def imposing_statuary() -> Effects:
    return [Grant("Fearless", when=Fact.BY_OWN_STATUARY)]
