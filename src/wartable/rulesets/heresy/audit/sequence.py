"""The order of play."""

from collections.abc import Callable, Sequence

from wartable.engine.audit.sequence import OrderOfPlay
from wartable.engine.audit.witness import Witness
from wartable.engine.missions.own.reader import MOST_ROUNDS

TURN = "The Turn"
GAME_TURNS = 4
_LONGEST = MOST_ROUNDS + 1
"""A campaign may add a Game Turn to the longest mission."""


class TurnSequence(OrderOfPlay[Witness]):
    """The players alternate through their phases, for so many Game Turns or until one ends with the battle cut short.

    `goes_on` says whether the last of those, or a later one, is followed by another.
    """

    rule = TURN
    round_name = "Game Turn"

    def __init__(
        self,
        witness: Witness,
        phases: Sequence[str],
        is_cut_short: Callable[[], bool],
        goes_on: Callable[[], bool] = lambda: False,
        game_turns: int = GAME_TURNS,
    ) -> None:
        super().__init__(witness, _LONGEST)
        self.phases, self._game_turns = phases, game_turns
        self._is_cut_short, self._has_overtime = is_cut_short, goes_on

    def _goes_on(self) -> bool:
        played = self.witness.round
        return not played or ((played < self._game_turns or self._has_overtime()) and not self._is_cut_short())
