"""The order of play."""

from collections.abc import Callable, Iterator, Sequence
from itertools import product

from wartable.engine import events
from wartable.engine.answers import Fault
from wartable.engine.audit.witness import Check, Witness
from wartable.engine.missions.own.reader import MOST_ROUNDS

TURN = "The Turn"
GAME_TURNS = 4
_LONGEST = MOST_ROUNDS + 1
"""A campaign may add a Game Turn to the longest mission."""


class TurnSequence(Check[Witness]):
    """The players alternate through their phases, for so many Game Turns or until one ends with the battle cut short.

    `goes_on` says whether the last of those, or a later one, is followed by another.
    """

    def __init__(
        self,
        witness: Witness,
        phases: Sequence[str],
        is_cut_short: Callable[[], bool],
        goes_on: Callable[[], bool] = lambda: False,
        game_turns: int = GAME_TURNS,
    ) -> None:
        super().__init__(witness)
        self._phases, self._is_cut_short, self._goes_on = phases, is_cut_short, goes_on
        self._to_come: list[tuple[int, int, str]] | None = None
        self._is_open = False
        self._game_turns = game_turns

    def faults(self, event: events.Event) -> Iterator[Fault]:
        """Judge the start or the end of a phase, a Game Turn or the battle."""
        seen = self.witness
        if isinstance(event, events.PhaseBegan | events.PhaseEnded | events.RoundBegan | events.Ended):
            if self._is_open != isinstance(event, events.PhaseEnded):
                yield Fault(TURN, f"the {seen.phase} phase does not end once")
            self._is_open = isinstance(event, events.PhaseBegan)
        match event:
            case events.PhaseBegan() if event.round or seen.phase:
                yield from self._phase(event)
            case events.RoundBegan() if event.round != seen.round + 1 or (seen.round and self._is_last_game_turn()):
                yield Fault(TURN, f"Game Turn {event.round} is not due")
            case events.Ended() if not (self._is_last_game_turn() and self._has_played_its_turns()):
                yield Fault(TURN, "the battle ends before its time")

    def _phase(self, event: events.PhaseBegan) -> Iterator[Fault]:
        if self._to_come is None:
            order = sorted(self.witness.players, key=lambda player: player != event.player)
            self._to_come = list(product(range(1, _LONGEST + 1), order, self._phases))
        began = event.round, event.player, event.phase
        if self._to_come[:1] != [began] or event.round != self.witness.round:
            yield Fault(TURN, f"the {event.phase} phase of player {event.player} is out of turn")
        if began in self._to_come:
            del self._to_come[: self._to_come.index(began) + 1]

    def _is_last_game_turn(self) -> bool:
        return (self.witness.round >= self._game_turns and not self._goes_on()) or self._is_cut_short()

    def _has_played_its_turns(self) -> bool:
        return self._to_come is not None and all(game_turn > self.witness.round for game_turn, *_ in self._to_come)
