"""Terrain that appears during a battle. It follows the table's own pieces, so their indices never change."""

from wartable.engine.battle import Battle
from wartable.engine.events import TerrainAdded, TerrainRemoved
from wartable.table.terrain import Terrain


def add_terrain(battle: Battle, terrain: Terrain, *, rule: str) -> int:
    """Put a piece on the table, and return the number by which it can be removed. `battle.field` is a new one."""
    number = max(battle.state.added_terrain, default=-1) + 1
    battle.state.added_terrain[number] = terrain
    battle.lay_out()
    battle.tell(TerrainAdded(number, terrain, rule=rule))
    return number


def remove_terrain(battle: Battle, number: int, *, rule: str) -> None:
    """Take an added piece off the table. `battle.field` is a new one."""
    del battle.state.added_terrain[number]
    battle.lay_out()
    battle.tell(TerrainRemoved(number, rule=rule))
