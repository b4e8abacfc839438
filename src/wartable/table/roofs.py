"""The ways up and down the outer walls of a roof, and ladders."""

import math
from functools import lru_cache

import numpy as np
import shapely

from wartable.table.kernels.layout import Floats
from wartable.table.measure import TOLERANCE, Point
from wartable.table.terrain import Floor, Table

_OFF_THE_WALL = 0.15
"""The gap between a roof's edge and the base of a model that climbs to it."""
_PITCH = 1.0
_RUNG_PITCH = 0.5


def over_a_ledge(roofs: list[Floor], level: float, spots: Floats) -> np.typing.NDArray[np.bool_]:
    """For each of some spots, whether it is on a roof at a level, or as near it as its walls can be climbed."""
    held = np.zeros(len(spots), dtype=np.bool_)
    for roof in roofs:
        if abs(roof.height - level) <= TOLERANCE:
            held |= shapely.dwithin(shapely.Polygon(roof.outline), shapely.points(spots), roof.ledge)
    return held


def footholds(roofs: list[Floor], level: float, radius: float) -> list[Point]:
    """The points at which a model with a base of some radius could climb to the roofs at a level."""
    level_with = (roof for roof in roofs if abs(roof.height - level) <= TOLERANCE)
    return [point for roof in level_with for point in _round(roof, radius + _OFF_THE_WALL)]


@lru_cache(maxsize=64)
def rungs(table: Table, ladder: int, level: float, radius: float) -> list[Point]:
    """The points at which a model with a base of some radius touches a ladder, and could step onto a floor."""
    touching = shapely.Polygon(table.terrain[ladder].outline).buffer(radius)
    left, bottom, right, top = touching.bounds
    spots = np.mgrid[left:right:_RUNG_PITCH, bottom:top:_RUNG_PITCH].reshape(2, -1).T.round(3)
    floors = (floor for piece in table.terrain for floor in piece.floors if abs(floor.height - level) <= TOLERANCE)
    held = shapely.union_all([shapely.Polygon(floor.outline).buffer(floor.ledge) for floor in floors])
    return [(x, y) for x, y in spots[shapely.contains_xy(touching & held, spots)].tolist()]


@lru_cache(maxsize=64)
def _round(roof: Floor, inches: float) -> list[Point]:
    ring = shapely.Polygon(roof.outline).buffer(inches, join_style="mitre").exterior
    points = ring.interpolate(np.linspace(0, ring.length, math.ceil(ring.length / _PITCH), endpoint=False))
    return [(x, y) for x, y in shapely.get_coordinates(points).round(3).tolist()]
