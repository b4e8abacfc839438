"""The ways up and down the outer walls of a roof."""

import math
from functools import lru_cache

import numpy as np
import shapely

from wartable.table.kernels.layout import Floats
from wartable.table.measure import TOLERANCE, Point
from wartable.table.terrain import Floor

_OFF_THE_WALL = 0.15
"""The gap between a roof's edge and the base of a model that climbs to it."""
_PITCH = 1.0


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
def _round(roof: Floor, inches: float) -> list[Point]:
    ring = shapely.Polygon(roof.outline).buffer(inches, join_style="mitre").exterior
    points = ring.interpolate(np.linspace(0, ring.length, math.ceil(ring.length / _PITCH), endpoint=False))
    return [(x, y) for x, y in shapely.get_coordinates(points).round(3).tolist()]
