"""The procedures that a rule runs just before its weapon is fired."""

from collections.abc import Callable
from typing import TypeAlias

from wartable.engine.decisions import Procedure
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.profiles import WeaponProfile
from wartable.rulesets.hh2.routines import triggered
from wartable.rulesets.hh2.shooting.terms import FiringTiming

_Prepare: TypeAlias = Callable[[HeresyBattle, int, WeaponProfile], Procedure[bool]]
_PREPARATIONS: dict[str, _Prepare] = {}


def before_firing(name: str) -> Callable[[_Prepare], _Prepare]:
    """Register what a model does before it fires a weapon. The procedure returns whether it may then fire it.

    The shot is worked out afterwards, so a status that the procedure gives can change it.
    """

    def register(prepare: _Prepare) -> _Prepare:
        _PREPARATIONS[name] = prepare
        return prepare

    return register


def preparations(battle: HeresyBattle, model: int, weapon: WeaponProfile) -> list[str]:
    """What a model must do before it fires a weapon."""
    return triggered(battle.in_force(model, FiringTiming.BEFORE_FIRING, weapon=weapon))


def prepare_to_fire(battle: HeresyBattle, model: int, weapon: WeaponProfile) -> Procedure[bool]:
    """Do all that, and return whether the model may fire the weapon."""
    for name in preparations(battle, model, weapon):
        if battle.models[model].slain or not (yield from _PREPARATIONS[name](battle, model, weapon)):
            return False
    return not battle.models[model].slain
