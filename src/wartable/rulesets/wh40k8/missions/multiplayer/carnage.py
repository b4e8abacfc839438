"""Carnage: three or four armies fight over one marker."""

from dataclasses import dataclass

from wartable.engine.missions.mission import Prize
from wartable.rulesets.wh40k8.battle import Battle40k
from wartable.rulesets.wh40k8.missions.deployment import DeployInTurns
from wartable.rulesets.wh40k8.missions.holding import HoldMarkers
from wartable.rulesets.wh40k8.missions.length import BattleLength, WipedOut
from wartable.rulesets.wh40k8.missions.markers import marker_at_the_centre
from wartable.rulesets.wh40k8.missions.mission import Mission40k
from wartable.rulesets.wh40k8.missions.multiplayer.bribe import Bribes
from wartable.rulesets.wh40k8.missions.multiplayer.quarters import choose_quarters
from wartable.rulesets.wh40k8.missions.multiplayer.ranking import (
    MostPointsOrLowestRank,
    Ranks,
    choose_turns_by_rank,
    rank_the_armies,
)
from wartable.rulesets.wh40k8.missions.multiplayer.turn_order import still_to_play
from wartable.rulesets.wh40k8.missions.sides import Side
from wartable.rulesets.wh40k8.missions.warlord import name_warlords, take_warlord_traits
from wartable.rulesets.wh40k8.movement.reinforcements import Reinforcements

_ALL_THAT_SCORES = 3
"""How many times its points bots take a marker to be worth, where there is no other way to score."""


@dataclass(frozen=True)
class HoldMarkersEachRound(HoldMarkers):
    """Points for each marker that a player controls at the end of a battle round."""

    def after_turn(self, battle: Battle40k) -> None:
        """Score, if the round has no turn left."""
        if not still_to_play(battle, battle.state.order.index(battle.state.active) + 1):
            self._score(battle)

    def after_battle(self, battle: Battle40k) -> None:
        """The last round has been scored."""

    def prizes(self, battle: Battle40k, player: int) -> list[Prize]:
        """Each marker, in every round."""
        prizes = super().prizes(battle, player)
        return [each._replace(points=_ALL_THAT_SCORES * each.points, at_the_end=False) for each in prizes]


CARNAGE = Mission40k(
    "carnage",
    "Carnage",
    5,
    (
        name_warlords,
        marker_at_the_centre,
        choose_quarters,
        take_warlord_traits,
        DeployInTurns(Side.WINNER),
        rank_the_armies,
        choose_turns_by_rank,
    ),
    (HoldMarkersEachRound("Dominate the Field", 1), MostPointsOrLowestRank()),
    players=3,
    most_players=4,
    team_games=False,
    briefing="Every army for itself. 1 VP a round for outnumbering all the others together at the central marker.",
    starters=("space-marines-1000", "death-guard-1000", "astra-militarum-1000"),
    rules=(Reinforcements(), WipedOut(), Ranks(), Bribes(), BattleLength()),
)
