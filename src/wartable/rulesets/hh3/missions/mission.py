"""A mission of this edition, and the points of the turn at which it has a say."""

from dataclasses import dataclass

from wartable.engine import turns
from wartable.engine.decisions import Procedure
from wartable.engine.missions.mission import Mission, score_battle
from wartable.rulesets.hh3.battle import Battle3e

BATTLE_TURNS = 4


@dataclass(frozen=True)
class Mission3e(Mission[Battle3e]):
    """A mission with special rules."""

    def before_round(self, battle: Battle3e) -> Procedure[None]:  # noqa: ARG002
        """What happens as a Battle Turn begins."""
        yield from ()

    def before_turn(self, battle: Battle3e) -> Procedure[None]:  # noqa: ARG002
        """What happens in the Start phase."""
        yield from ()

    def after_turn(self, battle: Battle3e) -> Procedure[None]:  # noqa: ARG002
        """What happens among the effects of the End phase."""
        yield from ()

    def after_round(self, battle: Battle3e) -> Procedure[None]:
        """End the battle, if that was its last Battle Turn."""
        if battle.state.round >= self.rounds:
            yield from score_battle(battle)
            decide_victor(battle, rule="Decide Victor")


def mission_of(battle: Battle3e) -> Mission3e:
    """A battle's mission."""
    assert isinstance(battle.mission, Mission3e)
    return battle.mission


def decide_victor(battle: Battle3e, *, rule: str) -> None:
    """End the battle. The player with most Victory Points wins."""
    scores = turns.team_scores(battle)
    winners = tuple(player for player, vp in enumerate(scores) if vp == max(scores) > min(scores))
    turns.end_battle(battle, winners, "victory" if winners else "draw", rule=rule)
