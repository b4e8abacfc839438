"""How Blitz is scored."""

from dataclasses import dataclass

from wartable.engine.marks import Note
from wartable.engine.missions.mission import Prize, Scoring, stakes_in
from wartable.engine.missions.stakes import Contest, Stake
from wartable.engine.state import Lasts, Unit
from wartable.engine.turns import score
from wartable.rulesets.wh40k8.battle import Battle40k
from wartable.rulesets.wh40k8.missions.narrative.charts import zone_named
from wartable.rulesets.wh40k8.missions.narrative.sustained_assault import RETURNS
from wartable.rulesets.wh40k8.missions.presence import army, has_a_model_within, way_in
from wartable.rulesets.wh40k8.missions.sides import Side

FRONT_LINE, SECOND_LINE = "Front Line", "Second Line"
_PAID = Note("times scored as destroyed", Lasts.BATTLE)
_A_FOOTHOLD = 4.0
"""How near a point that is well inside a line a model is surely in it."""


@dataclass(frozen=True)
class BreakThrough(Scoring[Battle40k]):
    """At the end, each of a side's units scores for the best of some zones that has a whole model of it."""

    zones: tuple[tuple[str, int], ...] = (FRONT_LINE, 1), (SECOND_LINE, 2)
    """Each one's name, and its points."""
    who: Side = Side.ATTACKER
    name: str = "Break Through"

    def worth(self, battle: Battle40k, unit: Unit) -> int:
        """What a unit on the table would score where it stands."""
        reached = (points for name, points in self.zones if has_a_model_within(battle, unit, zone_named(battle, name)))
        return max(reached, default=0)

    def after_battle(self, battle: Battle40k) -> None:
        """Score each unit."""
        for unit in battle.units_of(self.who.player(battle)):
            if points := self.worth(battle, unit):
                score(battle, unit.player, points, rule=self.name, units=(unit.id,))

    def prizes(self, battle: Battle40k, player: int) -> list[Prize]:
        """Each unit has a place of its own in each zone. Their enemy gains by destroying those that are there."""
        if (breaker := self.who.taken_by(battle)) is None or not battle.state.zones:
            return []
        if player != breaker:
            worths = ((self.worth(battle, unit), unit) for unit in battle.units_of(breaker))
            return [Prize(points / 2, unit=unit.id) for points, unit in worths if points]
        return [
            Prize(points, way_in(battle, zone_named(battle, name), _start(battle, unit)), _A_FOOTHOLD)._replace(
                contest=Contest.NONE, at_the_end=True, only=(unit.id,), by_any=True
            )
            for unit in army(battle, player)
            for name, points in self.zones
        ]

    def stakes(self, battle: Battle40k, player: int) -> list[Stake]:
        """Each pays for itself."""
        return stakes_in(self.prizes(battle, player)) if self.who.taken_by(battle) == player else []


def _start(battle: Battle40k, unit: Unit) -> tuple[float, float] | None:
    return battle.field.position(unit.models[0]).point if battle.on_table(unit) else None


@dataclass(frozen=True)
class EachTimeDestroyed(Scoring[Battle40k]):
    """A point for a side each time that an enemy unit is destroyed, however often it returns."""

    who: Side = Side.DEFENDER
    name: str = "Destroy any Approach"

    def after_turn(self, battle: Battle40k) -> None:
        """Score the losses that have not been scored."""
        player = self.who.player(battle)
        for unit in battle.units:
            times, paid = (RETURNS.about(unit.id).of(battle.state) or 0) + (not unit.models), _PAID.about(unit.id)
            if battle.are_enemies(player, unit.player) and (due := times - (paid.of(battle.state) or 0)) > 0:
                battle.note(battle.state, paid, times)
                score(battle, player, due, rule=self.name)

    after_battle = after_turn

    def prizes(self, battle: Battle40k, player: int) -> list[Prize]:
        """Every enemy unit."""
        is_ours = self.who.taken_by(battle) == player
        return [Prize(1, unit=unit.id) for unit in army(battle, self.who.opposite.player(battle))] if is_ours else []

    def stakes(self, battle: Battle40k, player: int) -> list[Stake]:
        """Each pays for itself."""
        return stakes_in(self.prizes(battle, player))
