"""A table's terrain, sorted by what it does to a move."""

from functools import lru_cache

from wartable.table.kernels.layout import TOP
from wartable.table.scenery import scenery_of
from wartable.table.terrain import Kind, Table

STEPPED_OVER = 1.2
"""Any model crosses a solid that is no taller than this, unless it is the sill of a ruin's window."""


class Ground:
    """Pieces are by their indices in the table, and walls and floors by their rows in its scenery."""

    def __init__(self, table: Table) -> None:
        scenery = scenery_of(table)
        kind_of = [table.terrain[piece].kind for piece in scenery.pieces]

        self.impassable = table.pieces(Kind.IMPASSABLE)
        self.woods = table.pieces(Kind.WOODS, Kind.BATTLESCAPE)
        self.ruins = table.pieces(Kind.RUINS)
        self.roads = table.pieces(Kind.ROAD)
        self.craters = table.pieces(Kind.CRATER)
        self.minefields = table.pieces(Kind.BATTLESCAPE)
        self.tank_traps = table.pieces(Kind.TANK_TRAPS)
        self.tanglewire = table.pieces(Kind.TANGLEWIRE)
        tall = [row for row in scenery.solids if scenery.shapes[row, TOP] > STEPPED_OVER or kind_of[row] is Kind.RUINS]
        self.walls = tuple(row for row in tall if kind_of[row] not in (Kind.HILL, Kind.IMPASSABLE))
        self.walls_to_infantry = tuple(row for row in self.walls if kind_of[row] is not Kind.RUINS)
        self.upper_floors = tuple(row for row in scenery.floors if kind_of[row] is Kind.RUINS)
        self.hills = table.pieces(Kind.HILL)
        self.hilltops = tuple(row for row in scenery.floors if kind_of[row] is Kind.HILL)


@lru_cache(maxsize=16)
def ground_of(table: Table) -> Ground:
    """The ground of a table, shared by every battle and fork on it."""
    return Ground(table)
