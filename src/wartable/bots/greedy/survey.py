"""The table as the greedy bot takes it in."""

import math
from collections.abc import Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from wartable.engine.missions.mission import Prize
from wartable.engine.views import SeenUnit, View
from wartable.table.battlefield import Battlefield, Body
from wartable.table.footprints import Footprint
from wartable.table.kernels.layout import Floats
from wartable.table.measure import Position
from wartable.table.sight import look
from wartable.table.terrain import Kind, Table

_SCOUT = Body(Footprint.round(1.25, 1.5), team=0)
_HALF_A_GAP = 0.25
_PARTLY_HIDDEN = 0.5
"""How much of a unit's fire is guessed lost when terrain hides all but a glimpse of the middle of its target."""
_GLIMPSED = 0.15
"""The share of a unit's fire that is guessed to get through when the two units' middles cannot see each other."""


class Vantage(NamedTuple):
    """What some places offer."""

    exposure: Floats
    """From 0 to 1, for each place and each thing looked at: how open the line between them is."""
    shelter: Floats
    """For each place: the chance that its terrain stops a shot; negative where it does harm."""
    blocked: Floats
    """For each place: 1 if no model can stand there."""


class Survey:
    """One player's view, sorted into friends, enemies and prizes."""

    def __init__(self, view: View) -> None:
        self.view, self.analyst = view, view.analyst
        self.units = {unit.id: unit for unit in view.units()}
        self.enemies = [unit for unit in self.units.values() if view.is_enemy(unit.player) and unit.aboard is None]
        self.friends = [unit for unit in self.units.values() if not view.is_enemy(unit.player)]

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

    def vantage(self, places: Sequence[Position], looking_at: Sequence[Position]) -> Vantage:
        """Judge places by the terrain alone, since the models will have moved."""
        table = self.view.table
        scouts = _scouts(table, 1 << (len(places) + len(looking_at)).bit_length()).copy()
        here, there = range(len(places)), range(len(places), len(places) + len(looking_at))
        for scout, position in enumerate([*places, *looking_at]):
            scouts.place(scout, position, unit=int(scout in there))
        sight = look(scouts, here, there)
        inside = scouts.gaps(here, scouts.terrain_rows(range(len(table.terrain)))) < -_SCOUT.footprint.radius / 2
        return Vantage(
            np.where(sight.seen, 1 - _PARTLY_HIDDEN * sight.obscured, _GLIMPSED),
            inside @ np.array([self.analyst.shelter(piece) for piece in range(len(table.terrain))]),
            inside @ np.array([float(piece.kind is Kind.IMPASSABLE) for piece in table.terrain]),
        )


@lru_cache(maxsize=16)
def _scouts(table: Table, count: int) -> Battlefield:
    return Battlefield(table, [_SCOUT] * count)
