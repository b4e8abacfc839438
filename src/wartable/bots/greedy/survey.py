"""The table as the greedy bot takes it in."""

import copy
import math
from collections.abc import Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple, Self, TypeAlias

import numpy as np

from wartable.bots.company import Company
from wartable.bots.wayfinding import Ways, no_standing, units_in, ways_of
from wartable.engine.analyst import Claim, Footing
from wartable.engine.missions.mission import Prize
from wartable.engine.views import SeenUnit, View
from wartable.table.battlefield import Battlefield
from wartable.table.footprints import Footprint, Shape
from wartable.table.kernels.layout import Flags, Floats
from wartable.table.measure import Point, Position
from wartable.table.scouting import SCOUT_RADIUS, scout
from wartable.table.terrain import Kind

GREATEST = 3
_ALL_BUT_CERTAIN = 0.8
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
    peril: Floats
    """For each place: the share of its worth that the unit is expected to lose by staying there."""


class Survey:
    """One player's view, sorted into friends, enemies and prizes."""

    def __init__(self, view: View) -> None:
        self.view, self.analyst = view, view.analyst
        self._cards, self._hostile = view.model_cards, [view.is_enemy(player) for player in range(len(view.armies))]
        self.worths: dict[object, Floats] = {}
        """What the places that a unit could reach at a gait have been found to be worth."""
        self._speeds: dict[int, float] = {}
        self._claims: dict[int, Claim] = {}
        self._harried: dict[int, bool] = {}
        self._ways: dict[int, Ways] = {}

    @cached_property
    def units(self) -> dict[int, SeenUnit]:
        """Those on the table or aboard others."""
        return {unit.id: unit for unit in units_in(self.view)}

    @cached_property
    def enemies(self) -> list[SeenUnit]:
        """Those that stand on the table."""
        return [unit for unit in self.units.values() if self._hostile[unit.player] and unit.aboard is None]

    def speed(self, unit: int) -> float:
        """How far a unit's ordinary move takes it."""
        if unit not in self._speeds:
            self._speeds[unit] = self.analyst.speed(unit)
        return self._speeds[unit]

    def ways(self, unit: int) -> Ways:
        """Those by which a unit can go."""
        if unit not in self._ways:
            self._ways[unit] = ways_of(self.view, unit)
        return self._ways[unit]

    def walk(self, unit: SeenUnit, point: Point) -> float:
        """How far a unit has to go to a point."""
        return self.ways(unit.id).between(unit.centre, point)

    def claim(self, unit: int) -> Claim:
        """What a unit can do at an objective."""
        if unit not in self._claims:
            self._claims[unit] = self.analyst.claim(unit)
        return self._claims[unit]

    def is_harried(self, unit: int) -> bool:
        """Whether a unit is in close combat, fleeing or cowering, and so may be easier prey than its profile says."""
        if unit not in self._harried:
            self._harried[unit] = self.units[unit].engaged or self.analyst.readiness(unit).is_shaken
        return self._harried[unit]

    @classmethod
    def of(cls, view: View) -> Self:
        """The same survey for as long as nothing changes, as between choosing a gait and moving at it."""
        jotter = view.jotter()
        if cls not in jotter:
            jotter[cls] = cls(view)
        survey: Self = jotter[cls]
        return survey

    def supposing(self, unit: SeenUnit) -> Self:
        """The table as it would be with one of the player's own units somewhere else."""
        other = copy.copy(self)
        other.units, other.worths = self.units | {unit.id: unit}, {}
        return other

    @property
    def friends(self) -> list[SeenUnit]:
        """The player's own units and their allies', passengers among them."""
        return [unit for unit in self.units.values() if not self._hostile[unit.player]]

    @cached_property
    def field(self) -> Battlefield:
        """The models, for measuring."""
        return self.view.battlefield()

    @cached_property
    def prizes(self) -> list[Prize]:
        """What there is to score."""
        return self.view.prizes()

    @cached_property
    def turns_left(self) -> int:
        """How many more moves a unit has, counting this round's and one that is all but certain."""
        return self.view.rounds - max(1, self.view.round) + 1 + (self.analyst.overtime() > _ALL_BUT_CERTAIN)

    def nearest_enemies(self, point: Point, most: int) -> list[SeenUnit]:
        """No more than so many of the enemies, those nearest a point."""
        if len(self.enemies) <= most:
            return self.enemies
        return sorted(self.enemies, key=lambda enemy: math.dist(enemy.centre, point))[:most]

    @cached_property
    def greatest_enemies(self) -> list[int]:
        """The enemies that are worth most, on the table or off it."""
        return greatest(self.view, hostile=True)

    def spread(self, models: Sequence[int]) -> float:
        """Roughly how far the edge of a unit of some models is from its centre."""
        return _spread(self._cards[models[0]].footprint, len(models))

    def has_a_hull(self, unit: SeenUnit) -> bool:
        """Whether a unit's models have a front, sides and a rear."""
        return self.view.model_cards[unit.models[0]].footprint.shape is Shape.HULL

    def has_facings(self, unit: SeenUnit) -> bool:
        """Whether it matters which way a unit faces."""
        return self.analyst.customs.has_facings and self.has_a_hull(unit)

    def company(self, unit: SeenUnit) -> Company:
        """A unit among its friends."""
        return Company(self.analyst, unit, self.friends, lambda each: self.spread(each.models))

    def crowding(self, points: Floats, unit: int, room: float) -> Floats:
        """For each of some points, by how many inches other friendly units intrude on the room wanted round it."""
        others = [friend for friend in self.friends if friend.id != unit and friend.aboard is None]
        centres = np.array([friend.centre for friend in others]).reshape(-1, 2)
        apart = np.hypot(points[:, 0, None] - centres[:, 0], points[:, 1, None] - centres[:, 1])
        intrusion = np.maximum(0.0, np.array([self.spread(friend.models) for friend in others]) + room - apart)
        total: Floats = intrusion.sum(axis=1)
        return total

    def passengers(self, unit: int) -> list[SeenUnit]:
        """The units that a unit carries."""
        return [each for each in self.units.values() if each.aboard == unit]

    def is_on_table(self, unit: int | None) -> bool:
        """Whether a unit stands on the table itself."""
        return unit in self.units and self.units[unit].aboard is None

    def vantage(
        self,
        unit: int,
        models: Sequence[int],
        places: Sequence[Position],
        looking_at: Sequence[Position],
        directness: Floats | float = 1.0,
    ) -> Vantage:
        """Judge places for a unit by the terrain alone, since the models will have moved.

        What is out of sight is the less likely to be glimpsed, the less direct the way to it is.
        """
        spread = self.spread(models)
        scouting = scout(self.view.table, places, looking_at, within=2 * spread)
        inside = scouting.gaps < SCOUT_RADIUS / 2
        treading = scouting.gaps < 0.8 * spread if len(models) == 1 else (0.6 - scouting.gaps / (2 * spread)).clip(0, 1)
        shelter, hazard, peril = _columns(tuple(self.analyst.footing(unit)))
        return Vantage(
            np.where(scouting.seen, 1 - _PARTLY_HIDDEN * scouting.obscured, _GLIMPSED * directness),
            (inside * shelter).max(axis=1, initial=0.0),
            (treading * hazard).max(axis=1, initial=0.0),
            inside @ no_standing(self.view.table),
            treading @ peril,
        )

    def hazard_on_the_way(self, unit: SeenUnit, points: Sequence[Point]) -> Floats:
        """For each of some points, the share of its worth that a unit is expected to lose in getting there."""
        return self.hazard_along(unit.id, unit.models, [(unit.centre, point) for point in points])

    def hazard_along(self, unit: int, models: Sequence[int], routes: Sequence[Route]) -> Floats:
        """The same for each of some routes, wherever the unit is."""
        hazards = {piece: footing.hazard for piece, footing in enumerate(self.analyst.footing(unit)) if footing.hazard}
        if not hazards:
            return np.zeros(len(routes))
        crossed = self._crossings(models, routes, list(hazards))
        worst: Floats = (crossed * np.array(list(hazards.values()))).max(axis=1)
        return _ON_THE_WAY * worst

    def obstacles_along(self, unit: int, models: Sequence[int], routes: Sequence[Route]) -> Floats:
        """For each of some routes, how many friendly units and impassable pieces a unit would have to go round."""
        pieces = [index for index, piece in enumerate(self.view.table.terrain) if piece.kind is Kind.IMPASSABLE]
        count: Floats = self._crossings(models, routes, pieces) @ np.ones(len(pieces))
        starts, ends = np.array(routes).view(np.complex128)[:, :, 0].T
        ways = np.where(starts == ends, 1e-9, ends - starts)
        for friend in self.friends:
            if friend.id != unit and friend.aboard is None:
                centre = complex(*friend.centre) - starts
                misses = np.abs(centre - (centre / ways).real.clip(0, 1) * ways)
                count += misses <= self.spread(friend.models) + self._half_width(models)
        return count

    def _crossings(self, models: Sequence[int], routes: Sequence[Route], pieces: Sequence[int]) -> Flags:
        """For each route and each of some pieces of terrain, whether a model that follows the one brushes the other."""
        reach = self._half_width(models)
        return self.field.gaps_along(routes, self.field.terrain_rows(pieces), within=reach) <= reach

    def _half_width(self, models: Sequence[int]) -> float:
        return self.view.model_cards[models[0]].footprint.width / 2


def greatest(view: View, *, hostile: bool) -> list[int]:
    """The few units of the enemy's, or of the player's own side, that are worth most."""
    analyst = view.analyst
    worths = {
        unit: analyst.worth(unit) for unit, card in enumerate(view.unit_cards) if view.is_enemy(card.player) == hostile
    }
    return sorted(filter(worths.__getitem__, worths), key=worths.__getitem__)[-GREATEST:]


@lru_cache(maxsize=64)
def _columns(footing: tuple[Footing, ...]) -> Floats:
    return np.array(footing).reshape(-1, len(Footing._fields)).T


@lru_cache(maxsize=1024)
def _spread(footprint: Footprint, count: int) -> float:
    return footprint.radius + (footprint.radius + _HALF_A_GAP) * (math.sqrt(count) - 1)
