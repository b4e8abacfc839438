"""Morale checks, Pinning tests and Regrouping."""

import math
from collections import Counter

from wartable.dice import D3
from wartable.effects.attack import Wound
from wartable.effects.vocabulary import Roll
from wartable.engine.decisions import Procedure
from wartable.engine.events import Tested
from wartable.engine.rolling import roll
from wartable.engine.state import Unit
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.casualties import LOST, LOST_TO_REACTIONS
from wartable.rulesets.hh2.leadership import leadership_test
from wartable.rulesets.hh2.movement.fall_back import fall_back
from wartable.rulesets.hh2.routines import own_routines, routine, run_routines
from wartable.rulesets.hh2.terms import FALLING_BACK, LOCKED, PINNED, Fact, Routine, Timing
from wartable.rulesets.hh2.wounds import Exposure, allocate

HEAVY_CASUALTIES = 0.25


def morale_check(battle: HeresyBattle, unit: Unit, *, why: str, lost_by: int = 0) -> Procedure[bool]:
    """Whether a unit holds. One that is already Falling Back does not."""
    if FALLING_BACK.on(unit):
        battle.tell(Tested(unit.id, passed=False, because=(why, FALLING_BACK.name), rule=Fact.MORALE_CHECK.value))
        return False
    return (yield from leadership_test(battle, unit, Fact.MORALE_CHECK, lost_by=lost_by, why=why))


def stands_despite_failing(battle: HeresyBattle, unit: Unit) -> Procedure[bool]:
    """Apply any rule that takes the place of Falling Back after a failed Morale check, and say if there was one."""
    instead = own_routines(battle, unit, Timing.INSTEAD_OF_FALLING_BACK)
    yield from run_routines(battle, unit, instead)
    return bool(instead)


def hold_or_fall_back(battle: HeresyBattle, unit: Unit, *, why: str) -> Procedure[bool]:
    """Take a Morale check and suffer the result. Returns whether it was passed."""
    passed = yield from morale_check(battle, unit, why=why)
    if not passed and not (yield from stands_despite_failing(battle, unit)):
        yield from fall_back(battle, unit)
    return passed


def has_heavy_casualties(unit: Unit) -> bool:
    """Whether a unit must take a Morale check for the models that it has lost in this phase."""
    return bool(unit.models) and not LOCKED.on(unit) and not casualties_to_go(unit)


def casualties_to_go(unit: Unit) -> int:
    """How many more models a unit must lose in this phase to have had heavy casualties."""
    lost = LOST.of(unit) or 0
    counted = lost - (LOST_TO_REACTIONS.of(unit) or 0)
    return max(0, math.ceil(HEAVY_CASUALTIES * (len(unit.models) + lost)) - counted)


def regroups(battle: HeresyBattle, unit: Unit) -> Procedure[bool]:
    """A unit that is Falling Back tests to stop."""
    passed = yield from leadership_test(battle, unit, Fact.REGROUP_TEST)
    if passed:
        battle.lift(unit, FALLING_BACK, rule="Regrouping")
    return passed


def pin(battle: HeresyBattle, unit: Unit, *, rule: str) -> Procedure[None]:
    """A unit is Pinned, unless a rule has it do something else."""
    if instead := own_routines(battle, unit, Timing.INSTEAD_OF_BEING_PINNED):
        yield from run_routines(battle, unit, instead)
    else:
        battle.give(unit, PINNED, rule=rule)


@routine(Routine.PINNING_TEST)
def _pinning_test(battle: HeresyBattle, unit: Unit) -> Procedure[None]:
    if not (yield from leadership_test(battle, unit, Fact.PINNING_TEST)):
        yield from pin(battle, unit, rule="Pinning")


@routine(Routine.DAEMONIC_INSTABILITY)
def _daemonic_instability(battle: HeresyBattle, unit: Unit) -> Procedure[None]:
    causes = (
        each.rule for kind in battle.kinds(unit) for each in battle.in_force(kind, Timing.INSTEAD_OF_FALLING_BACK)
    )
    rule = next(causes, "Daemon")
    wounds = yield from roll(battle, unit, D3, Roll.DAMAGE, rule=rule)
    unsavable = Wound(0, None, frozenset({Fact.UNSAVABLE}))
    yield from allocate(battle, Counter({unsavable: wounds}), Exposure(unit, rule=rule))
