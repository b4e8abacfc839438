"""The procedures that a rule runs just before its model uses a weapon."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TypeAlias

from wartable.engine.decisions import Procedure
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.profiles import WeaponProfile
from wartable.rulesets.hh2.routines import triggered

_Prepare: TypeAlias = Callable[[HeresyBattle, int, WeaponProfile], Procedure[bool]]


@dataclass(frozen=True)
class Preparations:
    """Those of one timing point. The attack is worked out afterwards, so a status that one gives can change it."""

    timing: str
    _procedures: dict[str, _Prepare] = field(default_factory=dict)

    def register(self, name: str) -> Callable[[_Prepare], _Prepare]:
        """Register what a model does when a rule triggers this name. It returns whether the weapon may be used."""

        def keep(prepare: _Prepare) -> _Prepare:
            self._procedures[name] = prepare
            return prepare

        return keep

    def due(self, battle: HeresyBattle, model: int, weapon: WeaponProfile) -> list[str]:
        """What a model must do before it uses a weapon."""
        return triggered(battle.in_force(model, self.timing, weapon=weapon))

    def make(self, battle: HeresyBattle, model: int, weapon: WeaponProfile) -> Procedure[bool]:
        """Do all that, and return whether the model may use the weapon."""
        for name in self.due(battle, model, weapon):
            if battle.models[model].slain or not (yield from self._procedures[name](battle, model, weapon)):
                return False
        return True
