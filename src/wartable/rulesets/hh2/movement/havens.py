"""The places towards which units Fall Back."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from wartable.engine.decisions import Procedure
from wartable.engine.state import Unit
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.table.measure import Point, bearing, offset
from wartable.table.terrain import Table
from wartable.table.zones import Edge

_ALONG_THE_EDGE = tuple(sorted((halves / 2 for halves in range(-36, 37)), key=abs))
_ROUND_A_POINT = tuple(sorted(range(-165, 181, 15), key=abs))


@dataclass(frozen=True)
class EdgeHaven:
    """An edge of the table, off which a unit flees."""

    table: Table
    edge: Edge
    shelters = None

    def distance(self, point: Point) -> float:
        """How far it is from a point."""
        return self.edge.distance(self.table, point)

    def heading(self, point: Point) -> float:  # noqa: ARG002
        """The way to it from a point, in degrees."""
        return self.edge.outward

    def brinks(self, start: Point, radius: float) -> list[Point]:
        """Where a model would touch it, the nearest places first."""
        brink = offset(start, self.edge.outward, self.distance(start) - radius)
        return [offset(brink, self.edge.outward + 90, along) for along in _ALONG_THE_EDGE]


@dataclass(frozen=True)
class PointHaven:
    """A marker, or a marked point of an edge."""

    point: Point
    radius: float = 0.0
    shelters: Callable[[HeresyBattle, Unit], Procedure[None]] | None = None
    """What becomes of a unit that reaches it, if that does not flee the battlefield."""

    def distance(self, point: Point) -> float:
        """How far it is from a point."""
        return math.dist(self.point, point) - self.radius

    def heading(self, point: Point) -> float:
        """The way to it from a point, in degrees."""
        return bearing(point, self.point)

    def brinks(self, start: Point, radius: float) -> list[Point]:
        """Where a model would touch it, the nearest places first."""
        return [offset(self.point, self.heading(start) + 180 + turn, self.radius + radius) for turn in _ROUND_A_POINT]


Haven: TypeAlias = EdgeHaven | PointHaven


def own_edges(battle: HeresyBattle, unit: Unit) -> Sequence[Haven]:
    """The edges of a unit's Deployment Zone, or all of them if it has none."""
    zone = battle.zone_of(unit.player)
    return [EdgeHaven(battle.setup.table, edge) for edge in (zone.edges if zone and zone.edges else Edge)]


def any_edge(battle: HeresyBattle, unit: Unit) -> Sequence[Haven]:  # noqa: ARG001
    """Every edge of the table."""
    return [EdgeHaven(battle.setup.table, edge) for edge in Edge]
