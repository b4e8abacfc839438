"""Sight in games where only some models block it, and where areas of terrain can be seen into only so far."""

from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

import numpy as np

from wartable.table import kernels
from wartable.table.battlefield import Battlefield, Models, rows_of
from wartable.table.kernels.layout import CLEAR, Flags, Floats, Ints

Band: TypeAlias = tuple[float, float]
"""The lowest and the highest share of a model's height."""
_ALL_OF_IT = 1.0, 0.7, 0.4, 0.1


class Thicket(NamedTuple):
    """A piece of terrain, by its index, that blocks a line which runs more than `depth` through it under `height`."""

    piece: int
    height: float
    depth: float


class Obstructions:
    """What blocks sight apart from the solids and floors of the terrain. It holds for any positions of the models."""

    def __init__(self, opaque: Sequence[bool], thickets: Sequence[Thicket]) -> None:
        self._see_through = np.flatnonzero(np.logical_not(opaque))
        self._thickets: Floats = np.array(thickets, np.float64).reshape(-1, len(Thicket._fields))
        self._thickets[:, 0] += len(opaque)

    def lines(self, field: Battlefield, viewers: Models, targets: Models, band: Band | None = None) -> Flags:
        """Whether each viewer and each target see each other; or whether the viewer sees one band of the target."""
        low, high = band or (0.0, 0.0)
        shares = (high, (2 * high + low) / 3, (high + 2 * low) / 3, low) if band else _ALL_OF_IT
        units, rows = field.measured(self._units), (rows_of(viewers), rows_of(targets))
        return kernels.open_lines(field.shapes, field.points, units, self._thickets, *rows, shares, band is None)

    def _units(self, field: Battlefield) -> Ints:
        units = field.units.copy()
        units[self._see_through] = CLEAR
        return units
