"""Shooting at what flies."""

from functools import cache

from wartable.engine.effects_battle import Facts
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.profiles import WeaponProfile
from wartable.rulesets.hh2.shooting.terms import FiringAct, FiringFact
from wartable.rulesets.hh2.vehicles.terms import ZOOMING

_SUB_TYPES = {"Flyer": FiringFact.AT_A_FLYER, "Skimmer": FiringFact.AT_A_SKIMMER}


def is_zooming(battle: HeresyBattle, model: int) -> bool:
    """Whether a model is a Flyer at full speed."""
    return ZOOMING.on(battle.models[model]) or ZOOMING.on(battle.unit_of(model))


def altitude_facts(battle: HeresyBattle, target: int) -> Facts:
    """Whether a shot at a model is one at a Flyer or at a Skimmer."""
    return _altitude_of(battle.profiles[target].sub_types)


@cache
def _altitude_of(sub_types: tuple[str, ...]) -> Facts:
    return frozenset(_SUB_TYPES[name] for name in sub_types if name in _SUB_TYPES)


def is_too_fast(battle: HeresyBattle, target: int, firer: int, weapon: WeaponProfile, facts: Facts) -> bool:
    """Whether a target's speed allows a weapon only Snap Shots. One Flyer can aim at another in its own turn."""
    if not is_zooming(battle, target):
        return False
    is_dogfight = is_zooming(battle, firer) and FiringFact.IN_A_REACTION not in facts
    return not (is_dogfight or battle.allows(firer, FiringAct.TRACK_FLYERS, facts, weapon))


def on_the_ground(battle: HeresyBattle, models: list[int]) -> list[int]:
    """Those of some models that a Blast marker or a template can hit."""
    return [model for model in models if not is_zooming(battle, model)]
