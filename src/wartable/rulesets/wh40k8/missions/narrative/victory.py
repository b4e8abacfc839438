"""Victory by a condition, and not on points."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import ClassVar

from wartable.engine.decisions import Procedure
from wartable.engine.missions.mission import Scoring, score_battle, stakes_in
from wartable.engine.missions.stakes import Stake
from wartable.engine.turns import end_battle, end_phase
from wartable.rulesets.wh40k8.battle import Battle40k
from wartable.rulesets.wh40k8.missions.mission_rule import MissionRule
from wartable.rulesets.wh40k8.missions.presence import army
from wartable.rulesets.wh40k8.missions.sides import Side
from wartable.rulesets.wh40k8.missions.victory import DRAW, MAJOR


def declare(battle: Battle40k, winner: Side | None, *, rule: str, verdict: str = MAJOR) -> None:
    """End the battle now, with any phase that is in progress, in favour of one side or as a draw."""
    if battle.state.phase:
        end_phase(battle)
    end_battle(battle, (winner.player(battle),) if winner else (), verdict if winner else DRAW, rule=rule)


class VictoryCondition(Scoring[Battle40k], ABC):
    """The last of a mission's scoring parts. Its `prizes` tell bots how the condition is met."""

    rule: ClassVar[str]

    @abstractmethod
    def winner(self, battle: Battle40k) -> Side | None:
        """Who has a major victory as things stand; None for a draw."""

    def after_battle(self, battle: Battle40k) -> None:
        """End the battle."""
        declare(battle, self.winner(battle), rule=self.rule)

    def stakes(self, battle: Battle40k, player: int) -> list[Stake]:
        """Each prize pays for itself."""
        return stakes_in(self.prizes(battle, player))


@dataclass(frozen=True)
class EndsWithout(MissionRule):
    """The battle is scored as soon as one side has nothing left, since nothing could then change its result."""

    who: Side

    def after_phase(self, battle: Battle40k, phase: str) -> Procedure[None]:  # noqa: ARG002
        """End the battle, if that side is gone."""
        if not army(battle, self.who.player(battle)):
            yield from score_battle(battle)
