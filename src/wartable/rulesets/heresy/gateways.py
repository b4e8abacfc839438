"""The table's edges as ways on for Reserves."""

import math
from dataclasses import dataclass
from typing import ClassVar

import shapely
from shapely.geometry.base import BaseGeometry

from wartable.engine.battle import Battle
from wartable.engine.setting_down import whole_table
from wartable.table.footprints import Footprint
from wartable.table.measure import Outline, Point, Position, offset
from wartable.table.zones import Edge

SLACK = 0.1
_PITCH = 4
"""Inches between the places tried along an edge."""


@dataclass(frozen=True)
class Gateway:
    """Where units come on: anywhere along an edge of the table, along a stretch of it, or at one point of it."""

    edge: Edge
    line: BaseGeometry
    name: str
    can_be_screened: ClassVar[bool] = False
    """Whether it lies out on the table, where enemies can stand between it and a model's place."""
    rule: ClassVar[str] = ""
    """The rule by which units come on through it, if it has one of its own."""

    @classmethod
    def along(cls, battle: Battle, edge: Edge) -> "Gateway":
        """The whole of an edge."""
        corners = [corner for corner in whole_table(battle) if not edge.distance(battle.table, corner)]
        return cls(edge, shapely.LineString(corners), f"the {edge} edge")

    @property
    def inward(self) -> float:
        """The direction onto the table, in degrees."""
        return self.edge.opposite.outward

    def nearest(self, point: Point) -> Point:
        """Where a model that is bound for a point crosses the edge."""
        x, y = shapely.shortest_line(self.line, shapely.Point(point)).coords[0]
        return x, y

    def ground_within(self, battle: Battle, inches: float) -> Outline:
        """The part of the table that is so near."""
        area = self.line.buffer(inches) & shapely.Polygon(whole_table(battle))
        return tuple((x, y) for x, y in shapely.get_coordinates(area)[:-1].tolist())

    def spots(self, goal: Point, reach: float, footprint: Footprint) -> list[Point]:
        """Places to try for a model that comes on, as far in and as near a goal as they can be."""
        line = self.line
        starts = shapely.get_coordinates(line.segmentize(_PITCH) if line.length else line).tolist()
        starts.sort(key=lambda start: math.dist(start, goal))
        barely_on = SLACK / 2 + max(x for x, _ in footprint.outline(Position(0.0, 0.0)))
        turns = (0,) if line.length else (0, -60, 60)
        depths = 0.7 * reach, 0.3 * reach, barely_on
        return [offset((x, y), self.inward + turn, depth) for x, y in starts for turn in turns for depth in depths]
