"""What a bot is, and playing a battle out between bots."""

from collections.abc import Sequence
from typing import Any, Protocol

from wartable.engine.answers import Answer
from wartable.engine.decisions import Decision
from wartable.engine.game import Game
from wartable.engine.state import Outcome
from wartable.engine.views import View


class Bot(Protocol):
    """A player. Its answer depends only on its seed and on what it is shown, so it can take over a game anywhere."""

    def decide(self, view: View, decision: Decision[Any]) -> Answer:
        """A legal answer to a Decision."""


def play_out(game: Game, bots: Sequence[Bot]) -> Outcome:
    """Let one bot for each seat answer until the battle is over."""
    while decision := game.decision:
        game.answer(bots[decision.seat].decide(game.view(decision.player), decision))
    assert game.outcome is not None, "a battle that asks nothing more has ended"
    return game.outcome
