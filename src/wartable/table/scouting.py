"""What a man-sized figure would see and stand in at some places, on a table with no models."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from wartable.table import kernels
from wartable.table.battlefield import Battlefield, Body
from wartable.table.footprints import Footprint
from wartable.table.kernels.layout import BOTTOM, TOP, Flags, Floats, X, Y
from wartable.table.measure import Position
from wartable.table.terrain import Table

_SCOUT = Footprint.round(1.25, 1.5)
SCOUT_RADIUS = _SCOUT.radius


class Scouting(NamedTuple):
    """Tables with a row for each place."""

    seen: Flags
    """Whether each of the figures that are looked at can be seen."""
    obscured: Floats
    """The share of each of them that terrain hides."""
    gaps: Floats
    """How far the place is from each piece of terrain; 0 inside it. It is exact only `within` some inches."""


def scout(table: Table, places: Sequence[Position], looking_at: Sequence[Position], *, within: float) -> Scouting:
    """Look from each of some places at a figure in each of some others."""
    count = len(places) + len(looking_at)
    field = _unplaced(table, 1 << count.bit_length()).copy()
    positions = np.array([number for position in (*places, *looking_at) for number in position]).reshape(-1, 4)
    field.shapes[:count, X : Y + 1] = field.points[:count] = positions[:, :2]
    field.shapes[:count, BOTTOM], field.shapes[:count, TOP] = positions[:, 2], positions[:, 2] + _SCOUT.height
    here, there = np.arange(len(places), dtype=np.int64), np.arange(len(places), count, dtype=np.int64)
    seen, obscured = kernels.terrain_lines(field.shapes, field.points, field.units, here, there)
    spots, pieces = positions[: len(places)].take([X, Y, X, Y], axis=1), field.terrain_rows(range(len(table.terrain)))
    return Scouting(seen, obscured, kernels.route_gaps(field.shapes, field.points, spots, pieces, float(within)))


@lru_cache(maxsize=16)
def _unplaced(table: Table, count: int) -> Battlefield:
    """Its figures belong to no unit, and so hide nothing."""
    return Battlefield(table, [Body(_SCOUT, team=0)] * count)
