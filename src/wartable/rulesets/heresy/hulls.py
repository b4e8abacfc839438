"""The facings of a hull, and the Firing Arcs that are drawn from it."""

from collections.abc import Iterable, Sequence
from enum import Enum, auto
from functools import cache

import numpy as np

from wartable.table.battlefield import Battlefield
from wartable.table.footprints import Footprint, Shape
from wartable.table.kernels.layout import Flags
from wartable.table.measure import TOLERANCE, Outline, Point, bearing, offset, placed, rectangle

HORIZON = 400.0
"""Inches: further than across any table."""


class Sector(Enum):
    """The parts of the table about a hull. The diagonals through its corners divide the first four."""

    FRONT = auto()
    REAR = auto()
    LEFT = auto()
    RIGHT = auto()
    CENTRELINE = auto()
    LEFT_HALF = auto()
    RIGHT_HALF = auto()


def as_seen_from(field: Battlefield, model: int, point: Point) -> Point:
    """A point as so many inches ahead of a model's centre, and so many to its left."""
    x, y, _, facing = field.position(model)
    return placed(((point[0] - x, point[1] - y),), (0.0, 0.0), -facing)[0]


def quadrant_of(field: Battlefield, model: int, point: Point) -> Sector:
    """Which of the four quadrants about a hull a point lies in."""
    ahead, left = as_seen_from(field, model, point)
    footprint = field.bodies[model].footprint
    if abs(left) * footprint.length > abs(ahead) * footprint.width:
        return Sector.LEFT if left > 0 else Sector.RIGHT
    return Sector.FRONT if ahead >= 0 else Sector.REAR


def extremes(field: Battlefield, model: int, seen_from: int) -> Outline:
    """A model's centre, and the points of its base that are furthest to either side as another model sees it."""
    at, footprint = field.position(model), field.bodies[model].footprint
    if footprint.shape is not Shape.ROUND:
        return at.point, *footprint.outline(at)
    ahead = bearing(at.point, field.position(seen_from).point)
    return at.point, *(offset(at.point, ahead + turn, footprint.radius) for turn in (90, -90))


def outlines(field: Battlefield, model: int, sectors: Iterable[Sector]) -> list[Outline]:
    """Some sectors about a model, as polygons on the table."""
    at, shapes = field.position(model), _shapes(field.bodies[model].footprint)
    return [placed(shapes[sector], at.point, at.facing) for sector in sectors]


def partly_within(field: Battlefield, arcs: Sequence[Outline], models: Sequence[int]) -> Flags:
    """For each of some models, whether any of it is inside one of some polygons."""
    inside: Flags = np.logical_or.reduce([field.gaps_to(arc, models) < -TOLERANCE for arc in arcs])
    return inside


@cache
def _shapes(hull: Footprint) -> dict[Sector, Outline]:
    """Each sector about a hull at the origin that faces along x."""
    scale = HORIZON / min(hull.length, hull.width)
    x, y, centre = hull.length * scale, hull.width * scale, (0.0, 0.0)
    return {
        Sector.FRONT: (centre, (x, -y), (x, y)),
        Sector.REAR: (centre, (-x, y), (-x, -y)),
        Sector.LEFT: (centre, (x, y), (-x, y)),
        Sector.RIGHT: (centre, (-x, -y), (x, -y)),
        Sector.CENTRELINE: rectangle(0.0, -hull.width / 2, HORIZON, hull.width / 2),
        Sector.LEFT_HALF: rectangle(-HORIZON, 0.0, HORIZON, HORIZON),
        Sector.RIGHT_HALF: rectangle(-HORIZON, -HORIZON, HORIZON, 0.0),
    }
