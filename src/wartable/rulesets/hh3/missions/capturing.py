"""The Primary Objective of every mission: controlling Objective markers."""

from dataclasses import dataclass
from functools import partial

from wartable.engine.decisions import Procedure
from wartable.engine.events import Noted
from wartable.engine.missions.markers import remove_marker
from wartable.engine.missions.mission import Prize, Scoring, stakes_in
from wartable.engine.missions.stakes import Contest, Stake
from wartable.engine.state import Marker
from wartable.rulesets.hh3.battle import Battle3e
from wartable.rulesets.hh3.missions.control import CONTROL_REACH, Claimant, judge_control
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
        """Each marker pays in every turn."""
        return [] if is_defender(battle, player) else stakes_in(self.prizes(battle, player))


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
