"""Objective zones: areas of a Zone Mortalis that are held by standing wholly in them."""

from collections.abc import Iterable
from dataclasses import dataclass

import shapely

from wartable.engine.missions.mission import Prize, stakes_in
from wartable.engine.missions.own.offers import stretched
from wartable.engine.missions.stakes import Stake
from wartable.engine.picture import Overlay
from wartable.engine.turns import score
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.missions.mission import MissionRule
from wartable.rulesets.hh2.mortalis.missions.ground import area_prize
from wartable.rulesets.hh2.mortalis.missions.markers import zone_controller
from wartable.table.measure import Outline

_DEPTHS = 6, 4, 2
"""How far inside a zone its heart may begin."""


@dataclass(frozen=True)
class HoldZone(MissionRule):
    """Points for whoever controls an Objective zone as a Game Turn ends."""

    outline: Outline
    """As shares of the table's width and depth."""
    points: int
    name = "Objective Zone"

    def after_game_turn(self, battle: HeresyBattle) -> None:
        """Either player may score."""
        if (player := zone_controller(battle, self._ground(battle))) is not None:
            score(battle, player, self.points, rule=self.name)

    def prizes(self, battle: HeresyBattle, player: int) -> list[Prize]:  # noqa: ARG002
        """The heart of the zone: a unit that reaches it is likely to be wholly in the zone."""
        zone = shapely.Polygon(self._ground(battle))
        cores = (zone.buffer(-inches, join_style="mitre") for inches in _DEPTHS)
        heart = next((core for core in cores if isinstance(core, shapely.Polygon) and core.area > 1), zone)
        return [area_prize(self.points, tuple((x, y) for x, y, *_ in heart.exterior.coords[:-1]))]

    def stakes(self, battle: HeresyBattle, player: int) -> list[Stake]:
        """It pays in every Game Turn."""
        return stakes_in(self.prizes(battle, player))

    def overlays(self, battle: HeresyBattle, viewer: int | None) -> Iterable[Overlay]:  # noqa: ARG002
        """The zone, with its worth."""
        return [Overlay("objective", self._ground(battle), f"{self.name}: {self.points} VP")]

    def _ground(self, battle: HeresyBattle) -> Outline:
        return stretched(battle.table, *self.outline)
