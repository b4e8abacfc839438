"""What a Zone Mortalis mission adds to the others of this edition: the terms on which each side is reinforced."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from wartable.armies.army import Army
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.missions.mission import HeresyMission
from wartable.rulesets.hh2.missions.sides import Side, side_of


class Force(NamedTuple):
    """One side's Reinforcement Points, and its column of the Counter Assault table. None is 'Unavailable'."""

    flank: int | None
    opposing: int | None
    points: int = 6
    by_marked_points: bool = False
    """Whether it comes on only by numbered Access Points, which earn it points that it must spend at once."""


@dataclass(frozen=True, kw_only=True)
class MortalisMission(HeresyMission):
    """A mission in a Zone Mortalis."""

    attacker: Force
    defender: Force
    is_rolled_for: bool = True
    """Whether it is on the table of Zone Mortalis Missions."""

    def is_usual_for(self, armies: Sequence[Army]) -> bool:
        """The others are played only when they are asked for."""
        return self.is_rolled_for and super().is_usual_for(armies)


def force_of(battle: HeresyBattle, player: int) -> Force:
    """The terms on which a player is reinforced."""
    assert isinstance(battle.mission, MortalisMission)
    return battle.mission.attacker if side_of(battle, player) is Side.ATTACKER else battle.mission.defender
