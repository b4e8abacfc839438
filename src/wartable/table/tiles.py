"""The 12" floor tiles from which a Zone Mortalis is laid out, each with its own fixed walls."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from wartable.table import bulkheads
from wartable.table.measure import Point
from wartable.table.terrain import Terrain

Squares: TypeAlias = NDArray[np.bool_]
"""Some of the 2" squares of a tile or a board, by x and then y."""

SECTOR = 12.0
SQUARE = bulkheads.WALL_THICKNESS
SQUARES_A_SIDE = int(SECTOR / SQUARE)

TILES = {
    "open": "...... ...... ...... ...... ...... ......",
    "column": "...... .#.... ...... ...... ...... ......",
    "bulkhead": "...... ###### ...... ...... ...... ......",
    "hatch": "...... ##.### ...... ...... ...... ......",
    "gate": "...... ##..## ...... ...... ...... ......",
    "spur": "...... #####. ...... ...... ...... ......",
    "corridor": "...... ###### ...... ...... ###### ......",
    "side-hatch": "...... ###### ...... ...... ###.## ......",
    "side-gate": "...... ###### ...... ...... ##..## ......",
    "corner": "...... .##### .#.... .#.... .#.... .#....",
    "corner-hatch": "...... .##.## .#.... .#.... .#.... .#....",
    "corner-gate": "...... .#..## .#.... .#.... .#.... .#....",
    "alcove": ".#.... ##.... ...... ...... ...... ......",
    "buttress": "...... ##.... ...... ...... ...... ......",
    "hook": "...... #####. ....#. ....#. ....#. ......",
    "bend": "...... .##### .#.... .#.... .#..## .#..#.",
    "tee": "...... ###### .#.... .#.... .#.... .#....",
    "tee-hatch": "...... ###### .#.... ...... .#.... .#....",
    "junction": "...... ###### ...... ...... ##..## .#..#.",
    "dogleg": "...... ##.... .#.... .#.... .##### ......",
}
"""Each tile's rows of squares, from the far edge to the near one. A # is wall.

Walls meet a tile's edges only in its second and fifth squares, so that they run on into those of any neighbour.
"""


class Tile(NamedTuple):
    """A named tile, as it is laid."""

    name: str
    quarter_turns: int = 0
    """Anticlockwise."""

    @property
    def squares(self) -> Squares:
        """Where its walls stand."""
        rows = [[mark == "#" for mark in row] for row in reversed(TILES[self.name].split())]
        return np.rot90(np.array(rows).T, self.quarter_turns)

    def walls(self, corner: Point) -> list[Terrain]:
        """Its walls, when its least x and y are at a point. The longest runs are made first."""
        left, made = self.squares.copy(), []
        while left.any():
            x, y, along, across = max(_runs(left), key=lambda run: run[2] * run[3])
            left[x : x + along, y : y + across] = False
            start, end = ((x, y + 0.5), (x + along, y + 0.5)) if across == 1 else ((x + 0.5, y), (x + 0.5, y + across))
            made.append(bulkheads.wall(in_inches(start, corner), in_inches(end, corner)))
        return made


def in_inches(squares: Point, corner: Point = (0.0, 0.0)) -> Point:
    """The point that is so many squares from a corner."""
    return corner[0] + squares[0] * SQUARE, corner[1] + squares[1] * SQUARE


def stretches(line: Squares) -> Iterator[tuple[int, int]]:
    """Where each unbroken stretch of squares in a line starts, and how long it is."""
    start = 0
    for marked, run in groupby(line.tolist()):
        length = len(list(run))
        if marked:
            yield start, length
        start += length


def _runs(squares: Squares) -> Iterator[tuple[int, int, int, int]]:
    """Each straight run of squares: its first x and y, and its extent in each."""
    for index in range(SQUARES_A_SIDE):
        yield from ((x, index, length, 1) for x, length in stretches(squares[:, index]))
        yield from ((index, y, 1, length) for y, length in stretches(squares[index]))
