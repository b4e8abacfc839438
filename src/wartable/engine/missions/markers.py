"""Placing, moving and removing Objective markers."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
import shapely

from wartable.engine.answers import Fault
from wartable.engine.battle import Battle
from wartable.engine.decisions import PlacePoint, Procedure, ask
from wartable.engine.events import MarkerPlaced, MarkerRemoved, Noted
from wartable.engine.state import Marker
from wartable.errors import BadInputError
from wartable.table.kernels.layout import Flags, Floats
from wartable.table.measure import TOLERANCE, Outline, Point, centre_of, offset, within
from wartable.table.terrain import Kind

RULE = "Placing Objective Markers"
_GRID = 1.0
_NUDGE = 0.01
_IMPASSABLE = Kind.IMPASSABLE, Kind.WALL, Kind.DOOR


class Clearance(NamedTuple):
    """Some ground that a marker must be more than a distance from."""

    outlines: Sequence[Outline]
    inches: float
    reason: str


@dataclass(frozen=True)
class MarkerLimits:
    """Where a marker may go. None may go in impassable terrain."""

    from_edges: float = 0.0
    from_markers: float = 0.0
    inside: Outline | None = None
    outside: Sequence[Outline] = ()
    strictly: bool = False
    """Whether it must be more than those distances away, and not only at least as far."""
    from_the_first: float = 0.0
    """How far it must be from the first marker, if that is further than from the others."""
    area: str = "the Deployment Zone"
    """What `inside` is, in words."""
    others: Sequence[Point] = ()
    """Spots that it keeps away from as if they were markers."""
    shuns: Sequence[Outline] = ()
    berth: float = 0.0
    """It is never suggested so near the ground that it `shuns`, although it may go there."""
    clearance: Clearance | None = None

    def faults(self, battle: Battle, point: Point) -> list[Fault]:
        """Why a marker may not go at a point."""
        return [Fault(RULE, reason) for reason, broken in self._limits(battle, np.array([point])) if broken[0]]

    def candidates(self, battle: Battle) -> list[Point]:
        """The legal points of a grid."""
        table = battle.setup.table
        grid = np.mgrid[0 : table.width + _GRID : _GRID, 0 : table.depth + _GRID : _GRID].reshape(2, -1).T
        barred = np.logical_or.reduce([broken for _, broken in self._limits(battle, grid)])
        for outline in self.shuns:
            barred |= shapely.intersects_xy(shapely.Polygon(outline).buffer(self.berth), grid)
        return [(x, y) for x, y in grid[~barred].tolist()]

    def _limits(self, battle: Battle, points: Floats) -> Iterator[tuple[str, Flags]]:
        table, (x, y) = battle.setup.table, points.T
        to_edge = np.minimum.reduce([x, y, table.width - x, table.depth - y])
        how_far, margin = ("more than", TOLERANCE) if self.strictly else ("at least", -TOLERANCE)
        yield f'it must be {how_far} {self.from_edges:g}" inside every edge', to_edge < self.from_edges + margin
        if clear := self.clearance:
            ground = shapely.GeometryCollection([shapely.Polygon(outline) for outline in clear.outlines])
            yield clear.reason, np.asarray(shapely.dwithin(ground, shapely.points(points), clear.inches))
        for marker in (*battle.state.markers, *(Marker(-1, point) for point in self.others)):
            apart = np.hypot(x - marker.point[0], y - marker.point[1])
            yield (
                f'it must be {how_far} {self.from_markers:g}" from every other marker',
                apart < self.from_markers + margin,
            )
            if self.from_the_first and not marker.id:
                yield (
                    f'it must be {how_far} {self.from_the_first:g}" from the first',
                    apart < self.from_the_first + margin,
                )
        for piece in table.terrain:
            if piece.kind in _IMPASSABLE:
                yield "it may not be in Impassable Terrain", shapely.contains_xy(shapely.Polygon(piece.outline), x, y)
        for zone in self.outside:
            yield "it may not be in a Deployment Zone", shapely.intersects_xy(shapely.Polygon(zone), x, y)
        if self.inside:
            yield f"it must be in {self.area}", ~shapely.intersects_xy(shapely.Polygon(self.inside), x, y)


def place_marker(
    battle: Battle, player: int, limits: MarkerLimits, near: Point | None = None, *, value: int = 0
) -> Procedure[None]:
    """A player places the next marker."""
    point = yield from choose_point(battle, player, limits, near, "Place an Objective marker")
    put_marker(battle, len(battle.state.markers), point, rule=RULE, player=player, value=value)


def choose_point(
    battle: Battle, player: int, limits: MarkerLimits, near: Point | None, prompt: str
) -> Procedure[Point]:
    """A player picks a marker's place. If the others leave it no room, it may go as near them as it must.

    The suggestion is as `near` a point as may be: by default, the middle of the ground that it may go on.
    """
    asked_for = limits.from_markers
    while not (candidates := limits.candidates(battle)):
        if limits.from_markers <= 0:
            raise BadInputError("The table has no room for this mission's Objective markers. Use a larger one.")
        limits = replace(limits, from_markers=limits.from_markers - 1)
    if limits.from_markers < asked_for:
        text = f'has no room left, and may place a marker {limits.from_markers:g}" from another'
        battle.tell(Noted(text, player=player, rule=RULE))

    table = battle.setup.table
    heart = near or (centre_of(limits.inside) if limits.inside else (table.width / 2, table.depth / 2))
    candidates.sort(key=lambda point: math.dist(point, heart))
    decision = PlacePoint(
        player=player,
        rule=RULE,
        prompt=prompt,
        check=lambda point: limits.faults(battle, point),
        candidates=candidates,
    )
    return (yield from ask(decision)).point


def put_marker_near(
    battle: Battle, marker: int, point: Point, *, player: int, rule: str, value: int = 0
) -> Procedure[None]:
    """Put a marker on a point, or as near it as the table and impassable terrain allow. A player settles a tie."""
    limits = MarkerLimits()
    if not limits.faults(battle, point):
        put_marker(battle, marker, point, rule=rule, value=value)
        return
    nearest = nearest_open_point(battle, point)
    least = math.dist(point, nearest)

    def check(chosen: Point) -> list[Fault]:
        too_far = not within(math.dist(point, chosen), least + _NUDGE)
        return limits.faults(battle, chosen) + [Fault(rule, f'it may move only {least:.2f}"')] * too_far

    ring = [_rounded(offset(point, degrees, least)) for degrees in range(0, 360, 15)]
    candidates = [nearest, *(each for each in ring if not check(each))]
    prompt = "Move the Objective marker clear"
    decision = PlacePoint(player=player, rule=rule, prompt=prompt, check=check, candidates=candidates, routine=True)
    put_marker(battle, marker, (yield from ask(decision)).point, rule=rule, player=player, value=value)


def put_marker(
    battle: Battle, marker: int, point: Point, *, rule: str, player: int | None = None, value: int = 0
) -> None:
    """Place a marker, or move one that is on the table."""
    placed = Marker(marker, _rounded(point))
    others = [each for each in battle.state.markers if each.id != marker]
    battle.state.markers = sorted([*others, placed], key=lambda each: each.id)
    battle.tell(MarkerPlaced(marker, placed.point, player, value, rule=rule))


def remove_marker(battle: Battle, marker: Marker, *, rule: str) -> None:
    """Take a marker off the table."""
    battle.state.markers.remove(marker)
    battle.tell(MarkerRemoved(marker.id, rule=rule))


def nearest_open_point(battle: Battle, point: Point) -> Point:
    """A point, or the nearest to it that is on the table and in no impassable terrain."""
    table = battle.setup.table
    closed = [shapely.Polygon(piece.outline).buffer(_NUDGE) for piece in table.terrain if piece.kind in _IMPASSABLE]
    open_ground = shapely.box(0, 0, table.width, table.depth).difference(shapely.union_all(closed))
    x, y = shapely.shortest_line(open_ground, shapely.Point(point)).coords[0]
    return _rounded((x, y))


def _rounded(point: Point) -> Point:
    return round(float(point[0]), 3), round(float(point[1]), 3)
