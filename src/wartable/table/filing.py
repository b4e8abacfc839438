"""Plans a unit's move among walls, where it cannot keep its formation and goes in file."""

import math
from functools import lru_cache
from itertools import pairwise
from typing import TYPE_CHECKING

import numpy as np

from wartable.table.bulkheads import doorway_width
from wartable.table.kernels.layout import Floats
from wartable.table.labyrinth import Labyrinth, labyrinth
from wartable.table.measure import Path, Point
from wartable.table.pathfinding import path_to, spots_round
from wartable.table.terrain import Kind, Table

if TYPE_CHECKING:
    from wartable.table.marching import March

_SHORTER_TRIES = (1.0, 0.65, 0.3)
_STATIONS = 0.3
"""The inches between the places that are tried along the way."""
_ABREAST = np.linspace(-2.8, 2.8, 9)
_OFF_THE_WAY = 0.7
"""What an inch to one side of the way counts for, against an inch along it."""
_HUDDLE = 4.0
"""How far from the end of the way a model may stop."""
_NARROWEST = 0.63
"""Ways are found for this radius at least, so that the usual bases share them."""


def ways_for(table: Table, barriers: set[int], radius: float) -> Labyrinth:
    """The ways of a base round some pieces of terrain, and round the doorways that are too narrow for it."""
    clearance = max(_NARROWEST, math.ceil(radius * 100) / 100)
    return labyrinth(table, sorted(barriers | _too_narrow(table, radius)), clearance)


@lru_cache(maxsize=32)
def _too_narrow(table: Table, radius: float) -> frozenset[int]:
    doorways = (at for at, piece in enumerate(table.terrain) if piece.kind in (Kind.DOOR, Kind.DOORWAY))
    return frozenset(at for at in doorways if doorway_width(table.terrain[at]) < 2 * radius)


def in_file(march: "March", goal: Point) -> list[tuple[int, Path]] | None:
    """Each model's path in a move along the shortest way to a point. None if the unit is not on foot among walls.

    Where doors bar every way, the unit goes up to the first of them.
    """
    field = march.field
    if not (barriers := _barriers(march)) or any(field.position(model).z for model in march.models):
        return None
    starts = np.array([field.position(model).point for model in march.models])
    radius, terrain = max(map(field.radius, march.models)), field.table.terrain
    barred = ways_for(field.table, barriers, radius)
    unbarred = ways_for(field.table, {at for at in barriers if terrain[at].kind is not Kind.DOOR}, radius)
    if not (route := _way(unbarred, starts, goal)):
        return None
    is_barred = not barred.are_free(route[:-1], route[1:]).all()
    ways, route = (barred, detour) if is_barred and (detour := _way(barred, starts, goal)) else (unbarred, route)
    to_go = ways.distances(starts, [goal])[:, 0]
    reach = max(march.allowances.values())
    spots, left = _spots_along(ways, route, reach + _HUDDLE)
    leaders_first = [(march.models[at], to_go[at]) for at in to_go.argsort(kind="stable")]
    for share in _SHORTER_TRIES:
        allowed = left >= (to_go.min() - share * reach if share < 1 else 0.0)
        if (paths := _one_by_one(march, leaders_first, spots[allowed], left[allowed])) is not None:
            return paths
    return []


def _barriers(march: "March") -> set[int]:
    """The things that any of a move's models must go round, if one of them is a wall."""
    field, freedom = march.field, march.freedom
    terrain = field.table.terrain
    pieces = {*freedom.closed, *(int(field.scenery.pieces[row]) for row in freedom.walls)}
    pieces.update(piece for toll in freedom.tolls if math.isinf(toll.inches) for piece in toll.pieces)
    if not any(terrain[at].kind is Kind.WALL for at in pieces):
        return set()
    return {at for at in pieces if terrain[at].solids or terrain[at].kind in (Kind.DOOR, Kind.IMPASSABLE)}


def _way(ways: Labyrinth, starts: Floats, goal: Point) -> tuple[Point, ...]:
    """That of the model in the middle of the file."""
    x, y = starts[ways.distances(starts, [goal])[:, 0].argsort(kind="stable")[len(starts) // 2]].tolist()
    return ways.route((x, y), goal)


def _spots_along(ways: Labyrinth, route: tuple[Point, ...], inches: float) -> tuple[Floats, Floats]:
    """Places on the first so many inches of a way and beside it, best first, with how far each is from its end."""
    turns = np.array(route)
    reached = np.cumsum([0.0, *(math.dist(*leg) for leg in pairwise(route))])
    length = float(reached[-1])
    along = np.arange(min(length, inches), 0.0, -_STATIONS)
    stations = np.stack([np.interp(along, reached, turns[:, axis]) for axis in (0, 1)], axis=1)
    legs = np.diff(turns, axis=0)[np.searchsorted(reached, along) - 1]
    across = legs[:, ::-1] * (-1, 1) / np.linalg.norm(legs, axis=1, keepdims=True)
    spots = [(stations[:, None] + _ABREAST[:, None] * across[:, None]).reshape(-1, 2)]
    bases = [np.repeat(stations, len(_ABREAST), axis=0)]
    left = [np.add.outer(length - along, _OFF_THE_WAY * np.abs(_ABREAST)).ravel()]
    for end, to_go in ((route[0], length), (route[-1], 0.0))[: 1 + (length < inches)]:
        spots.append(spots_round(end, end, _HUDDLE))
        bases.append(np.broadcast_to(end, spots[-1].shape))
        left.append(to_go + np.linalg.norm(spots[-1] - end, axis=1))
    every, to_the_end = np.concatenate(spots), np.concatenate(left)
    free = np.flatnonzero(ways.are_free(np.concatenate(bases), every))
    best_first = free[to_the_end[free].argsort(kind="stable")]
    return every[best_first], to_the_end[best_first]


def _one_by_one(
    march: "March", leaders_first: list[tuple[int, float]], spots: Floats, left: Floats
) -> list[tuple[int, Path]] | None:
    """Each model goes as far as it can and still stop beside an earlier one. None if the unit ends in pieces."""
    rehearsal, paths, moved = march.rehearse(), [], list[int]()
    for model, to_go in leaders_first:
        allowance = march.allowances.get(model, 0.0)
        near = spots[(left >= to_go - allowance - _STATIONS) & (left <= to_go + _HUDDLE / 2)]
        path = None
        for company in ((moved, []) if moved else ([],)) if allowance > 0 else ():
            path = path or path_to(
                rehearsal, model, near, allowance, companions=company, coherency=march.coherency.horizontal
            )
        if path and path[-1].point != path[0].point:
            paths.append((model, path))
            rehearsal.set_down(model, path[-1])
        moved.append(model)
    return paths if len(march.coherency.groups(rehearsal.field, march.models)) == 1 else None
