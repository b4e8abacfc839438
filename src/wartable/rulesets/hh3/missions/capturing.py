"""The Primary Objective of every mission: controlling Objective markers."""

from dataclasses import dataclass
from functools import partial
from itertools import pairwise

from wartable.engine.decisions import Procedure
from wartable.engine.events import Noted
from wartable.engine.missions.markers import remove_marker
from wartable.engine.missions.mission import Prize, Scoring
from wartable.engine.missions.stakes import Contest, Holding, Stake
from wartable.engine.state import Marker
from wartable.rulesets.hh3.battle import Battle3e
from wartable.rulesets.hh3.missions.control import CONTROL_REACH, Claimant, is_of_a_sort_to_hold, judge_control
from wartable.rulesets.hh3.missions.sides import is_defender
from wartable.rulesets.hh3.missions.terms import Worth
from wartable.rulesets.hh3.missions.worth import VALUE, doubling, for_holding, score_at, value_of

WINDOW = "Window of Opportunity"
_FOR_DENYING = 0.5
"""The share of a marker's value that it is worth to a player who can only keep it from the enemy."""


@dataclass(frozen=True)
class CaptureMarkers(Scoring[Battle3e]):
    """In each of their Victory sub-phases, a player scores the markers that they control. A Defender does not."""

    dwindles: bool = False
    """Whether a marker is worth 1 less each time that it is scored, until it is gone."""
    name = "Capture Objective Markers"

    def after_turn(self, battle: Battle3e) -> Procedure[None]:
        """Of several units that could control a marker, the one that scores most does."""
        held = yield from judge_control(battle)
        for units in [] if is_defender(battle, battle.state.active) else held:
            best = max(units, key=partial(_points, battle))
            if rules := _rules_that_change_it(battle, best):
                text = f"makes Objective {best.marker.id + 1} worth {_points(battle, best)} VP to its player"
                battle.tell(Noted(text, best.unit.id, rule=rules))
            score_at(battle, best.marker.id, best.unit, _points(battle, best), rule=self.name)
            if self.dwindles:
                _dwindle(battle, best.marker)

    def prizes(self, battle: Battle3e, player: int) -> list[Prize]:
        """Each marker's value."""
        share = _FOR_DENYING if is_defender(battle, player) else doubling(battle, player)
        return [
            Prize(share * value_of(battle, marker), marker.point, CONTROL_REACH, contest=Contest.AS_MANY)
            for marker in battle.state.markers
        ]

    def stakes(self, battle: Battle3e, player: int) -> list[Stake]:
        """Each marker pays in every turn: the least that any unit scores for it, and more for only some."""
        units = [unit for unit in battle.units if unit.player == player and unit.models]
        holders = [unit for unit in units if is_of_a_sort_to_hold(battle, unit) and not is_defender(battle, player)]
        stakes: list[Stake] = []
        for value in sorted({value_of(battle, marker) for marker in battle.state.markers}):
            places = tuple(marker.point for marker in battle.state.markers if value_of(battle, marker) == value)
            scores = {unit.id: doubling(battle, player) * for_holding(battle, unit, value) for unit in holders}
            lasts = 1 - 1 / value if self.dwindles and value > 1 else 1.0
            for less, more in pairwise(sorted({0, *scores.values()})):
                only = tuple(unit for unit, points in scores.items() if points >= more) if less else None
                pays, is_last = partial(_pay, more - less, lasts, battle.state.round), self.dwindles and value == 1
                stakes.append(
                    Holding(places, CONTROL_REACH, pays, contest=Contest.STRONGEST, pays_once=is_last, only=only)
                )
        return stakes


def _pay(points: int, lasts: float, now: int, held: int, battle_turn: int) -> float:
    """`lasts` is the share of its worth that a marker is guessed to keep from one Battle Turn to the next."""
    return points * held * lasts ** (battle_turn - max(1, now))


def _points(battle: Battle3e, claim: Claimant) -> int:
    return for_holding(battle, claim.unit, value_of(battle, claim.marker))


def _rules_that_change_it(battle: Battle3e, claim: Claimant) -> str:
    """Empty if a unit scores just what its marker is worth."""
    if _points(battle, claim) == value_of(battle, claim.marker):
        return ""
    asked = Worth.FOR_HOLDING, Worth.MOST_FOR_HOLDING, Worth.FOR_CLEARING
    effects = (each for model in battle.kinds(claim.unit) for what in asked for each in battle.in_force(model, what))
    return ", ".join(dict.fromkeys(each.written for each in effects))


def _dwindle(battle: Battle3e, marker: Marker) -> None:
    battle.tally(battle.state, VALUE.about(marker.id), -1)
    if left := value_of(battle, marker):
        battle.tell(Noted(f"leaves Objective {marker.id + 1} worth {left}", player=battle.state.active, rule=WINDOW))
    else:
        remove_marker(battle, marker, rule=WINDOW)
