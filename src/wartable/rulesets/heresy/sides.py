"""The two sides of a combat."""

from collections.abc import Sequence

from wartable.engine.battle import Battle
from wartable.engine.state import Unit
from wartable.rulesets.heresy.terms import LOCKED


def foes(battle: Battle, unit: Unit, combat: Sequence[Unit]) -> list[Unit]:
    """The units of a combat that are a unit's enemies, and have models left."""
    return [other for other in combat if other.models and battle.are_enemies(unit.player, other.player)]


def active_player_first(battle: Battle, combat: Sequence[Unit]) -> list[Unit]:
    """The units of a combat that have models left, in the order in which they move and roll."""
    return sorted((unit for unit in combat if unit.models), key=lambda unit: unit.player != battle.state.active)


def locked(units: Sequence[Unit]) -> list[Unit]:
    """Those of some units that are locked in combat."""
    return [unit for unit in units if LOCKED.on(unit)]
