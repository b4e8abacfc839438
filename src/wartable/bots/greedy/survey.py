"""The table as the greedy bot takes it in."""

import copy
import math
from collections.abc import Sequence
from functools import cache, cached_property, lru_cache
from typing import NamedTuple, Self, TypeAlias

import numpy as np
import shapely

from wartable.engine.missions.mission import Prize
from wartable.engine.views import SeenUnit, View
from wartable.table.battlefield import Battlefield, Body
from wartable.table.footprints import Footprint, Shape
from wartable.table.kernels.layout import Flags, Floats
from wartable.table.measure import Outline, Point, Position
from wartable.table.sight import look
from wartable.table.terrain import Kind, Table

_SCOUT = Body(Footprint.round(1.25, 1.5), team=0)
_HALF_A_GAP = 0.25
_PARTLY_HIDDEN = 0.5
"""How much of a unit's fire is guessed lost when terrain hides all but a glimpse of the middle of its target."""
_GLIMPSED = 0.15
"""The share of a unit's fire that is guessed to get through when the two units' middles cannot see each other."""
_ON_THE_WAY = 0.7
"""The chance that a unit finds no way round a hazard that lies between it and where it is going."""

Route: TypeAlias = tuple[Point, Point]
"""A straight line from one point to another."""


class Vantage(NamedTuple):
    """What some places offer."""

    exposure: Floats
    """From 0 to 1, for each place and each thing looked at: how open the line between them is."""
    shelter: Floats
    """For each place: the chance that its terrain stops a shot."""
    hazard: Floats
    """For each place: the share of its worth that the unit is expected to lose by moving there."""
    blocked: Floats
    """For each place: 1 if no model can stand there."""


class Survey:
    """One player's view, sorted into friends, enemies and prizes."""

    def __init__(self, view: View) -> None:
        self.view, self.analyst = view, view.analyst
        self.speed, self.claim = cache(self.analyst.speed), cache(self.analyst.claim)
        self.units = {unit.id: unit for unit in view.units()}
        self.enemies = [unit for unit in self.units.values() if view.is_enemy(unit.player) and unit.aboard is None]

    def supposing(self, unit: SeenUnit) -> Self:
        """The table as it would be with one of the player's own units somewhere else."""
        other = copy.copy(self)
        other.units = self.units | {unit.id: unit}
        return other

    @property
    def friends(self) -> list[SeenUnit]:
        """The player's own units and their allies', passengers among them."""
        return [unit for unit in self.units.values() if not self.view.is_enemy(unit.player)]

    @cached_property
    def field(self) -> Battlefield:
        """The models, for measuring."""
        return self.view.battlefield()

    @cached_property
    def prizes(self) -> list[Prize]:
        """What there is to score."""
        return self.view.prizes()

    @property
    def turns_left(self) -> int:
        """How many more moves a unit has, counting this round's."""
        return self.view.rounds - max(1, self.view.round) + 1

    def spread(self, models: Sequence[int]) -> float:
        """Roughly how far the edge of a unit of some models is from its centre."""
        radius = self.view.model_cards[models[0]].footprint.radius
        return radius + (radius + _HALF_A_GAP) * (math.sqrt(len(models)) - 1)

    def has_a_hull(self, unit: SeenUnit) -> bool:
        """Whether a unit's models have a front, sides and a rear."""
        return self.view.model_cards[unit.models[0]].footprint.shape is Shape.HULL

    def crowding(self, points: Floats, unit: int, room: float) -> Floats:
        """For each of some points, by how many inches other friendly units intrude on the room wanted round it."""
        others = [friend for friend in self.friends if friend.id != unit and friend.aboard is None]
        centres = np.array([friend.centre for friend in others]).reshape(-1, 2)
        apart = np.hypot(points[:, 0, None] - centres[:, 0], points[:, 1, None] - centres[:, 1])
        intrusion: Floats = np.maximum(0.0, np.array([self.spread(friend.models) for friend in others]) + room - apart)
        return intrusion @ np.ones(len(others))

    def passengers(self, unit: int) -> list[SeenUnit]:
        """The units that a unit carries."""
        return [each for each in self.units.values() if each.aboard == unit]

    def is_on_table(self, unit: int | None) -> bool:
        """Whether a unit stands on the table itself."""
        return unit in self.units and self.units[unit].aboard is None

    def vantage(
        self, unit: int, models: Sequence[int], places: Sequence[Position], looking_at: Sequence[Position]
    ) -> Vantage:
        """Judge places for a unit by the terrain alone, since the models will have moved."""
        table = self.view.table
        scouts = _scouts(table, 1 << (len(places) + len(looking_at)).bit_length()).copy()
        here, there = range(len(places)), range(len(places), len(places) + len(looking_at))
        for scout, position in enumerate([*places, *looking_at]):
            scouts.place(scout, position, unit=int(scout in there))
        sight = look(scouts, here, there)
        gaps = scouts.gaps(here, scouts.terrain_rows(range(len(table.terrain)))) + _SCOUT.footprint.radius
        inside, spread = gaps < _SCOUT.footprint.radius / 2, self.spread(models)
        treading = gaps < 0.8 * spread if len(models) == 1 else np.clip(0.6 - gaps / (2 * spread), 0, 1)
        shelter, hazard = np.array(self.analyst.footing(unit)).reshape(-1, 2).T
        return Vantage(
            np.where(sight.seen, 1 - _PARTLY_HIDDEN * sight.obscured, _GLIMPSED),
            (inside * shelter).max(axis=1, initial=0.0),
            (treading * hazard).max(axis=1, initial=0.0),
            inside @ np.array([float(piece.kind is Kind.IMPASSABLE) for piece in table.terrain]),
        )

    def hazard_on_the_way(self, unit: SeenUnit, points: Sequence[Point]) -> Floats:
        """For each of some points, the share of its worth that a unit is expected to lose in getting there."""
        return self.hazard_along(unit.id, unit.models, [(unit.centre, point) for point in points])

    def hazard_along(self, unit: int, models: Sequence[int], routes: Sequence[Route]) -> Floats:
        """The same for each of some routes, wherever the unit is."""
        pieces = zip(self.view.table.terrain, self.analyst.footing(unit), strict=True)
        hazards = {_polygon(piece.outline): footing.hazard for piece, footing in pieces if footing.hazard}
        crossed = self._crossings(models, routes, list(hazards))
        worst: Floats = (crossed * np.array(list(hazards.values()))).max(axis=1, initial=0.0)
        return _ON_THE_WAY * worst

    def obstacles_along(self, unit: int, models: Sequence[int], routes: Sequence[Route]) -> Floats:
        """For each of some routes, how many friendly units and impassable pieces a unit would have to go round."""
        obstacles = [_polygon(piece.outline) for piece in self.view.table.terrain if piece.kind is Kind.IMPASSABLE]
        obstacles += [
            shapely.Point(friend.centre).buffer(self.spread(friend.models))
            for friend in self.friends
            if friend.id != unit and friend.aboard is None
        ]
        count: Floats = self._crossings(models, routes, obstacles) @ np.ones(len(obstacles))
        return count

    def _crossings(self, models: Sequence[int], routes: Sequence[Route], areas: Sequence[shapely.Polygon]) -> Flags:
        """For each route and each area, whether a model that follows the one brushes the other."""
        half_width = self.view.model_cards[models[0]].footprint.width / 2
        lines = np.asarray(shapely.linestrings(routes))
        return shapely.dwithin(lines[:, None], np.array(areas, dtype=object), half_width)


@lru_cache(maxsize=256)
def _polygon(outline: Outline) -> shapely.Polygon:
    return shapely.Polygon(outline)


@lru_cache(maxsize=16)
def _scouts(table: Table, count: int) -> Battlefield:
    return Battlefield(table, [_SCOUT] * count)
