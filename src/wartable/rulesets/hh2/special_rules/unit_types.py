"""The unit types and sub-types of models that have Wounds."""

from wartable.effects.conditions import all_of, any_of, unless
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
    Scope,
    Trigger,
    Which,
)
from wartable.rulesets.hh2.assault.terms import AssaultAct
from wartable.rulesets.hh2.missions.terms import Arrival, Company
from wartable.rulesets.hh2.profiles import Stat
from wartable.rulesets.hh2.special_rules.list_building import Listing
from wartable.rulesets.hh2.special_rules.registry import special_rule
from wartable.rulesets.hh2.terms import MECHANISED, RAN, Act, Fact, Quantity, Routine, Timing, game_turn
from wartable.rulesets.hh2.wound_terms import WoundTrait

EVERY_WEAPON = 99
_DAEMON_TIDE = ((1, 3, +1), (5, 7, -1), (7, None, -2))
"""From which Game Turn, and until which, a Daemon's Strength and Toughness change by how much."""


def _hard_to_poison() -> Incoming:
    return Incoming(Reroll(Roll.WOUND, Which.PASSED), when=any_of(Fact.POISONED, Fact.FLESHBANE))


def gun_platform() -> Effects:
    """It fires all its weapons as if it had not moved, and may charge afterwards."""
    return [
        Modify(Quantity.WEAPONS_FIRED, to=EVERY_WEAPON),
        Grant("Relentless"),
        Ignore("Ordnance", only=Act.FIRE_OTHER_WEAPONS),
    ]


def _ponderous() -> Effects:
    return [Forbid(Act.RUN, scope=Scope.ANY), Modify(Quantity.REACTION_MOVE, add=-1, scope=Scope.ANY)]


def _emplaced() -> Effects:
    acts = Act.RUN, Act.CHARGE, Act.REACT, Act.SCORE, Act.SWEEP, Act.ESCAPE_A_SWEEP
    return [Forbid(act, scope=Scope.ANY) for act in acts]


@special_rule("Infantry")
def infantry() -> Effects:
    """The core rules are written for it."""
    return []


@special_rule("Cavalry")
def cavalry() -> Effects:
    return [
        Allow(Act.PASS_PINNING_TESTS),
        Allow(Act.IGNORE_DIFFICULT_TERRAIN, scope=Scope.ALL),
        Allow(Act.RISK_DIFFICULT_TERRAIN),
        Modify(Quantity.FALL_BACK_DICE, to=3),
    ]


@special_rule("Automata")
def automata() -> Effects:
    return [Grant("Fearless"), _hard_to_poison(), Forbid(Act.REACT, scope=Scope.ANY)]


@special_rule("Dreadnought")
def dreadnought() -> Effects:
    return [Grant("Fearless"), _hard_to_poison(), *gun_platform(), Ignore("Unwieldy")]


@special_rule("Daemon")
def daemon() -> Effects:
    tide = [
        Modify(stat, add=change, when=all_of(game_turn(first), unless(game_turn(until)) if until else None))
        for first, until, change in _DAEMON_TIDE
        for stat in (Stat.S, Stat.T)
    ]
    return [
        *tide,
        Grant("Fear (1)"),
        Ignore("Fear"),
        Allow(Act.DIE_INSTANTLY, when=Fact.FORCE),
        Allow(Act.PASS_PINNING_TESTS),
        Allow(Act.PASS_REGROUP_TESTS),
        Forbid(Act.FAIL_MORALE_BY_CHOICE),
        Trigger(Timing.INSTEAD_OF_FALLING_BACK, Routine.DAEMONIC_INSTABILITY),
    ]


@special_rule("Character Sub-type")
def character() -> Effects:
    return [Allow(Act.LEAD), Allow(AssaultAct.DUEL)]


@special_rule("Line Sub-type")
def line() -> Effects:
    return [Allow(Act.SCORE)]


@special_rule("Heavy Sub-type")
def heavy() -> Effects:
    bombarded = all_of(Fact.ARMOUR_SAVE, any_of(Fact.BLAST, Fact.TEMPLATE))
    return [Reroll(Roll.SAVE, when=bombarded, scope=Scope.ALL), *_ponderous()]


@special_rule("Light Sub-type")
def light() -> Effects:
    return [
        Modify(Quantity.RUN, add=1, scope=Scope.ALL),
        Modify(Quantity.REACTION_MOVE, add=1, scope=Scope.ALL),
        Ignore(RAN.name, only=Act.SHOOT, scope=Scope.ALL),
        Forbid(Act.AIM, when=Fact.RAN),
        Forbid(Act.TAKE_COVER, when=Fact.RAN),
    ]


@special_rule("Antigrav Sub-type")
def antigrav() -> Effects:
    return [
        Allow(Act.PASS_OVER_TERRAIN, scope=Scope.ALL),
        Allow(Act.IGNORE_DIFFICULT_TERRAIN, scope=Scope.ALL),
        Forbid(Act.TAKE_COVER),
    ]


@special_rule("Artillery Sub-type")
def artillery() -> Effects:
    return [*_emplaced(), Forbid(Act.CREW), Trigger(Timing.AFTER_A_CASUALTY, Routine.ABANDON_GUNS)]


@special_rule("Automated Artillery Sub-type")
def automated_artillery() -> Effects:
    return [*_emplaced(), Allow(Arrival.INTERCEPT_REGARDLESS)]


@special_rule("Monstrous Sub-type")
def monstrous() -> Effects:
    return [Allow(Act.PASS_PINNING_TESTS, scope=Scope.ANY), *gun_platform(), Ignore("Unwieldy")]


@special_rule(f"{MECHANISED} Sub-type")
def mechanised() -> Effects:
    return [_hard_to_poison(), *gun_platform()]


@special_rule("Corrupted Sub-type")
def corrupted() -> Effects:
    return [
        Grant("Fear (1)"),
        Ignore("Fear", scope=Scope.ALL),
        Allow(Act.DIE_INSTANTLY, when=any_of(Fact.FORCE, WoundTrait.PSYCHIC)),
        Trigger(Timing.INSTEAD_OF_FALLING_BACK, Routine.DAEMONIC_INSTABILITY, scope=Scope.ALL),
    ]


@special_rule("Dark Channelling", "Dark Channeling")
def dark_channelling() -> Effects:
    return [Grant("Corrupted Sub-type")]


@special_rule("Inductii Sub-type", "Inductii")
def inductii() -> Effects:
    """The second name is that of the upgrade in the catalogues."""
    return [Forbid(Company.BE_JOINED), Forbid(Listing.WEAR_ARTIFICER_ARMOUR), Grant("Support Squad")]


@special_rule("Skirmish Sub-type")
def skirmish() -> Effects:
    return [Modify(Quantity.COHERENCY, to=3, scope=Scope.ALL), Modify(Quantity.TERRAIN_COVER, add=-1, scope=Scope.ALL)]


@special_rule("Close-order Sub-type")
def close_order() -> Effects:
    return [
        Modify(Quantity.COHERENCY, to=1, scope=Scope.ALL),
        Ignore("Heavy", only=Act.AIM, when=unless(Fact.MOVED_OVER_HALF), scope=Scope.ALL),
        Ignore("Heavy", only=Act.CHARGE_AFTER_FIRING, scope=Scope.ALL),
        Ignore("Rapid Fire", only=Act.CHARGE_AFTER_FIRING, scope=Scope.ALL),
        *_ponderous(),
    ]
