"""Models that count as further away than they are, when an enemy shoots, charges or reacts."""

from wartable.engine.state import Unit
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.terms import Quantity


def veil_of(battle: HeresyBattle, model: int) -> int:
    """The inches that an enemy adds to its range to a model."""
    return battle.value(model, Quantity.VEIL, 0)


def veil(battle: HeresyBattle, unit: Unit) -> int:
    """The inches that it adds to its range to every model of a unit."""
    return min((veil_of(battle, model) for model in battle.kinds(unit)), default=0)


def range_to(battle: HeresyBattle, unit: Unit, enemy: Unit) -> float:
    """The distance from a unit to an enemy, as the unit measures it."""
    return battle.distance(unit, enemy) + veil(battle, enemy)
