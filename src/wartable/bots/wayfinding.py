"""How far a unit has to go, and by which way: straight over open ground, or along corridors and through doors."""

import math
from collections.abc import Collection, Sequence
from functools import lru_cache
from itertools import pairwise

import numpy as np
import shapely

from wartable.engine.decisions import MoveModels
from wartable.engine.views import SeenUnit, View
from wartable.table.bulkheads import is_open
from wartable.table.filing import ways_for
from wartable.table.kernels.layout import Flags, Floats
from wartable.table.labyrinth import Points, crow_flies
from wartable.table.measure import Outline, Point, Position, bearing, centre_of, offset, point_along, towards
from wartable.table.terrain import Kind, Table

BREACHING = 10.0
"""The inches that it is worth to go round a door, rather than break it down."""
_NO_WAY = 100.0
_WELL_INSIDE = 2.5
"""How far inside a zone the middle of a unit must be."""
_GATEWAYS = 2.5
"""The inches between the points at which a zone is taken to be entered."""
_COMPASS = range(0, 360, 45)
_THRESHOLD = 1.5
"""How far short of a door a unit stops, when it cannot go through."""
_LEAD = 0.8
"""How far the leader of a file is ahead of its middle, as a share of the unit's spread."""
_EXACTLY = 0.02
_ROUND_THE_CORNER = 5.0
"""The inches of detour over which the chance of finding a line of fire falls to a third."""


class Ways:
    """Those of the open field, which are straight."""

    def __init__(self, table: Table) -> None:
        self._table = table

    def between(self, start: Point, end: Point) -> float:
        """How far it is from one point to another."""
        return math.dist(start, end)

    def distances(self, some: Points, others: Points) -> Floats:
        """How far it is from each of some points to each of a few others."""
        return crow_flies(some, others)

    def directness(self, some: Points, others: Points, distances: Floats) -> Floats | float:  # noqa: ARG002
        """Given those distances, from 0 to 1: how nearly each way is a straight line."""
        return 1.0

    def head_of_the_file(self, start: Point, end: Point, inches: float, spread: float) -> Point:  # noqa: ARG002
        """What a unit makes for, if its middle is to get to a point in a move of so many inches."""
        return end

    def way_into(self, area: Outline, start: Point) -> Point:
        """The nearest point that is well inside a zone."""
        inside, gateways = _inside_of(area, self._table.width, self._table.depth)
        if shapely.intersects_xy(inside, *start):
            return start
        x, y = gateways[self.distances([start], gateways).argmin()].tolist()
        return x, y

    def short_of(self, area: Outline, points: Floats) -> Floats:
        """How far each of some points is from being well inside a zone."""
        inside, gateways = _inside_of(area, self._table.width, self._table.depth)
        short = np.zeros(len(points))
        if len(outside := np.flatnonzero(~shapely.intersects_xy(inside, *points.T))):
            short[outside] = self.distances(points[outside], gateways).min(axis=1)
        return short


class Corridors(Ways):
    """Those of a base among walls. A door that bars it can be broken down, which counts as a detour."""

    def __init__(self, table: Table, barriers: Collection[int], radius: float) -> None:
        super().__init__(table)
        self._barriers, self._radius = set(barriers), radius
        self._doors = {at: piece for at, piece in enumerate(table.terrain) if piece.kind is Kind.DOOR}
        self._walking = ways_for(table, self._barriers, radius)
        self._breaching = ways_for(table, self._barriers - self._doors.keys(), radius)
        self._between = lru_cache(maxsize=512)(lambda start, end: float(self.distances([start], [end])[0, 0]))

    def with_doors(self, *, barred: bool) -> "Corridors":
        """The same, if every door barred the way, or none did."""
        doors = self._doors.keys()
        barriers = self._barriers | doors if barred else self._barriers - doors
        return _corridors(self._table, frozenset(barriers), self._radius)

    def between(self, start: Point, end: Point) -> float:
        """How far it is from one point to another."""
        return self._between(start, end)

    def distances(self, some: Points, others: Points) -> Floats:
        """How far it is from each of some points to each of a few others."""
        inches = self._walking.distances(some, others)
        if self._breaching is not self._walking:
            inches = np.minimum(inches, self._breaching.distances(some, others) + BREACHING)
        return (
            np.where(lost, _NO_WAY + crow_flies(some, others), inches) if (lost := np.isinf(inches)).any() else inches
        )

    def directness(self, some: Points, others: Points, distances: Floats) -> Floats:
        """Given those distances, from 0 to 1: how nearly each way is a straight line."""
        directness: Floats = np.exp((crow_flies(some, others) - distances) / _ROUND_THE_CORNER)
        return directness

    def route(self, start: Point, end: Point) -> tuple[Point, ...]:
        """The best way between two points, with both; only the first if there is none."""
        ways = self._walking
        if self._breaching is not ways and ways.distances([start], [end])[0, 0] > self.between(start, end):
            ways = self._breaching
        return ways.route(start, end) or (start,)

    def doors_on(self, route: Sequence[Point]) -> dict[int, float]:
        """The doors through which a way goes, each with how far along it that is."""
        if len(route) < 2 or not self._doors:
            return {}
        line, doorways = shapely.LineString(route), _doorways(tuple(door.outline for door in self._doors.values()))
        crossed = zip(self._doors, doorways, shapely.intersects(line, doorways), strict=True)
        return {at: line.project(doorway.centroid) for at, doorway, crosses in crossed if crosses}

    def is_barred_by(self, door: int) -> bool:
        """Whether the base cannot get through a door while that stands."""
        return door in self._barriers

    def towards(self, start: Point, end: Point, inches: float, *, opens: bool) -> Point:
        """Where so many inches of the way to a point lead. They end at a door that bars it, or that it cannot open."""
        route = self.route(start, end)
        for door, along in self.doors_on(route).items():
            if self.is_barred_by(door) or not (opens or is_open(self._doors[door])):
                inches = min(inches, max(0.0, along - _THRESHOLD))
        return point_along(tuple(Position(*point) for point in route), inches)

    def closing_on(self, here: Point, foes: Sequence[tuple[Point, float]], spread: float, most: int) -> list[Point]:
        """Places just short of the nearest few of some units, each of which is given as its middle and its spread."""
        inches = self.distances([here], [middle for middle, _ in foes])[0]
        return [
            self.towards(here, foes[foe][0], max(0.0, float(inches[foe]) - foes[foe][1] - spread), opens=True)
            for foe in inches.argsort(kind="stable")[:most].tolist()
        ]

    def on_the_way(
        self, here: Point, inches: float, goals: Sequence[Point], spread: float, *, opens: bool
    ) -> list[Point]:
        """Where a move ends on the way to each of some goals: at the goal, if the unit's leader can get there."""
        ahead = [self.towards(here, goal, inches + spread / 2, opens=opens) for goal in goals]
        return [
            goal if math.dist(place, goal) < _EXACTLY else self.towards(here, goal, inches, opens=opens)
            for place, goal in zip(ahead, goals, strict=True)
        ]

    def round_about(self, here: Point, inches: float, *, opens: bool) -> list[Point]:
        """Places within a move that are worth a look: straight out, and round corners and through doors."""
        points = [offset(here, degrees, inches) for degrees in _COMPASS]
        points += [offset(here, degrees + 22, inches / 2) for degrees in _COMPASS]
        spots = np.array([*points, *self._beyond_the_doors(here, inches if opens else 0.0)])
        spots = spots[((spots > self._radius) & (spots < self._size - self._radius)).all(axis=1)]
        if opens:
            within: Flags = self._walking.distances(spots, [here])[:, 0] <= inches + _EXACTLY
        else:
            shut = {at for at, door in self._doors.items() if not is_open(door)}
            within = ways_for(self._table, self._barriers | shut, self._radius).clear(spots, [here])[:, 0]
        return [(x, y) for x, y in spots[within].tolist()]

    def head_of_the_file(self, start: Point, end: Point, inches: float, spread: float) -> Point:
        """What a unit makes for, if its middle is to get to a point. In a full move, its leader goes further."""
        route = self.route(start, end)
        if len(route) < 2 or abs(sum(math.dist(*leg) for leg in pairwise(route)) - inches) > _EXACTLY:
            return end
        beyond = offset(end, bearing(route[-2], end), _LEAD * spread)
        is_on_the_table = all(
            self._radius < at < edge - self._radius for at, edge in zip(beyond, self._size, strict=True)
        )
        return beyond if is_on_the_table and self._walking.clear([end], [beyond])[0, 0] else end

    @property
    def _size(self) -> Floats:
        return np.array([self._table.width, self._table.depth])

    def _beyond_the_doors(self, here: Point, inches: float) -> list[Point]:
        middles = (centre_of(door.outline) for door in self._doors.values())
        return [
            towards(here, offset(middle, bearing(here, middle), _THRESHOLD), inches)
            for middle in middles
            if math.dist(here, middle) < inches
        ]


_corridors = lru_cache(maxsize=32)(Corridors)


@lru_cache(maxsize=16)
def is_walled(table: Table) -> bool:
    """Whether a table has walls to find a way among."""
    return any(piece.kind is Kind.WALL for piece in table.terrain)


@lru_cache(maxsize=16)
def no_standing(table: Table) -> Floats:
    """For each piece of terrain, 1 if no model can stand in it."""
    kinds = (
        (Kind.IMPASSABLE, Kind.WALL, Kind.MACHINERY, Kind.PROMETHIUM_TANK) if is_walled(table) else (Kind.IMPASSABLE,)
    )
    return np.array([float(piece.kind in kinds) for piece in table.terrain])


def is_dodging(view: View, decision: MoveModels) -> bool:
    """Whether a unit moves among walls in the enemy's turn. Only the suggested move allows for what it is evading."""
    return is_walled(view.table) and view.is_enemy(view.turns[0][1]) and bool(decision.suggest().steps)


def ways_of(view: View, unit: int) -> Ways:
    """Those by which a unit can go."""
    if not is_walled(view.table):
        return Ways(view.table)
    radius = max(card.footprint.radius for card in view.model_cards if card.unit == unit)
    return _corridors(view.table, frozenset(view.analyst.barriers(unit)), radius)


def units_in(view: View) -> list[SeenUnit]:
    """The units on the table, each with its middle where a way can begin."""
    if not is_walled(view.table):
        return view.units()
    field = view.battlefield()
    return [
        unit._replace(centre=middle_of(view.table, [field.position(model).point for model in unit.models]))
        if unit.aboard is None
        else unit
        for unit in view.units()
    ]


def middle_of(table: Table, points: list[Point]) -> Point:
    """That of a unit whose models stand at some points. Among walls it is one of them: their mean may be in a wall."""
    mean = centre_of(points)
    return min(points, key=lambda point: math.dist(point, mean)) if is_walled(table) else mean


@lru_cache(maxsize=32)
def _inside_of(area: Outline, width: float, depth: float) -> tuple[shapely.Geometry, Floats]:
    """What is well inside a zone, and the points by which that is entered. The table's edge needs no margin."""
    table, zone = shapely.box(0, 0, width, depth), shapely.Polygon(area)
    inside = zone.difference(table.difference(zone).buffer(_WELL_INSIDE))
    inside = zone if inside.is_empty else inside
    rim = shapely.get_coordinates(inside.buffer(-_EXACTLY).segmentize(_GATEWAYS))
    shapely.prepare(inside)
    return inside, np.vstack([rim[shapely.contains_xy(table.buffer(-1), *rim.T)], centre_of(area)])


@lru_cache(maxsize=8)
def _doorways(outlines: tuple[Outline, ...]) -> list[shapely.Polygon]:
    return [shapely.Polygon(outline) for outline in outlines]
