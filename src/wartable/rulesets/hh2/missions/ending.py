"""When a battle ends, and who has won it."""

from collections.abc import Callable
from dataclasses import dataclass

from wartable.dice import D6
from wartable.engine import turns
from wartable.engine.decisions import Procedure
from wartable.engine.events import Noted
from wartable.engine.rolling import roll
from wartable.rulesets.hh2.battle import HeresyBattle

GAME_LENGTH = "Game Length"


def _goes_first(battle: HeresyBattle) -> int:
    return battle.state.order[0]


@dataclass(frozen=True)
class GameLength:
    """The Game Turns that may follow those of the mission that are certain."""

    rolls: tuple[range, ...] = ()
    """For each, the results of a D6 on which it is played."""
    rolled_by: Callable[[HeresyBattle], int] = _goes_first

    def goes_on(self, battle: HeresyBattle) -> Procedure[bool]:
        """Whether another Game Turn follows this one."""
        if battle.state.round < battle.mission.rounds:
            return True
        if not (needed := self._needed(battle)):
            return False
        is_played = (yield from roll(battle, self.rolled_by(battle), D6, "game length", rule=GAME_LENGTH)) in needed
        text = f"the battle {'goes on' if is_played else 'ends'}: another turn needs {needed[0]} to {needed[-1]}"
        battle.tell(Noted(text, rule=GAME_LENGTH))
        return is_played

    def overtime(self, battle: HeresyBattle) -> float:
        """The chance of the next roll."""
        return len(self._needed(battle)) / D6.sides

    def _needed(self, battle: HeresyBattle) -> range:
        return next(iter(self.rolls[max(0, battle.state.round - battle.mission.rounds) :]), range(0))


def most_victory_points(battle: HeresyBattle) -> None:
    """The side with more Victory points wins, and crushes one that has no more than half as many."""
    scores = turns.team_scores(battle)
    winners = tuple(player for player, points in enumerate(scores) if points == max(scores))
    if any(battle.are_enemies(winners[0], other) for other in winners):
        turns.end_battle(battle, (), "tactical draw", rule="Victory Points")
        return
    runner_up = max(scores[other] for other in battle.opponents(winners[0]))
    turns.end_battle(
        battle, winners, "crushing victory" if max(scores) >= 2 * runner_up else "victory", rule="Victory Points"
    )
