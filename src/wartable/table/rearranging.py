"""Where one more piece of terrain may stand on a table that is already laid."""

import math
from collections.abc import Iterable
from itertools import product

import shapely
from shapely.geometry.base import BaseGeometry

from wartable.table.measure import TOLERANCE, Point, centre_of
from wartable.table.pieces import stood_at
from wartable.table.terrain import Kind, Table, Terrain

GANGWAY = 2.0
_PITCH = 3


def picked_up(piece: Terrain, degrees: float = 0.0) -> Terrain:
    """A piece with its middle at the origin, turned anticlockwise."""
    x, y = centre_of(piece.outline)
    return stood_at(stood_at(piece, (-x, -y), 0.0), (0.0, 0.0), degrees)


class Plot:
    """The room for a piece that is about the origin, wholly on a table and overlapping none of some others.

    `indoors`, one that cannot be crossed must leave a gangway all round, so that it shuts off no part of the board.
    """

    def __init__(self, table: Table, others: Iterable[Terrain], piece: Terrain, *, indoors: bool) -> None:
        self._table, self._piece, standing = table, piece, list(others)
        self._rim = shapely.box(0, 0, table.width, table.depth)
        self._taken = _ground(standing).buffer(-TOLERANCE)
        self._barriers = _ground(filter(_bars_the_way, standing)) | self._rim.exterior
        self._needs_a_gangway = indoors and _bars_the_way(piece)
        shapely.prepare([self._taken, self._barriers])

    def piece_at(self, point: Point) -> Terrain:
        """The piece with its middle at a point."""
        return stood_at(self._piece, point, 0.0)

    def objection(self, point: Point) -> str:
        """Why it cannot stand there; empty if it can."""
        ground = shapely.Polygon([(x + point[0], y + point[1]) for x, y in self._piece.outline])
        if not self._rim.covers(ground):
            return "the piece must be wholly on the table"
        if self._taken.intersects(ground):
            return "the piece may not overlap another"
        if self._needs_a_gangway and self._barriers.dwithin(ground, GANGWAY - TOLERANCE):
            return f'the piece must leave {GANGWAY:g}" between it and every wall, machine and edge (house rule)'
        return ""

    def places(self, near: Point) -> list[Point]:
        """Some points at which it may stand, the nearest to one first."""
        columns, rows = (range(_PITCH, int(edge), _PITCH) for edge in (self._table.width, self._table.depth))
        grid = sorted(((float(x), float(y)) for x, y in product(columns, rows)), key=lambda at: math.dist(at, near))
        return [point for point in dict.fromkeys((near, *grid)) if not self.objection(point)]


def _bars_the_way(piece: Terrain) -> bool:
    return piece.kind is Kind.IMPASSABLE or (bool(piece.solids) and piece.kind is not Kind.BARRICADE)


def _ground(pieces: Iterable[Terrain]) -> BaseGeometry:
    return shapely.union_all([shapely.Polygon(piece.outline).buffer(0) for piece in pieces])
