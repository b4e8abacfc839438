"""What a Zone Mortalis mission adds to the others of this edition: the terms on which each side is reinforced."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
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


class Favour(Enum):
    """A way in which one player's terms can be bettered."""

    INCOME = auto()
    """So many more points at the end of each Game Turn."""
    FLANK_DISCOUNT = auto()
    """So many points off a Counter Assault by a Flank edge."""
    FIRST_STRIKE = auto()
    """So much added to the roll."""
    BLOCK_OVERRIDES = auto()
    """The player may have an enemy's successful System Override re-rolled."""
    COMMITMENT = auto()
    """So many points to start with, and the player deploys for as long as they can pay."""


class Boon(NamedTuple):
    """A favour that a rule does a player."""

    player: int
    favour: Favour
    amount: int
    rule: str


@dataclass(frozen=True, kw_only=True)
class MortalisMission(HeresyMission):
    """A mission in a Zone Mortalis."""

    attacker: Force
    defender: Force
    is_rolled_for: bool = True
    """Whether it is on the table of Zone Mortalis Missions."""
    team_games: bool = False
    boons: tuple[Boon, ...] = ()

    def is_usual_for(self, armies: Sequence[Army]) -> bool:
        """The others are played only when they are asked for."""
        return self.is_rolled_for and super().is_usual_for(armies)


def boon_of(battle: HeresyBattle, player: int, favour: Favour) -> Boon:
    """A player's boon of some kind. If they have none, its amount is 0 and its rule is empty."""
    boons = battle.mission.boons if isinstance(battle.mission, MortalisMission) else ()
    return next((it for it in boons if (it.player, it.favour) == (player, favour)), Boon(player, favour, 0, ""))


def force_of(battle: HeresyBattle, player: int) -> Force:
    """The terms on which a player is reinforced."""
    assert isinstance(battle.mission, MortalisMission)
    return battle.mission.attacker if side_of(battle, player) is Side.ATTACKER else battle.mission.defender
