"""Terrain that appears or alters during a battle. The indices of the table's own pieces never change."""

from wartable.engine.battle import Battle
from wartable.engine.events import TerrainAdded, TerrainAltered, TerrainRemoved
from wartable.engine.marks import Note
from wartable.engine.state import Lasts, Unit
from wartable.table.terrain import Kind, Table, Terrain

CLEARED = Terrain(Kind.ROAD, ((0.0, 0.0), (0.01, 0.0), (0.0, 0.01)))
"""What keeps the index of one of the table's own pieces that is taken away: a speck of open ground in a corner."""
RELAID = Note("has had its terrain laid by a player", Lasts.BATTLE)


def as_laid(battle: Battle) -> Table:
    """A table whose walls are where the battle began with them. It is the set-up's, unless a player has relaid it."""
    return battle.table if RELAID.on(battle.state) else battle.setup.table


def add_terrain(battle: Battle, terrain: Terrain, *, rule: str) -> int:
    """Put a piece on the table, and return the number by which it can be removed. `battle.field` is a new one."""
    number = max(battle.state.added_terrain, default=-1) + 1
    change_added_terrain(battle, number, terrain, rule=rule)
    return number


def change_added_terrain(battle: Battle, number: int, terrain: Terrain, *, rule: str) -> None:
    """Put another piece in the place of one that was added. `battle.field` is a new one."""
    battle.state.added_terrain[number] = terrain
    battle.lay_out()
    battle.tell(TerrainAdded(number, terrain, rule=rule))


def alter_terrain(
    battle: Battle, piece: int, terrain: Terrain, change: str, *, rule: str, by: Unit | None = None
) -> None:
    """Put another piece in the place of one of the table's own. `battle.field` is a new one."""
    battle.state.altered_terrain[piece] = terrain
    battle.lay_out()
    battle.tell(TerrainAltered(piece, terrain, change, by.id if by else None, rule=rule))


def remove_terrain(battle: Battle, number: int, *, rule: str) -> None:
    """Take an added piece off the table. `battle.field` is a new one."""
    del battle.state.added_terrain[number]
    battle.lay_out()
    battle.tell(TerrainRemoved(number, rule=rule))
