"""Runs the procedures that special rules hook on timing points."""

from collections.abc import Callable, Iterable
from typing import TypeAlias

from wartable.effects.rulebook import RuleEffect
from wartable.effects.vocabulary import Trigger
from wartable.engine.decisions import Procedure
from wartable.engine.state import Unit
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.terms import Routine, Timing

_Run: TypeAlias = Callable[[HeresyBattle, Unit], Procedure[None] | None]
_ROUTINES: dict[str, _Run] = {}


def routine(name: Routine) -> Callable[[_Run], _Run]:
    """Register what happens to a unit when a rule triggers this routine."""

    def register(run: _Run) -> _Run:
        _ROUTINES[name] = run
        return run

    return register


def triggered(effects: Iterable[RuleEffect]) -> list[str]:
    """The routines that some effects trigger, each once."""
    return list(dict.fromkeys(each.effect.procedure for each in effects if isinstance(each.effect, Trigger)))


def run_routines(battle: HeresyBattle, unit: Unit, names: Iterable[str]) -> Procedure[None]:
    """Run some routines on a unit, for as long as it has models."""
    for name in names:
        if unit.models:
            yield from _ROUTINES[name](battle, unit) or ()


def own_routines(battle: HeresyBattle, unit: Unit, timing: Timing) -> list[str]:
    """The routines that a unit's own rules trigger at a timing point."""
    return triggered(each for model in battle.kinds(unit) for each in battle.in_force(model, timing))
