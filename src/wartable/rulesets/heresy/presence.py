"""Whether a unit is on the battlefield, in the open or as a passenger."""

from wartable.engine.battle import Battle
from wartable.engine.marks import Note
from wartable.engine.state import Lasts, Unit

LEFT_OFF = Note("is left out of the battle", Lasts.BATTLE)


def outermost(battle: Battle, unit: Unit) -> Unit:
    """A unit, or the one that carries it."""
    return unit if unit.inside is None else battle.unit_of(unit.inside)


def is_present(battle: Battle, unit: Unit) -> bool:
    """Whether an army's unit is on the table, or inside a model that is."""
    return bool(unit.models) and battle.on_table(outermost(battle, unit)) and not battle.is_neutral(unit)


def with_passengers(battle: Battle, unit: Unit) -> list[Unit]:
    """A unit, and those inside it."""
    return [unit, *(passenger for model in unit.models for passenger in battle.passengers(model))]


def mustered(battle: Battle, player: int) -> list[Unit]:
    """A player's units that are in the battle, and are neither part of another nor inside one."""
    return [
        unit
        for unit in battle.units
        if unit.player == player
        and unit.models
        and unit.inside is None
        and not (LEFT_OFF.on(unit) or battle.is_neutral(unit))
    ]


def off_the_table(battle: Battle, player: int) -> list[Unit]:
    """A player's units that have yet to deploy, or are in Reserve."""
    return [unit for unit in mustered(battle, player) if not battle.on_table(unit)]


def places(battle: Battle, unit: Unit) -> set[tuple[float, float, float]]:
    """Where a unit's models stand, whichever way they face."""
    return {model.position[:3] for model in battle.models_of(unit) if model.position}
