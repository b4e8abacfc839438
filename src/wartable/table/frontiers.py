"""The edges of a zone that face open table, and the zone as it is when one of them is pushed outwards."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import shapely

from wartable.table.measure import TOLERANCE, Outline, Point, bearing, offset
from wartable.table.terrain import Table
from wartable.table.zones import Edge

_COMPASS = "east", "north-east", "north", "north-west", "west", "south-west", "south", "south-east"
_CORNER = 15.0
"""The least turn, in degrees, that parts two edges. A gentler one is part of a curve."""
_LONGEST_CURVE = 90.0
_SEAM = 1e-6
"""How far strips of ground overlap, so that rounding leaves no crack between them."""


@dataclass(frozen=True)
class Frontier:
    """One straight or curved edge. Its zone is on its left."""

    table: Table
    zone: Outline
    barred: Sequence[Outline]
    """The ground that the zone cannot take."""
    line: tuple[Point, ...]

    @property
    def outward(self) -> float:
        """The direction that is square to it, in degrees."""
        return bearing(self.line[0], self.line[-1]) - 90

    @property
    def faces(self) -> str:
        """The same, as a point of the compass."""
        return _COMPASS[round(self.outward / 45) % len(_COMPASS)]

    @property
    def middle(self) -> Point:
        """The point half way along it."""
        point = shapely.LineString(self.line).interpolate(0.5, normalized=True)
        return point.x, point.y

    def pushed(self, inches: float) -> Outline:
        """The zone with all the free ground that the edge passes over. It is unchanged if there is none."""
        zone, line = shapely.Polygon(self.zone), self._overshooting()
        swept = (
            shapely.MultiPoint([*ends, *(offset(end, self.outward, inches) for end in ends)]).convex_hull
            for ends in pairwise(line)
        )
        grown = shapely.union_all([zone, *(each.buffer(_SEAM, join_style="mitre") for each in swept)])
        barred = shapely.union_all([shapely.Polygon(each) for each in self.barred])
        free = shapely.box(0, 0, self.table.width, self.table.depth) - barred
        ground = max(shapely.get_parts(grown & free), key=lambda part: (part & zone).area)
        if ground.interiors or ground.area - zone.area < TOLERANCE * zone.length:
            return self.zone
        ring = shapely.get_coordinates(ground.exterior.simplify(TOLERANCE)).round(3)
        return tuple((x, y) for x, y in (ring if shapely.LinearRing(ring).is_ccw else ring[::-1])[:-1].tolist())

    def _overshooting(self) -> list[Point]:
        """Its line, drawn on past the table wherever it meets the rim, so that it still reaches that when it moves."""
        line, far = list(self.line), self.table.width + self.table.depth
        for end, inner in ((0, 1), (-1, -2)):
            if _rims(self.table, line[end]):
                line[end] = offset(line[end], bearing(line[inner], line[end]), far)
        return line


def frontiers(table: Table, zone: Outline, barred: Sequence[Outline]) -> list[Frontier]:
    """A zone's edges, but for those that lie along the table's."""
    ring = zone if shapely.LinearRing(zone).is_ccw else zone[::-1]
    lines: list[list[Point]] = []
    for start, end in pairwise((*ring, ring[0])):
        if start == end or _rims(table, start) & _rims(table, end):
            continue
        if lines and lines[-1][-1] == start and _curves_on(lines[-1], end):
            lines[-1].append(end)
        else:
            lines.append([start, end])
    return [Frontier(table, zone, barred, tuple(line)) for line in lines]


def _rims(table: Table, point: Point) -> set[Edge]:
    return {edge for edge in Edge if edge.distance(table, point) <= TOLERANCE}


def _curves_on(line: list[Point], to: Point) -> bool:
    first, last = (abs(math.remainder(bearing(line[-1], to) - bearing(*leg), 360)) for leg in (line[:2], line[-2:]))
    return last < _CORNER and first < _LONGEST_CURVE
