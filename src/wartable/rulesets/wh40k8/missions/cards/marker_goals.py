"""Goals that are met by controlling objective markers."""

import math
from abc import abstractmethod
from dataclasses import dataclass

from wartable.dice import D3, Dice
from wartable.effects.attack import ONE
from wartable.engine.missions.mission import Prize
from wartable.engine.missions.stakes import Contest, Holding, Stake
from wartable.engine.state import Marker
from wartable.rulesets.wh40k8.missions.cards.goal import Claimant, Goal
from wartable.rulesets.wh40k8.missions.cards.guesses import chance_to_control
from wartable.rulesets.wh40k8.missions.control import CONTROL_REACH

_TWO = Dice(plus=2)
_HOLDING_ON = 0.7
"""The chance of still having a marker after the enemy's turn."""
_WORTH_TRYING = 0.03


def prize_on(claimant: Claimant, marker: Marker, points: float) -> Prize:
    """So many points for controlling a marker."""
    return Prize(points, marker.point, CONTROL_REACH, contest=Contest.AS_MANY, only=claimant.only)


class _OneMarker(Goal):
    """A goal that is about one marker."""

    @abstractmethod
    def _index(self, claimant: Claimant) -> int: ...

    def _marker(self, claimant: Claimant) -> Marker:
        return claimant.battle.state.markers[self._index(claimant)]

    def markers(self, claimant: Claimant) -> list[Marker]:
        return [self._marker(claimant)]

    def chance(self, claimant: Claimant) -> float:
        return chance_to_control(claimant, self._marker(claimant))


@dataclass(frozen=True)
class Secure(_OneMarker):
    """Control a marker at the end of one's own turn."""

    marker: int

    def told(self, claimant: Claimant) -> str:
        return f"1 VP: hold Objective {self.marker + 1} as your turn ends."

    def reward(self, claimant: Claimant) -> Dice | None:
        return ONE if claimant.is_own_turn and claimant.controls(self._marker(claimant)) else None

    def prizes(self, claimant: Claimant) -> list[Prize]:
        return [prize_on(claimant, self._marker(claimant), 1)]

    def _index(self, claimant: Claimant) -> int:
        return self.marker


@dataclass(frozen=True)
class Defend(_OneMarker):
    """Control a marker at the end of two turns running, both since the card was generated."""

    marker: int

    def told(self, claimant: Claimant) -> str:
        progress = " One turn is done." if self._is_half_done(claimant) else ""
        return f"2 VP: hold Objective {self.marker + 1} as two turns in a row end.{progress}"

    def reward(self, claimant: Claimant) -> Dice | None:
        return _TWO if self._is_half_done(claimant) and claimant.controls(self._marker(claimant)) else None

    def prizes(self, claimant: Claimant) -> list[Prize]:
        return [prize_on(claimant, self._marker(claimant), _TWO.mean * _HOLDING_ON)]

    def _index(self, claimant: Claimant) -> int:
        return self.marker

    def _is_half_done(self, claimant: Claimant) -> bool:
        return claimant.since < claimant.battle.state.turn and claimant.controlled(self._marker(claimant))


class MissionCritical(_OneMarker):
    """Control a marker that is rolled for, and better still take it from the enemy."""

    def told(self, claimant: Claimant) -> str:
        return f"{Secure(claimant.named_marker).told(claimant)} D3 if the enemy began the turn with it."

    def reward(self, claimant: Claimant) -> Dice | None:
        return self._points(claimant) if Secure(claimant.named_marker).reward(claimant) else None

    def prizes(self, claimant: Claimant) -> list[Prize]:
        return [prize_on(claimant, self._marker(claimant), self._points(claimant).mean)]

    def _index(self, claimant: Claimant) -> int:
        return claimant.named_marker

    def _points(self, claimant: Claimant) -> Dice:
        battle, marker = claimant.battle, self._marker(claimant)
        was_theirs = any(Claimant(battle, enemy).controlled(marker) for enemy in battle.opponents(claimant.player))
        return D3 if was_theirs else ONE


@dataclass(frozen=True)
class HoldSeveral(Goal):
    """Control so many markers at the end of one's own turn."""

    count: int
    points: Dice

    def told(self, claimant: Claimant) -> str:
        which = "all" if self.count == len(claimant.battle.state.markers) else "any"
        return f"{self.points} VP: hold {which} {self.count} Objectives as your turn ends."

    def reward(self, claimant: Claimant) -> Dice | None:
        held = sum(map(claimant.controls, claimant.battle.state.markers))
        return self.points if claimant.is_own_turn and held >= self.count else None

    def markers(self, claimant: Claimant) -> list[Marker]:
        return claimant.battle.state.markers

    def chance(self, claimant: Claimant) -> float:
        return math.prod(self._easiest(claimant).values()) * (len(claimant.units) >= self.count)

    def prizes(self, claimant: Claimant) -> list[Prize]:
        """The markers that are easiest to hold share its points, unless it is hopeless."""
        easiest = self._easiest(claimant)
        is_possible = len(claimant.units) >= self.count and math.prod(easiest.values()) > _WORTH_TRYING
        return [prize_on(claimant, marker, self.points.mean / self.count) for marker in easiest if is_possible]

    def stakes(self, claimant: Claimant) -> list[Stake]:
        """It pays for enough of them, and nothing for fewer."""
        places = tuple(marker.point for marker in claimant.battle.state.markers)
        holding = Holding(places, CONTROL_REACH, lambda held, _: self.points.mean * (held >= self.count))
        return [holding._replace(contest=Contest.AS_MANY, pays_once=True, only=claimant.only)]

    def _easiest(self, claimant: Claimant) -> dict[Marker, float]:
        chances = {marker: chance_to_control(claimant, marker) for marker in claimant.battle.state.markers}
        return dict(sorted(chances.items(), key=lambda entry: -entry[1])[: self.count])
