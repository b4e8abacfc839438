"""Runs the procedures that special rules hook on timing points."""

from collections.abc import Callable, Iterable
from typing import TypeAlias

from wartable.effects.rulebook import RuleEffect
from wartable.effects.vocabulary import Trigger
from wartable.engine.decisions import Option, Procedure
from wartable.engine.state import Unit
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.terms import Timing

_Run: TypeAlias = Callable[[HeresyBattle, Unit], Procedure[None] | None]
Action: TypeAlias = tuple[Option, Callable[[], Procedure[None] | None]]
"""Something that a unit could do, and the doing of it."""
_Offer: TypeAlias = Callable[[HeresyBattle, Unit], list[Action]]
_ROUTINES: dict[str, _Run] = {}
_ACTIONS: dict[str, _Offer] = {}


def routine(name: str) -> Callable[[_Run], _Run]:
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


def own_routines(battle: HeresyBattle, unit: Unit, timing: str) -> list[str]:
    """The routines that a unit's own rules trigger at a timing point."""
    models = battle.concerned(unit, timing)
    return triggered([each for model in models for each in battle.in_force(model, timing)]) if models else []


def run_for_every_unit(battle: HeresyBattle, timing: Timing) -> Procedure[None]:
    """Run what every unit's rules trigger at a point of the turn, the active player's first."""
    for unit in sorted(battle.units, key=lambda unit: unit.player != battle.state.active):
        yield from run_routines(battle, unit, own_routines(battle, unit, timing))


def action(name: str) -> Callable[[_Offer], _Offer]:
    """Register what a unit could do instead of moving or of shooting, when a rule triggers this name."""

    def register(offer: _Offer) -> _Offer:
        _ACTIONS[name] = offer
        return offer

    return register


def own_actions(battle: HeresyBattle, unit: Unit, timing: str) -> list[Action]:
    """What a unit's own rules let it do at a timing point."""
    return [each for name in own_routines(battle, unit, timing) for each in _ACTIONS[name](battle, unit)]
