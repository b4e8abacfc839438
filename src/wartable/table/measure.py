"""Points, positions and the one way in which distances are compared."""

import math
from itertools import pairwise
from typing import NamedTuple, TypeAlias

TOLERANCE = 0.005
"""Inches. It absorbs the rounding of stored positions: a model placed exactly 12" away is within 12"."""

Point: TypeAlias = tuple[float, float]
Outline: TypeAlias = tuple[Point, ...]


class Position(NamedTuple):
    """Where the centre of a base stands. `facing` is in degrees, from the x axis towards the y axis."""

    x: float
    y: float
    z: float = 0.0
    facing: float = 0.0

    @property
    def point(self) -> Point:
        """The position seen from above."""
        return self.x, self.y

    def rounded(self) -> "Position":
        """The position as it is stored, to a thousandth of an inch."""
        return Position(round(self.x, 3), round(self.y, 3), round(self.z, 3), round(self.facing % 360, 1) % 360)


Path: TypeAlias = tuple[Position, ...]
"""A model's way from where it stands to where it stops. It turns on the spot at the start of each leg."""


def within(distance: float, limit: float) -> bool:
    """Whether a distance is no more than a limit."""
    return distance <= limit + TOLERANCE


def closer_than(distance: float, limit: float) -> bool:
    """Whether a distance is less than a limit."""
    return not within(limit, distance)


def path_length(path: Path) -> float:
    """The distance that a path takes: across the table, plus up and down."""
    return sum([math.hypot(b.x - a.x, b.y - a.y) + abs(b.z - a.z) for a, b in pairwise(path)])


def point_along(path: Path, inches: float) -> Point:
    """The point reached after so many inches of a path; its end if the path is shorter."""
    for a, b in pairwise(path):
        leg = path_length((a, b))
        if leg >= inches and leg > 0:
            return a.x + (b.x - a.x) * inches / leg, a.y + (b.y - a.y) * inches / leg
        inches -= leg
    return path[-1].point


def split_path(path: Path, inches: float) -> tuple[Path, Path]:
    """The first so many inches of a path, and the rest of it."""
    for number, (a, b) in enumerate(pairwise(path), start=1):
        leg = path_length((a, b))
        if leg > inches:
            halt = Position(*point_along((a, b), inches), a.z, b.facing).rounded()
            return (*path[:number], halt), (halt, *path[number:])
        inches -= leg
    return path, path[-1:]


def bearing(start: Point, end: Point) -> float:
    """The direction from one point to another, in degrees."""
    return math.degrees(math.atan2(end[1] - start[1], end[0] - start[0]))


def offset(start: Point, degrees: float, inches: float) -> Point:
    """The point so many inches from another in a direction."""
    return start[0] + inches * math.cos(math.radians(degrees)), start[1] + inches * math.sin(math.radians(degrees))


def towards(start: Point, end: Point, inches: float) -> Point:
    """The point so many inches from `start` on the way to `end`, and no further than `end`."""
    distance = math.dist(start, end)
    if distance <= inches or distance == 0:
        return end
    return start[0] + (end[0] - start[0]) * inches / distance, start[1] + (end[1] - start[1]) * inches / distance


def centre_of(points: list[Point] | Outline) -> Point:
    """The mean of some points."""
    xs, ys = zip(*points, strict=True)
    return sum(xs) / len(xs), sum(ys) / len(ys)


def placed(outline: Outline, at: Point, degrees: float) -> Outline:
    """An outline drawn about the origin, turned and then moved to a point."""
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    return tuple([(at[0] + x * cos - y * sin, at[1] + x * sin + y * cos) for x, y in outline])


def rectangle(left: float, bottom: float, right: float, top: float) -> Outline:
    """An upright rectangle, anticlockwise."""
    return (left, bottom), (right, bottom), (right, top), (left, top)
