"""The ways that a unit takes as it Falls Back among walls."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from wartable.engine.state import Unit
from wartable.rulesets.hh2.missions.mission import mission_of
from wartable.rulesets.hh2.movement.flight import DETOUR, SWERVES, Flight
from wartable.rulesets.hh2.movement.havens import any_edge
from wartable.table.labyrinth import Labyrinth, labyrinth
from wartable.table.marching import March, Step, Steps
from wartable.table.measure import Path, Point, bearing, centre_of, offset, path_length, point_along, within
from wartable.table.pathfinding import path_to
from wartable.table.zones import Edge

_LONG_WAY_ROUND = 24.0
"""How much further than the nearest way out a unit will look for one that is not blocked."""
_STRIDE = 0.125


@dataclass(frozen=True)
class Escape(Flight):
    """Round the walls to the nearest haven. With none in reach, it goes as far as it must in whatever way it can."""

    enemy: Unit | None = None
    """The one that it flees from, if it has no pursuers and knows which."""

    def reaches_the_edge(self, inches: float) -> bool:
        """Whether a move of this length takes any model to a way out."""
        return any(within(path_length(route), inches) for route in self._routes.values())

    def to_the_edge(self) -> float:
        """How far the nearest model has to go."""
        return min(map(path_length, self._routes.values()), default=math.inf)

    def goals(self, inches: float) -> dict[int, Point] | None:
        """Where a whole move takes each model; None if one has no way."""
        return self._along_the_routes(inches) or super().goals(inches)

    def trails(self, inches: float) -> Steps:
        """The whole way of each model that such a move takes off the table."""
        return tuple(Step(*each) for each in self._routes.items() if within(path_length(each[1]), inches))

    def heading(self, point: Point) -> float:
        """Along the way out, or else away from the enemy."""
        route = self._walls.route(point, self._exits[0][1]) if self._exits else ()
        return bearing(*route[:2]) if route else self._away

    def _along_the_routes(self, inches: float) -> dict[int, Point] | None:
        all_can_go = len(self._routes) == len(self.unit.models)
        return {model: point_along(route, inches) for model, route in self._routes.items()} if all_can_go else None

    def _attempts(self, move: March, goals: dict[int, Point], inches: float) -> Iterator[Steps]:
        """If each model cannot go to its own goal, they file after the one that has furthest to go."""
        attempts = super()._attempts(move, goals, inches)
        yield next(attempts)
        yield next(attempts)
        centre = centre_of(self._starts)
        yield move.toward(max(goals.values(), key=lambda goal: math.dist(centre, goal)))
        yield from attempts

    @cached_property
    def _routes(self) -> dict[int, Path]:
        """The way of each model that has one, to the nearest way out that it can reach."""
        if not self._exits:
            return {}
        spots, span = np.array([spot for _, spot in self._exits]), self._exits[0][0] + _LONG_WAY_ROUND
        routes = {model: path_to(self._open_way, model, spots, span) for model in self.unit.models}
        return {model: route for model, route in routes.items() if route}

    @cached_property
    def _exits(self) -> list[tuple[float, Point]]:
        """The places where the unit could leave, each after how far it is round the walls, the nearest first."""
        centre, radius = centre_of(self._starts), max(map(self.battle.field.radius, self.unit.models))
        havens = mission_of(self.battle).havens(self.battle, self.unit)
        spots = [brink for haven in havens for brink in haven.brinks(centre, radius)]
        apart = self._walls.distances(spots, self._starts).min(axis=1).tolist()
        return sorted(each for each in zip(apart, spots, strict=True) if math.isfinite(each[0]))

    @cached_property
    def _away(self) -> float:
        """The direction that is directly away from the enemy: its pursuers, or the one named, or the nearest."""
        battle = self.battle
        enemies = [self.enemy] if self.enemy else battle.enemies_of(self.unit.player)
        nearest = min(
            enemies, key=lambda enemy: (self._round_the_walls(enemy), battle.distance(self.unit, enemy)), default=None
        )
        feared = self.pursuers or (nearest.models if nearest else [])
        centre = centre_of(self._starts)
        return bearing(centre_of(self._places(feared)), centre) if feared else self.haven.heading(centre)

    def _round_the_walls(self, enemy: Unit) -> float:
        return float(self._walls.distances(self._places(enemy.models), self._starts).min())

    def _places(self, models: list[int]) -> list[Point]:
        return [self.battle.field.position(model).point for model in models]

    @cached_property
    def _starts(self) -> list[Point]:
        return self._places(self.unit.models)

    @cached_property
    def _walls(self) -> Labyrinth:
        return labyrinth(self.battle.table, self.battle.deck.bulkheads)


@dataclass(frozen=True)
class Bolt(Escape):
    """As nearly directly away from the enemy as the walls allow."""

    _ways: dict[float, dict[int, Path]] = field(default_factory=dict, init=False, compare=False)

    def reaches_the_edge(self, inches: float) -> bool:
        """Whether a move of this length takes any model off the table."""
        return bool(self.trails(inches)) if self._ways_away(inches) else super().reaches_the_edge(inches)

    def goals(self, inches: float) -> dict[int, Point] | None:
        """In a place too cramped for that, it makes for the way out."""
        ways = self._ways_away(inches)
        return {model: point_along(way, inches) for model, way in ways.items()} or self._along_the_routes(inches)

    def trails(self, inches: float) -> Steps:
        """The whole way of each model that such a move takes off the table."""
        if not (ways := self._ways_away(inches)):
            return super().trails(inches)
        return tuple(Step(model, way) for model, way in ways.items() if self._leaves(model, way, inches))

    def heading(self, point: Point) -> float:  # noqa: ARG002
        """Away from the enemy."""
        return self._away

    def short_of_the_edge(self, inches: float, gap: float) -> float:
        """How much of a move the unit can make before a model comes within a gap of an edge, or nearer than it is."""
        ways = self._ways_away(inches) or self._routes

        def keeps_clear(model: int, gone: float) -> bool:
            now, then = (self._to_an_edge(model, point_along(ways[model], each)) for each in (0.0, gone))
            return within(min(gap, now), then)

        strides = np.arange(_STRIDE, inches + _STRIDE / 2, _STRIDE).tolist()
        return next((gone - _STRIDE for gone in strides if not all(keeps_clear(each, gone) for each in ways)), inches)

    def _to_an_edge(self, model: int, point: Point) -> float:
        return min(edge.distance(self.battle.table, point) for edge in Edge) - self.battle.field.radius(model)

    def _leaves(self, model: int, way: Path, inches: float) -> bool:
        return within(path_length(way), inches) and within(self._to_an_edge(model, way[-1].point), 0.0)

    def _ways_away(self, inches: float) -> dict[int, Path]:
        """Each model's most direct way that is a whole move or ends at an edge; none unless every model has one."""
        if inches not in self._ways:
            ways = {model: way for model in self.unit.models if (way := self._way_away(model, inches))}
            self._ways[inches] = ways if len(ways) == len(self.unit.models) else {}
        return self._ways[inches]

    def _way_away(self, model: int, inches: float) -> Path | None:
        start, radius = self.battle.field.position(model), self.battle.field.radius(model)
        brinks = [brink for edge in any_edge(self.battle, self.unit) for brink in edge.brinks(start.point, radius)]
        spots = [offset(start.point, self._away + swerve, inches) for swerve in SWERVES]
        spots += [brink for brink in brinks if within(math.dist(start.point, brink), inches)]
        spots.sort(key=lambda spot: round(abs((bearing(start.point, spot) - self._away + 180) % 360 - 180), 3))
        return path_to(self._open_way, model, np.array(spots), inches + start.z + DETOUR)
