"""The shortest ways round walls, for a point or for a base that must keep its distance from them."""

import math
from collections.abc import Sequence
from functools import cached_property, lru_cache
from typing import TypeAlias

import numpy as np
import shapely

from wartable.table import kernels
from wartable.table.kernels.layout import Flags, Floats
from wartable.table.measure import TOLERANCE, Outline, Point
from wartable.table.terrain import Table

Points: TypeAlias = Sequence[Point] | Floats

_GRAZE = TOLERANCE / 5
"""A line that comes this near a barrier meets it, so that none slips between two that touch."""


class Labyrinth:
    """Some barriers on a table, with the ways between the corners at which a shortest way can turn.

    A way turns `clearance` inches off each corner, and finds no gap that is narrower than twice that. Its first and
    last legs only keep off the barriers themselves, so it can begin and end anywhere.
    """

    def __init__(self, width: float, depth: float, barriers: tuple[Outline, ...], clearance: float) -> None:
        self._size, self._clearance = (width, depth), float(clearance)
        self._points = _array([corner for outline in barriers for corner in outline])
        counts = [len(outline) for outline in barriers]
        self._barriers = np.array([shapely.Polygon(outline) for outline in barriers], object)
        self._boxes = np.column_stack([shapely.bounds(self._barriers), np.cumsum(counts) - counts, counts])

    def are_free(self, starts: Points, ends: Points) -> Flags:
        """For each of some straight lines, whether no barrier is in its way."""
        return kernels.free_lines(self._boxes, self._points, _array(starts), _array(ends), _GRAZE)

    def clear(self, some: Points, others: Points) -> Flags:
        """For each of some points and each of some others, whether the straight line between them is free."""
        starts, ends = _array(some), _array(others)
        free = self.are_free(np.repeat(starts, len(ends), axis=0), np.tile(ends, (len(starts), 1)))
        return free.reshape(len(starts), len(ends))

    def distances(self, some: Points, others: Points) -> Floats:
        """The length of the shortest way from each of some points to each of some others; infinite if there is none."""
        starts, ends = _array(some), _array(others)
        if len(ends) > len(starts):  # each end takes more work than a start
            return self.distances(ends, starts).T
        terms = self._boxes, self._points, self._bends, self._between
        return kernels.ways_round(*terms, starts, ends, _GRAZE, 2 * self._clearance)

    def route(self, start: Point, end: Point) -> tuple[Point, ...]:
        """The shortest way between two points, with both; empty if there is none."""
        if self.are_free([start], [end])[0]:
            return start, end
        first_legs, last_legs = self._to_corners(_array([start, end]), _GRAZE)
        onward = (self._between + last_legs).min(axis=1, initial=math.inf)
        if not np.isfinite(lengths := first_legs + onward).any():
            return ()
        turns = [int(lengths.argmin())]
        while last_legs[turns[-1]] > onward[turns[-1]] + _GRAZE:
            turns.append(int((self._legs[turns[-1]] + onward).argmin()))
        return start, *((x, y) for x, y in self._bends[turns, :2].tolist()), end

    def _to_corners(self, points: Floats, keep: float) -> Floats:
        return kernels.to_corners(self._boxes, self._points, self._bends, points, keep, 2 * self._clearance)

    @cached_property
    def _bends(self) -> Floats:
        """The outer corners of the widened barriers, each with the directions of the two sides that meet there."""
        solid = shapely.union_all(shapely.buffer(self._barriers, self._clearance + 2 * _GRAZE, join_style="mitre"))
        floor = shapely.box(0, 0, *self._size).buffer(-self._clearance).difference(solid).simplify(_GRAZE / 2)
        rings = shapely.get_rings(shapely.get_parts(shapely.orient_polygons(floor)))
        bends = [np.empty((0, 6))]
        for corners in (shapely.get_coordinates(ring)[:-1] for ring in rings):
            before, after = (_unit(np.roll(corners, shift, axis=0) - corners) for shift in (1, -1))
            is_outer = before[:, 0] * after[:, 1] > before[:, 1] * after[:, 0]
            bends.append(np.hstack([corners, before, after])[is_outer])
        return np.concatenate(bends)

    @cached_property
    def _legs(self) -> Floats:
        """The line between each two corners."""
        legs = self._to_corners(_array(self._bends[:, :2]), self._clearance + _GRAZE / 2)
        legs[legs < _GRAZE] = np.inf
        both_ways: Floats = np.maximum(legs, legs.T)
        return both_ways

    @cached_property
    def _between(self) -> Floats:
        """The length of the shortest way between each two corners, by Floyd and Warshall's algorithm."""
        ways = self._legs.copy()
        np.fill_diagonal(ways, 0.0)
        for corner in range(len(ways)):
            np.minimum(ways, ways[:, corner, None] + ways[corner], out=ways)
        return ways


def labyrinth(table: Table, barriers: Sequence[int], clearance: float = 0.0) -> Labyrinth:
    """The ways round some pieces of a table's terrain. It is shared by all tables with those pieces in those places."""
    return _shared(table.width, table.depth, tuple(table.terrain[piece].outline for piece in barriers), clearance)


_shared = lru_cache(maxsize=32)(Labyrinth)


def crow_flies(some: Points, others: Points) -> Floats:
    """The straight distance from each of some points to each of some others."""
    starts, ends = _array(some), _array(others)
    return np.hypot(starts[:, :1] - ends[:, 0], starts[:, 1:] - ends[:, 1])


def _array(points: Points) -> Floats:
    return np.array(points, np.float64, order="C").reshape(-1, 2)


def _unit(vectors: Floats) -> Floats:
    units: Floats = vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
    return units
