"""Bases and terrain as Shapely sees them."""

import math
from itertools import pairwise
from typing import NamedTuple, Self

import shapely
from shapely.geometry.base import BaseGeometry

from wartable.table.battlefield import SKIN
from wartable.table.footprints import Footprint, Shape
from wartable.table.measure import TOLERANCE, Outline, Path, Position, placed

SLACK = 2 * TOLERANCE
"""Inches by which a limit may seem broken: the referee's tolerance, and the rounding of positions since."""


class Base(NamedTuple):
    """The ground that a model covers: all that is within `radius` of a core."""

    core: BaseGeometry
    radius: float

    @classmethod
    def at(cls, footprint: Footprint, position: Position) -> Self:
        """Where a model stands."""
        if footprint.shape is Shape.ROUND:
            return cls(shapely.Point(position.point), footprint.radius)
        return cls(shapely.Polygon(placed(footprint.corners(SKIN), position.point, position.facing)), SKIN)

    @classmethod
    def swept(cls, footprint: Footprint, start: Position, end: Position) -> Self:
        """All that a model passes over on one leg of a path, once it has turned."""
        if footprint.shape is Shape.ROUND and start.point != end.point:
            return cls(shapely.linestrings([start.point, end.point]), footprint.radius)
        ends = [cls.at(footprint, at._replace(facing=end.facing)) for at in (start, end)]
        return cls(shapely.GeometryCollection([each.core for each in ends]).convex_hull, ends[0].radius)

    def gap(self, other: "Base | BaseGeometry") -> float:
        """The horizontal gap to another base or to some terrain; negative if they overlap."""
        if isinstance(other, Base):
            return self.gap(other.core) - other.radius
        return self.core.distance(other) - self.radius

    def overlaps(self, other: "Base | BaseGeometry") -> bool:
        """Whether it does more than touch another base or some terrain."""
        return self.gap(other) < -SLACK

    def is_inside(self, region: BaseGeometry) -> bool:
        """Whether all of it is in a region."""
        return region.covers(self.core) and self.core.distance(region.boundary) >= self.radius - SLACK


def area(outline: Outline) -> BaseGeometry:
    """What an outline encloses."""
    return shapely.make_valid(shapely.Polygon(outline), method="structure")


def legs(path: Path) -> list[tuple[Position, Position]]:
    """The straight parts of a path. A single position is one leg of no length."""
    return list(pairwise(path)) or [(path[0], path[0])]


def across(path: Path) -> float:
    """How far a path goes, seen from above."""
    return sum(math.dist(start.point, end.point) for start, end in legs(path))


def length(path: Path) -> float:
    """How far a path goes, across and up and down."""
    return sum(math.dist(start.point, end.point) + abs(start.z - end.z) for start, end in legs(path))


def exceeds(inches: float, limit: float) -> bool:
    """Whether a distance is over a limit by more than rounding explains."""
    return inches > limit + SLACK
