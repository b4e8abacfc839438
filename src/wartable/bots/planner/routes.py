"""The places to which a unit might go."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from wartable.bots.planner.situation import Situation
from wartable.bots.wayfinding import Corridors
from wartable.table.measure import Point, Position, bearing, centre_of, offset, towards

_COMPASS = range(0, 360, 30)
_GOALS = 3
_QUARRIES = 2
_ALIKE = 1.5
"""Places in the same square of this size are taken for one."""
_AT_THE_DOOR = 1.0
"""The inches of its move that a unit loses in getting out."""


class Route(NamedTuple):
    """Where a unit goes, and where any passengers then make for on foot."""

    place: Position
    drop: Point | None = None


def places_for(situation: Situation, index: int, inches: float, *, thorough: bool) -> list[Position]:
    """Places within a move: to objectives, and to or from the enemy; if `thorough`, also all round and in terrain."""
    unit, table = situation.ours.units[index], situation.view.table
    here, margin = unit.centre, situation.ours.spread[index]
    if isinstance(ways := situation.ways(unit.id), Corridors):
        return [Position(*point) for point in _among_walls(situation, index, ways, inches, thorough=thorough)]
    places = [Position(*point) for point in _purposeful(situation, index, inches, thorough=thorough)]
    if thorough:
        places += [Position(*offset(here, degrees, inches)) for degrees in _COMPASS]
        places += [Position(*offset(here, degrees + 15, inches / 2)) for degrees in _COMPASS[::2]]
        for piece in table.terrain if situation.ours.climbs[index] else ():
            places.append(Position(*centre_of(piece.outline)))
            places += [Position(*centre_of(floor.outline), floor.height) for floor in piece.floors]
    distinct: dict[tuple[float, ...], Position] = {}
    for x, y, z, _ in places:
        place = Position(min(max(x, margin), table.width - margin), min(max(y, margin), table.depth - margin), z)
        if math.dist(place.point, here) + abs(z - unit.level) * bool(z) <= inches + 0.01:
            distinct.setdefault((place.x // _ALIKE, place.y // _ALIKE, z), place)
    return list(distinct.values())


def rides_for(situation: Situation, index: int, inches: float) -> list[Route]:
    """A transport's moves after which its passengers get out and go on, to a place or an enemy."""
    here = situation.ours.units[index].centre
    goals = [*_nearest(situation.scoreboard.places, here, _GOALS), *_nearest(_quarries(situation), here, 1)]
    room = situation.ours.spread[index] + 3
    return [
        Route(Position(*towards(here, goal, min(inches, max(0.0, math.dist(here, goal) - room)))), goal)
        for goal in goals
    ]


def on_foot(situation: Situation, rider: int, start: Point, goal: Point) -> Position:
    """Where a passenger gets to, from a transport that has stopped at a point."""
    return Position(*towards(start, goal, stride(situation, rider)))


def stride(situation: Situation, rider: int) -> float:
    """How far from the middle of its transport a unit can be, once it has got out and moved."""
    return max(0.0, float(situation.ours.speed[rider]) - _AT_THE_DOOR)


def _purposeful(situation: Situation, index: int, inches: float, *, thorough: bool) -> Iterator[Point]:
    here, spread = situation.ours.units[index].centre, float(situation.ours.spread[index])
    board = situation.scoreboard
    for goal in _nearest(board.places, here, _GOALS):
        yield towards(here, goal, inches)
        edge = float(board.reach.min()) + spread - 1.5
        if thorough and math.dist(here, goal) <= inches + edge:
            ring = (offset(goal, bearing(goal, here) + degrees, edge) for degrees in range(0, 360, 60))
            yield from (towards(here, point, inches) for point in ring)
    quarries = _nearest(_quarries(situation), here, _QUARRIES + thorough)
    yield from (offset(here, bearing(enemy, here), inches) for enemy in quarries[:1])
    for enemy in quarries:
        yield towards(here, enemy, min(inches, max(0.0, math.dist(here, enemy) - spread - 2)))


def _among_walls(situation: Situation, index: int, ways: Corridors, inches: float, *, thorough: bool) -> list[Point]:
    ours, theirs, board = situation.ours, situation.theirs, situation.scoreboard
    here, spread = ours.units[index].centre, float(ours.spread[index])
    places = zip(board.places.tolist(), board.areas, strict=True)
    goals = [ways.way_into(area, here) if area else (x, y) for (x, y), area in places]
    goals = sorted(goals, key=lambda goal: ways.between(here, goal))[:_GOALS]
    foes = [(unit.centre, float(each)) for unit, each in zip(theirs.units, theirs.spread, strict=True)]
    goals += ways.closing_on(here, foes, spread, _QUARRIES)
    opens = inches <= ours.speed[index]
    return ways.on_the_way(here, inches, goals, spread, opens=opens) + (
        ways.round_about(here, inches, opens=opens) if thorough else []
    )


def _quarries(situation: Situation) -> np.ndarray:
    return situation.theirs.centres[situation.theirs.afoot > 0]


def _nearest(points: np.ndarray, here: Point, count: int) -> list[Point]:
    return sorted(((x, y) for x, y in points.tolist()), key=lambda point: math.dist(point, here))[:count]
