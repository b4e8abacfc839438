"""A Flyer's one move: from the edge of the table to where it will shoot."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property, partial

import shapely

from wartable.engine.decisions import Option, Procedure, choose
from wartable.engine.state import Unit
from wartable.rulesets.heresy.gateways import Gateway
from wartable.rulesets.hh3.battle import Battle3e
from wartable.rulesets.hh3.missions.setting_down import Placement
from wartable.rulesets.hh3.profiles import Stat
from wartable.table.battlefield import Battlefield
from wartable.table.marching import Steps
from wartable.table.measure import Point, bearing, offset, towards
from wartable.table.zones import Edge


@dataclass(frozen=True)
class _Course(Placement):
    """Where a Flyer may stop."""

    aim: Point = (0.0, 0.0)

    def formations(self, point: Point) -> Iterator[Steps | None]:
        """Facing its aim if it can, and otherwise square to the edge."""
        yield replace(self, facing=bearing(point, self.aim)).formation(point, self.limits.freedom)
        yield from super().formations(point)


@dataclass(frozen=True)
class Flight:
    """A Flyer is placed against an edge, and then flies straight ahead, or for half as far in any direction."""

    battle: Battle3e
    unit: Unit
    rule: str
    gateways: list[Gateway]
    aim: Point
    stand_off: float = 0.0
    """How far short of its aim the suggestion stops."""
    is_straight: bool = True

    @cached_property
    def courses(self) -> list[tuple[Option, tuple[Placement, Steps]]]:
        """For each gateway from which there is somewhere to stop, the terms and a suggestion; the nearest first."""
        battle, unit, aim = self.battle, self.unit, self.aim
        footprint = battle.profiles[unit.models[0]].footprint
        found: list[tuple[Option, tuple[Placement, Steps]]] = []
        for gateway in sorted(self.gateways, key=lambda gateway: math.dist(gateway.nearest(aim), aim)):
            area = gateway.ground_within(battle, self._reach + footprint.radius)
            where, objection = f"within reach of {gateway.name}", partial(self._objection, gateway)
            course = _Course(battle, unit, self.rule, area, where, gateway.inward, objection, aim=aim)
            start = gateway.nearest(aim)
            best = towards(start, aim, min(self._reach, max(footprint.radius, math.dist(start, aim) - self.stand_off)))
            if suggestion := course.first_fit([best, *gateway.spots(aim, self._reach, footprint)]):
                found.append((Option(f"From {gateway.name}", unit=unit.id), (course, suggestion)))
        return found

    def fly(self) -> Procedure[Steps]:
        """Ask for the edge, and for the place."""
        unit, prompt = self.unit, f"Where does {self.battle.name(self.unit)} come on?"
        course, suggestion = yield from choose(
            self.courses, player=unit.player, rule=self.rule, prompt=prompt, unit=unit.id
        )
        return (yield from course.choose(unit.player, suggestion))

    @property
    def _inches(self) -> float:
        return self.battle.stat(self.unit.models[0], Stat.M) / (1 if self.is_straight else 2)

    @property
    def _reach(self) -> float:
        """How far from the edge its middle can get."""
        return self._inches + self.battle.profiles[self.unit.models[0]].footprint.length / 2

    def _objection(self, gateway: Gateway, field: Battlefield) -> str:
        at = field.position(self.unit.models[0])
        reach = self._reach + 0.01
        if not self.is_straight:
            is_near = math.dist(gateway.nearest(at.point), at.point) <= reach
            return "" if is_near else f'it may fly only {self._inches:g}" from {gateway.name}'
        wake = shapely.LineString([at.point, offset(at.point, at.facing, -reach)])
        return (
            ""
            if wake.intersects(gateway.line)
            else f'it must fly straight from {gateway.name}, up to {self._inches:g}"'
        )


def every_edge(battle: Battle3e) -> list[Gateway]:
    """All four edges of the table."""
    return [Gateway.along(battle, edge) for edge in Edge]
