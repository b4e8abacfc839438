"""Runs the procedures that special rules hook on timing points."""

from collections.abc import Callable, Iterable
from typing import Any, Generic, TypeAlias, TypeVar

from wartable.effects.rulebook import RuleEffect
from wartable.effects.vocabulary import Trigger
from wartable.engine.decisions import Option, Procedure
from wartable.engine.effects_battle import EffectsBattle
from wartable.engine.state import Unit

_B = TypeVar("_B", bound=EffectsBattle[Any, Any])
Action: TypeAlias = tuple[Option, Callable[[], Procedure[None] | None]]
"""Something that a unit could do, and the doing of it."""
_Run: TypeAlias = Callable[[_B, Unit], Procedure[None] | None]
_Offer: TypeAlias = Callable[[_B, Unit], list[Action]]


def triggered(effects: Iterable[RuleEffect]) -> list[str]:
    """The routines that some effects trigger, each once."""
    return list(dict.fromkeys(each.effect.procedure for each in effects if isinstance(each.effect, Trigger)))


def own_routines(battle: EffectsBattle[Any, Any], unit: Unit, timing: str) -> list[str]:
    """The routines that a unit's own rules trigger at a timing point."""
    models = battle.concerned(unit, timing)
    return triggered([each for model in models for each in battle.in_force(model, timing)]) if models else []


class Routines(Generic[_B]):
    """One edition's routines and actions, by the names that its Triggers give."""

    def __init__(self) -> None:
        self._routines: dict[str, _Run[_B]] = {}
        self._actions: dict[str, _Offer[_B]] = {}

    def routine(self, name: str) -> Callable[[_Run[_B]], _Run[_B]]:
        """Register what happens to a unit when a rule triggers this routine."""
        return lambda run: self._routines.setdefault(name, run)

    def action(self, name: str) -> Callable[[_Offer[_B]], _Offer[_B]]:
        """Register what a unit could do instead of moving or of shooting, when a rule triggers this name."""
        return lambda offer: self._actions.setdefault(name, offer)

    def run(self, battle: _B, unit: Unit, names: Iterable[str]) -> Procedure[None]:
        """Run some routines on a unit, for as long as it has models."""
        for name in names:
            if unit.models:
                yield from self._routines[name](battle, unit) or ()

    def run_for_unit(self, battle: _B, unit: Unit, timing: str) -> Procedure[None]:
        """Run what a unit's own rules trigger at a timing point."""
        return self.run(battle, unit, own_routines(battle, unit, timing))

    def run_for_every_unit(self, battle: _B, timing: str) -> Procedure[None]:
        """Run what every unit's rules trigger at a point of the turn, the active player's first."""
        for unit in sorted(battle.units, key=lambda unit: unit.player != battle.state.active):
            yield from self.run_for_unit(battle, unit, timing)

    def own_actions(self, battle: _B, unit: Unit, timing: str) -> list[Action]:
        """What a unit's own rules let it do at a timing point."""
        return self.actions_named(battle, unit, own_routines(battle, unit, timing))

    def actions_named(self, battle: _B, unit: Unit, names: Iterable[str]) -> list[Action]:
        """What some registered actions let a unit do, whoever's rules gave them."""
        return [each for name in names for each in self._actions[name](battle, unit)]
