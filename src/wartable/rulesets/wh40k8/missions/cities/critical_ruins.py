"""Objective markers that stand for whole ruins."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

import shapely

from wartable.engine.decisions import Option, Procedure, choose
from wartable.engine.missions.markers import RULE, put_marker
from wartable.engine.missions.mission import Prize, Scoring, stakes_in
from wartable.engine.missions.stakes import Contest, Stake
from wartable.engine.picture import Overlay
from wartable.engine.rolling import roll_off
from wartable.engine.turns import score
from wartable.rulesets.wh40k8.battle import Battle40k
from wartable.rulesets.wh40k8.missions.cities.key_buildings import ruin_name
from wartable.rulesets.wh40k8.missions.cities.terms import CRITICAL_RUIN
from wartable.rulesets.wh40k8.missions.control import CONTROL_REACH, holder
from wartable.rulesets.wh40k8.missions.markers import counterweight
from wartable.rulesets.wh40k8.missions.mission_rule import MissionRule
from wartable.rulesets.wh40k8.missions.sides import Side
from wartable.rulesets.wh40k8.movement.ground import ground_of
from wartable.table.measure import Outline, Point

NAME = "Critical Ruins"
_A_RUIN = 3.0
"""The victory points that bots take one to be worth, since nothing else counts."""


@dataclass(frozen=True)
class MarkCriticalRuins:
    """A step: the players take turns to put markers in different ruins. It settles who was LAST_TO_PLACE."""

    count: int = 6

    def __call__(self, battle: Battle40k) -> Procedure[None]:
        """The suggestion keeps the markers balanced about the centre."""
        player = yield from roll_off(battle, "the first objective marker")
        free = {ruin: _heart(battle.table.terrain[ruin].outline) for ruin in ground_of(battle.table).ruins}
        for marker in range(min(self.count, len(free))):
            aim = counterweight(battle)
            ruins = sorted(free, key=lambda ruin: math.dist(free[ruin], aim))
            choices = [(Option(f"In {ruin_name(battle, ruin)}"), ruin) for ruin in ruins]
            ruin = yield from choose(choices, player=player, rule=RULE, prompt="Choose a ruin to be Critical")
            battle.note(battle.state, CRITICAL_RUIN.about(marker), ruin)
            put_marker(battle, marker, free.pop(ruin), rule=RULE, player=player)
            Side.LAST_TO_PLACE.appoint(battle, player)
            player = battle.opponents(player)[0]


def _heart(outline: Outline) -> Point:
    x, y = shapely.Polygon(outline).representative_point().coords[0]
    return x, y


def _outline(battle: Battle40k, marker: int) -> Outline:
    return battle.table.terrain[CRITICAL_RUIN.about(marker).of(battle.state) or 0].outline


@dataclass(frozen=True)
class HoldCriticalRuins(Scoring[Battle40k]):
    """A point at the end for each in which a player has the more models."""

    def after_battle(self, battle: Battle40k) -> None:
        """Count them."""
        holders = [holder(battle, marker) for marker in battle.state.markers]
        for player in battle.state.order:
            score(battle, player, holders.count(player), rule=NAME)

    def prizes(self, battle: Battle40k, player: int) -> list[Prize]:  # noqa: ARG002
        """All the ground of each."""
        prize = Prize(_A_RUIN, reach=CONTROL_REACH, contest=Contest.AS_MANY, at_the_end=True, by_any=True)
        return [prize._replace(point=each.point, area=_outline(battle, each.id)) for each in battle.state.markers]

    def stakes(self, battle: Battle40k, player: int) -> list[Stake]:
        """Each pays for itself."""
        return stakes_in(self.prizes(battle, player))


@dataclass(frozen=True)
class ShowCriticalRuins(MissionRule):
    """Each is outlined on the table, and counted in its holder's panel."""

    def counters(self, battle: Battle40k, player: int) -> Iterable[tuple[str, str]]:
        """As things stand."""
        held = sum(holder(battle, marker) == player for marker in battle.state.markers)
        return [("Critical ruins held", f"{held} of {len(battle.state.markers)}")]

    def overlays(self, battle: Battle40k, viewer: int | None) -> Iterable[Overlay]:  # noqa: ARG002
        """In the colour of whoever holds it."""
        return [Overlay("zone", _outline(battle, each.id), "", holder(battle, each)) for each in battle.state.markers]
