"""Deployment zones and the table's edges."""

import math
from enum import StrEnum

from msgspec import Struct

from wartable.table.measure import Outline, Point
from wartable.table.terrain import Table


class Edge(StrEnum):
    """An edge of the table, by the coordinate that is least or greatest along it."""

    WEST = "west"
    EAST = "east"
    SOUTH = "south"
    NORTH = "north"

    @property
    def outward(self) -> float:
        """The direction off the table, in degrees."""
        return {Edge.EAST: 0.0, Edge.NORTH: 90.0, Edge.WEST: 180.0, Edge.SOUTH: 270.0}[self]

    @property
    def opposite(self) -> "Edge":
        """The edge across the table."""
        return next(edge for edge in Edge if math.isclose(abs(edge.outward - self.outward), 180))

    def distance(self, table: Table, point: Point) -> float:
        """How far a point on the table is from this edge."""
        x, y = point
        return {Edge.WEST: x, Edge.EAST: table.width - x, Edge.SOUTH: y, Edge.NORTH: table.depth - y}[self]


class Zone(Struct, frozen=True):
    """A deployment zone, and the edges that count as its player's own."""

    name: str
    outline: Outline
    edges: tuple[Edge, ...]

    def turned(self, table: Table, name: str) -> "Zone":
        """This zone turned half way round the centre of the table."""
        outline = tuple((round(table.width - x, 3), round(table.depth - y, 3)) for x, y in self.outline)
        return Zone(name, outline, tuple(edge.opposite for edge in self.edges))
