"""Finds one model a path to the best place that it can reach."""

import copy
import math
from collections.abc import Iterator
from functools import cache
from itertools import chain
from typing import NamedTuple

import numpy as np

from wartable.table import kernels
from wartable.table.battlefield import Models, rows_of
from wartable.table.footprints import Shape
from wartable.table.kernels.layout import Floats
from wartable.table.measure import Path, Point, Position, bearing, path_length, towards, within
from wartable.table.rehearsal import Rehearsal
from wartable.table.roofs import footholds, rungs

_ROUNDING = 0.002
"""Inches that a planned path may be over its allowance: less than the tolerance, and enough to reach a base at it."""
_FOOTHOLDS_TRIED = 8
_WIDEST_RING = 16.0


def spots_round(goal: Point, start: Point, allowance: float) -> Floats:
    """Places to try, best first: the nearest point to a goal that is within reach, then rings round it."""
    x, y = aim = towards(start, goal, allowance)
    reach = allowance + 2 * _ROUNDING
    spots = kernels.within_reach(_rings(), float(x), float(y), float(start[0]), float(start[1]), reach)
    return spots if aim == goal else nearest_first(spots, goal)


def nearest_first(spots: Floats, point: Point) -> Floats:
    """Some spots in the order of their distance from a point."""
    return spots.take(kernels.squared_distances(spots, float(point[0]), float(point[1])).argsort(kind="stable"), axis=0)


def path_to(
    rehearsal: Rehearsal,
    model: int,
    spots: Floats,
    allowance: float,
    *,
    level: float = 0.0,
    companions: Models = (),
    coherency: float = math.inf,
) -> Path | None:
    """The shortest path to the first of some spots on a level that a model can reach and stop on.

    It must stop in coherency with one of its companions, if it is given any. Where a toll puts that spot out of reach,
    it pays and stops sooner, or goes round, whichever brings it to the better spot.
    """
    if level:
        spots = spots[rehearsal.over_a_floor(level, spots)]
    search = _Search(rehearsal, model, companions, coherency)
    path = search.shortest(spots, allowance, level)
    if not (path and rehearsal.freedom.tolls) or search.can_afford(path, allowance):
        return path
    round_them = search.round_the_tolls()
    ways = (
        search.paying(path, spots, allowance, level),
        round_them.paying(round_them.shortest(spots, allowance, level), spots, allowance, level),
    )

    def rank(way: Path) -> int:
        return int(kernels.squared_distances(spots, *way[-1].point).argmin())

    return min(filter(None, ways), key=rank, default=None)


class _Search(NamedTuple):
    """One model looking for a way, and the company that it must stop in."""

    rehearsal: Rehearsal
    model: int
    companions: Models = ()
    coherency: float = math.inf

    def shortest(self, spots: Floats, allowance: float, level: float) -> Path | None:
        """The way to the first spot that is in reach, whatever its tolls."""
        rehearsal, model = self.rehearsal, self.model
        start = rehearsal.field.position(model)
        levels = _levels_to_travel_on(rehearsal, start, level, spots)
        direct = (self.direct(reachable, allowance, travel, level) for travel, reachable in levels)
        climbing = self.by_a_wall(spots, allowance, level)
        for way in filter(None, chain(climbing, direct) if rehearsal.freedom.ladders else chain(direct, climbing)):
            path, (x, y, z, _) = way, way[-1]
            if rehearsal.field.bodies[model].footprint.shape is Shape.ROUND and (x, y) != start.point:
                path = (*path[:-1], Position(x, y, z, bearing(start.point, (x, y))).rounded())
            if not (start.z or level) or _is_sound(rehearsal, model, path):
                return path
        return None

    def can_afford(self, path: Path, allowance: float) -> bool:
        """Whether an allowance covers a path and its tolls."""
        return within(self.rehearsal.freedom.length(path) + self._toll(path), allowance)

    def paying(self, path: Path | None, spots: Floats, allowance: float, level: float) -> Path | None:
        """A path if its tolls can be afforded, or else the best way with what they leave of the allowance."""
        left = allowance
        while path and not self.can_afford(path, allowance):
            left = min(left - _ROUNDING, allowance - self._toll(path))
            path = self.shortest(spots, left, level) if left > 0 else None
        return path

    def round_the_tolls(self) -> "_Search":
        """The same search, keeping out of all that would take a toll and that the model is not already in."""
        rehearsal, field = copy.copy(self.rehearsal), self.rehearsal.field
        pieces = [piece for toll in rehearsal.freedom.tolls if self.model not in toll.exempt for piece in toll.pieces]
        rehearsal.passing = rehearsal.passing.copy()
        rehearsal.passing[field.terrain_rows(pieces)[~field.in_terrain([self.model], pieces)[0]]] = 0.0
        return self._replace(rehearsal=rehearsal)

    def _toll(self, path: Path) -> float:
        return self.rehearsal.freedom.toll(self.rehearsal.field, self.model, path)

    def direct(self, spots: Floats, allowance: float, travel: float, level: float) -> Path:
        """A way that crosses at one height, and climbs only at its ends; empty if there is none."""
        field = self.rehearsal.field
        start = field.position(self.model)
        climb = self.rehearsal.freedom.climb(start.z, travel) + self.rehearsal.freedom.climb(travel, level)
        points = kernels.first_reachable(
            field.shapes,
            field.points,
            self.model,
            (float(travel), float(level)),
            self.rehearsal.passing,
            self.rehearsal.stopping,
            spots,
            allowance - climb + _ROUNDING,
            (float(field.table.width), float(field.table.depth)),
            rows_of(self.companions),
            float(self.coherency),
        ).tolist()
        return _with_climbs(start, points, travel, level) if points else ()

    def by_a_wall(self, spots: Floats, allowance: float, level: float) -> Iterator[Path]:
        """Ways between the table and a roof that go to one of its walls or a ladder, up or down it, and on."""
        field, model = self.rehearsal.field, self.model
        start = field.position(model)
        ladders = self.rehearsal.freedom.ladders
        if not ((field.scenery.roofs or ladders) and len(spots)) or bool(start.z) == bool(level):
            return
        height, best = start.z or level, tuple(spots[0])
        if ladders is None:
            feet = footholds(field.scenery.roofs, height, field.radius(model))
        else:
            feet = [foot for piece in ladders for foot in rungs(field.table, piece, height, field.radius(model))]
        feet = [foot for foot in feet if math.dist(start.point, foot) + height < allowance]
        feet.sort(key=lambda foot: math.dist(start.point, foot) + math.dist(foot, best))
        for foot in feet[:_FOOTHOLDS_TRIED]:
            if first := _Search(self.rehearsal, model).direct(np.array([foot]), allowance - height, start.z, start.z):
                field.place(model, first[-1]._replace(z=level))
                rest = self.direct(spots, allowance - height - path_length(first), level, level)
                field.place(model, start)
                yield rest and first + rest


def _levels_to_travel_on(
    rehearsal: Rehearsal, start: Position, level: float, spots: Floats
) -> Iterator[tuple[float, Floats]]:
    """Heights at which a model can cross from where it stands, with the spots that it may then reach."""
    if not level:
        yield 0.0, spots
    for upstairs in sorted({start.z, level} - {0.0}, reverse=True):
        stepping_on = start._replace(z=upstairs)
        if rehearsal.is_supported(stepping_on, stepping_on):
            yield upstairs, spots[rehearsal.over_a_floor(upstairs, spots)]
    if level:
        yield 0.0, spots


def _with_climbs(start: Position, points: list[list[float]], travel: float, level: float) -> Path:
    path = [start]
    if travel != start.z:
        path.append(start._replace(z=travel))
    path += [Position(round(x, 3), round(y, 3), travel, start.facing) for x, y in points]
    if level != travel:
        path.append(path[-1]._replace(z=level))
    return tuple(path)


def _is_sound(rehearsal: Rehearsal, model: int, path: Path) -> bool:
    """Whether a path that uses floors is legal. The search knows nothing of their edges, or of who stands below."""
    obstruction = rehearsal.follow(model, path)
    rehearsal.set_down(model, path[0])
    return obstruction is None


@cache
def _rings() -> Floats:
    """Offsets from a point in order of their distance, spaced more widely further out."""
    offsets = [(0.0, 0.0)]
    radius = 0.0
    while radius < _WIDEST_RING:
        step = 0.25 + radius / 7
        radius += step
        count = round(math.tau * radius / step)
        offsets += [
            (radius * math.cos(k * math.tau / count), radius * math.sin(k * math.tau / count)) for k in range(count)
        ]
    return np.array(offsets)
