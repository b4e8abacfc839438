"""The shortest ways round walls, for a point or for a base that must keep its distance from them."""

import math
from collections.abc import Sequence
from functools import cached_property, lru_cache
from typing import TypeAlias

import numpy as np
import shapely

from wartable.table import kernels
from wartable.table.battlefield import Battlefield, rows_of
from wartable.table.kernels.layout import Flags, Floats
from wartable.table.measure import TOLERANCE, Outline, Point
from wartable.table.terrain import Kind, Table, Terrain

Points: TypeAlias = Sequence[Point] | Floats

_GRAZE = TOLERANCE / 5
"""A line that comes this near a barrier meets it, so that none slips between two that touch."""


class Labyrinth:
    """Some barriers on a table, with the ways between the corners at which a shortest way can turn.

    A way turns `clearance` inches off each corner, and finds no gap that is narrower than twice that. Its first and
    last legs only keep off the barriers themselves, so it can begin and end anywhere.
    """

    def __init__(self, width: float, depth: float, barriers: tuple[Outline, ...], clearance: float) -> None:
        field = Battlefield(Table(width, depth, tuple(Terrain(Kind.WALL, each) for each in barriers)), ())
        self._shapes, self._points, self._rows = field.shapes, field.points, rows_of(range(len(barriers)))
        self._size, self._barriers, self._clearance = (width, depth), barriers, clearance
        self._ways_to = lru_cache(maxsize=256)(self._find_ways_to)

    def are_free(self, starts: Points, ends: Points) -> Flags:
        """For each of some straight lines, whether no barrier is in its way."""
        return self._are_free(np.hstack([_array(starts), _array(ends)]), _GRAZE)

    def clear(self, some: Points, others: Points) -> Flags:
        """For each of some points and each of some others, whether the straight line between them is free."""
        starts, ends = _array(some), _array(others)
        free = self.are_free(np.repeat(starts, len(ends), axis=0), np.tile(ends, (len(starts), 1)))
        return free.reshape(len(starts), len(ends))

    def distances(self, some: Points, others: Points) -> Floats:
        """The length of the shortest way from each of some points to each of some others; infinite if there is none.

        The ways to the others are remembered, so they should be the fewer, or those that are asked about again.
        """
        starts, ends = _array(some), _array(others)
        found = np.where(self.clear(starts, ends), crow_flies(starts, ends), np.inf)
        if len(self._corners) and len(hidden := np.flatnonzero(np.isinf(found).any(axis=1))):
            onward = np.array([self._ways_to((x, y)) for x, y in ends.tolist()])
            round_about = (self._to_corners(starts[hidden])[:, None] + onward).min(axis=2)
            found[hidden] = np.minimum(found[hidden], round_about)
        return found

    def route(self, start: Point, end: Point) -> tuple[Point, ...]:
        """The shortest way between two points, with both; empty if there is none."""
        if self.clear([start], [end])[0, 0]:
            return start, end
        lengths = self._to_corners(_array([start]))[0] + self._ways_to(end)
        if not np.isfinite(lengths).any():
            return ()
        turns, onward, last_legs = [int(lengths.argmin())], self._ways_to(end), self._to_corners(_array([end]))[0]
        while last_legs[turns[-1]] > onward[turns[-1]] + _GRAZE:
            turns.append(int((self._legs[turns[-1]] + onward).argmin()))
        return start, *((x, y) for x, y in self._corners[turns].tolist()), end

    def _find_ways_to(self, point: Point) -> Floats:
        """The length of the shortest way from each corner."""
        ways: Floats = (self._between + self._to_corners(_array([point]))[0]).min(axis=1, initial=math.inf)
        return ways

    def _to_corners(self, points: Floats) -> Floats:
        return self._straight(points, _GRAZE)

    def _straight(self, points: Floats, keep: float) -> Floats:
        """The line from each of some points to each corner; infinite if it is blocked, or does not skirt the corner."""
        corners, before, after = self._bends
        rays = points[:, None] - corners
        skirts = _cross(rays, before) * _cross(rays, after) >= -_GRAZE
        lengths = np.hypot(rays[..., 0], rays[..., 1])
        rows, columns = np.nonzero(skirts | (lengths < 2 * self._clearance))
        free = self._are_free(np.hstack([points[rows], corners[columns]]), keep)
        found = np.full(lengths.shape, np.inf)
        found[rows[free], columns[free]] = lengths[rows[free], columns[free]]
        return found

    def _are_free(self, lines: Floats, keep: float) -> Flags:
        gaps = kernels.route_gaps(self._shapes, self._points, lines, self._rows, keep)
        free: Flags = gaps.min(axis=1, initial=math.inf) > keep
        return free

    @property
    def _corners(self) -> Floats:
        return self._bends[0]

    @cached_property
    def _bends(self) -> tuple[Floats, Floats, Floats]:
        """The outer corners of the widened barriers, and the directions of the two sides that meet at each."""
        margin = self._clearance + 2 * _GRAZE
        solid = shapely.union_all([shapely.Polygon(each).buffer(margin, join_style="mitre") for each in self._barriers])
        floor = shapely.box(0, 0, *self._size).buffer(-self._clearance).difference(solid).simplify(_GRAZE / 2)
        rings = shapely.get_rings(shapely.get_parts(shapely.orient_polygons(floor)))
        bends = [np.empty((0, 3, 2))]
        for corners in (shapely.get_coordinates(ring)[:-1] for ring in rings):
            before, after = (_unit(np.roll(corners, shift, axis=0) - corners) for shift in (1, -1))
            bends.append(np.stack([corners, before, after], axis=1)[_cross(before, after) > 0])
        corners, before, after = np.concatenate(bends).transpose(1, 0, 2).copy()
        return corners, before, after

    @cached_property
    def _legs(self) -> Floats:
        """The line between each two corners."""
        legs = self._straight(self._corners, self._clearance + _GRAZE / 2)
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
    return np.asarray(points, np.float64).reshape(-1, 2)


def _unit(vectors: Floats) -> Floats:
    units: Floats = vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
    return units


def _cross(some: Floats, others: Floats) -> Floats:
    return some[..., 0] * others[..., 1] - some[..., 1] * others[..., 0]
