"""The procedures that a rule runs just before its model strikes."""

from collections.abc import Callable
from typing import TypeAlias

from wartable.engine.decisions import Procedure
from wartable.rulesets.hh2.assault.terms import AssaultTiming
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.profiles import WeaponProfile
from wartable.rulesets.hh2.routines import triggered

_Prepare: TypeAlias = Callable[[HeresyBattle, int, WeaponProfile], Procedure[bool]]
_PREPARATIONS: dict[str, _Prepare] = {}


def before_striking(name: str) -> Callable[[_Prepare], _Prepare]:
    """Register what an engaged model does before it uses a weapon. If that returns False, it takes up another.

    The blows are worked out afterwards, so a status that the procedure gives can change them.
    """

    def register(prepare: _Prepare) -> _Prepare:
        _PREPARATIONS[name] = prepare
        return prepare

    return register


def preparations(battle: HeresyBattle, model: int, weapon: WeaponProfile) -> list[str]:
    """What a model must do before it strikes with a weapon."""
    return triggered(battle.in_force(model, AssaultTiming.BEFORE_STRIKING, weapon=weapon))


def prepare_to_strike(battle: HeresyBattle, model: int, weapon: WeaponProfile) -> Procedure[bool]:
    """Do all that, and return whether the model may use the weapon."""
    for name in preparations(battle, model, weapon):
        if battle.models[model].slain or not (yield from _PREPARATIONS[name](battle, model, weapon)):
            return False
    return True
