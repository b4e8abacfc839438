"""Walls, built along a line of points."""

import math
from collections.abc import Iterator
from itertools import accumulate, pairwise
from typing import TypeAlias

from wartable.table.measure import Outline, Point, bearing, offset, towards
from wartable.table.terrain import Solid

Line: TypeAlias = tuple[Point, ...]

THICKNESS = 0.4
SILL = 0.8
"""The height of a wall below a window: infantry see over it, and are half hidden."""
_SHARPEST_TURN = 150.0
_BUTTRESS = 2.0
"""How far a ruined wall keeps its full height to either side of a corner."""
_BAY = 1.6
"""The least width of a window, or of the pier between two."""


def footing(line: Line, thickness: float = THICKNESS) -> Outline:
    """The ground on which a wall stands."""
    right, left = _faces(line, thickness)
    return right + left[::-1]


def sections(line: Line, top: float, bottom: float = 0.0, thickness: float = THICKNESS) -> tuple[Solid, ...]:
    """A plain wall, as one convex solid for each straight section."""
    right, left = _faces(line, thickness)
    return tuple(
        Solid((*near, *far[::-1]), top, bottom) for near, far in zip(pairwise(right), pairwise(left), strict=True)
    )


def ruined(line: Line, height: float, thickness: float = THICKNESS) -> tuple[Solid, ...]:
    """A wall that is whole at its corners, and between them is windows and piers by turns."""
    corners = list(accumulate((math.dist(a, b) for a, b in pairwise(line)), initial=0.0))
    cuts = [0.0, *_window_edges(corners), corners[-1]]
    return tuple(
        Solid(footing(_stretch(line, corners, start, end), thickness), min(SILL, height) if index % 2 else height)
        for index, (start, end) in enumerate(pairwise(cuts))
        if end > start
    )


def doubles_back(line: Line) -> bool:
    """Whether a line has a bend too sharp to mitre."""
    bearings = (bearing(a, b) for a, b in pairwise(line))
    return any(abs(_turn(before, after)) > _SHARPEST_TURN for before, after in pairwise(bearings))


def _turn(before: float, after: float) -> float:
    return (after - before + 180) % 360 - 180


def _window_edges(corners: list[float]) -> Iterator[float]:
    """How far along a wall each window starts and stops. A free end is left low where there is no room for a pier."""
    for start, end in pairwise(corners):
        first = start + _BUTTRESS if start > 0 else start
        last = end - _BUTTRESS if end < corners[-1] else end
        bays = int((last - first) / _BAY)
        if bays < 1:
            continue
        if bays % 2 == 0 and 0 < start < end < corners[-1]:
            bays -= 1
        edges = [first + (last - first) * bay / bays for bay in range(bays)] + [last]
        if bays % 2 == 0:
            del edges[0 if start == 0 else -1]
        yield from edges


def _stretch(line: Line, corners: list[float], start: float, end: float) -> Line:
    """The part of a line between two distances along it."""

    def reached(inches: float) -> Point:
        leg = max(index for index, corner in enumerate(corners[:-1]) if corner <= inches)
        return towards(line[leg], line[leg + 1], inches - corners[leg])

    bends = (point for point, corner in zip(line, corners, strict=True) if start < corner < end)
    return reached(start), *bends, reached(end)


def _faces(line: Line, thickness: float) -> tuple[Line, Line]:
    """The right and the left face of a wall, mitred at its bends."""
    bearings = [bearing(a, b) for a, b in pairwise(line)]
    right, left = [], []
    for point, before, after in zip(line, bearings[:1] + bearings, bearings + bearings[-1:], strict=True):
        half_turn = _turn(before, after) / 2
        out = thickness / 2 / math.cos(math.radians(half_turn))
        right.append(offset(point, before + half_turn - 90, out))
        left.append(offset(point, before + half_turn + 90, out))
    return tuple(right), tuple(left)
