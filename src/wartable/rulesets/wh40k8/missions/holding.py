"""Victory points for ground that is held."""

from dataclasses import dataclass

from wartable.engine.missions.mission import Prize, Scoring, stakes_in
from wartable.engine.missions.stakes import Contest, Stake
from wartable.engine.state import Marker
from wartable.engine.turns import score
from wartable.rulesets.wh40k8.battle import Battle40k
from wartable.rulesets.wh40k8.missions.control import controllers, reach_of, tell_who_holds
from wartable.rulesets.wh40k8.missions.markers import worth_of
from wartable.rulesets.wh40k8.missions.presence import WELL_INSIDE, enemy_zone, is_within, way_in


@dataclass(frozen=True)
class HoldMarkers(Scoring[Battle40k]):
    """Points for each marker that a player controls at the end of the battle, or at the end of every turn."""

    name: str
    points: int
    """For a marker that has no worth of its own."""
    every_turn: bool = False

    def after_turn(self, battle: Battle40k) -> None:
        """Both players score, whoever's turn it was."""
        if self.every_turn:
            self._score(battle)

    def after_battle(self, battle: Battle40k) -> None:
        """Both players score."""
        if not self.every_turn:
            self._score(battle)

    def prizes(self, battle: Battle40k, player: int) -> list[Prize]:  # noqa: ARG002
        """Each marker, for all that it pays in a round."""
        times, at_the_end = len(battle.state.order) if self.every_turn else 1, not self.every_turn
        return [
            Prize(times * self._worth(battle, it), it.point, reach_of(battle, it), None, Contest.AS_MANY, at_the_end)
            for it in battle.state.markers
        ]

    def stakes(self, battle: Battle40k, player: int) -> list[Stake]:
        """Each marker pays for itself."""
        return stakes_in(self.prizes(battle, player))

    def _score(self, battle: Battle40k) -> None:
        tell_who_holds(battle)
        for player in battle.state.order:
            held = {marker: units for marker in battle.state.markers if (units := controllers(battle, marker, player))}
            points, markers = sum(self._worth(battle, each) for each in held), tuple(each.id for each in held)
            holders = tuple(unit for each in held.values() for unit in each)
            score(battle, player, points, rule=self.name, markers=markers, units=holders)

    def _worth(self, battle: Battle40k, marker: Marker) -> int:
        own = worth_of(battle, marker)
        return self.points if own is None else own


@dataclass(frozen=True)
class Linebreaker(Scoring[Battle40k]):
    """Points for ending the battle with a model in the enemy's deployment zone."""

    points: int = 1

    def after_battle(self, battle: Battle40k) -> None:
        """Any part of a model will do."""
        for player in battle.state.order:
            zone = enemy_zone(battle, player)
            if units := tuple(unit.id for unit in battle.units_of(player) if is_within(battle, unit, zone)):
                score(battle, player, self.points, rule="Linebreaker", units=units)

    def prizes(self, battle: Battle40k, player: int) -> list[Prize]:
        """The near side of that zone, once the battle has begun."""
        if not battle.state.round:
            return []
        point = way_in(battle, enemy_zone(battle, player))
        return [Prize(self.points, point, WELL_INSIDE - 1, contest=Contest.NONE, at_the_end=True)]

    def stakes(self, battle: Battle40k, player: int) -> list[Stake]:
        """It pays as the battle ends."""
        return stakes_in(self.prizes(battle, player))
