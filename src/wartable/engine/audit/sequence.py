"""The order of play, in any ruleset."""

from abc import abstractmethod
from collections.abc import Iterator, Sequence
from itertools import product
from typing import ClassVar, TypeVar

from wartable.engine import events
from wartable.engine.answers import Fault
from wartable.engine.audit.witness import Check, Witness

_W = TypeVar("_W", bound=Witness, covariant=True)


class OrderOfPlay(Check[_W]):
    """The players alternate through their phases, and each phase ends once. A ruleset says for how many rounds."""

    rule: ClassVar[str]
    round_name: ClassVar[str]
    phases: Sequence[str]

    def __init__(self, witness: _W, most_rounds: int) -> None:
        super().__init__(witness)
        self._most_rounds = most_rounds
        self._to_come: list[tuple[int, int, str]] | None = None
        """The round, the player and the name of each phase that may yet be played; None until the first has begun."""
        self._is_open = False

    def faults(self, event: events.Event) -> Iterator[Fault]:
        """Judge the start or the end of a phase, a round or the battle."""
        seen = self.witness
        if isinstance(event, events.PhaseBegan | events.PhaseEnded | events.RoundBegan | events.Ended):
            if self._is_open != isinstance(event, events.PhaseEnded):
                yield Fault(self.rule, f"the {seen.phase} phase does not end once")
            self._is_open = isinstance(event, events.PhaseBegan)
        match event:
            case events.PhaseBegan() if event.round or seen.phase:
                yield from self._phase(event)
            case events.RoundBegan() if event.round != seen.round + 1 or not self._goes_on():
                yield Fault(self.rule, f"{self.round_name} {event.round} is not due")
            case events.Ended() if not self._may_end(event):
                yield Fault(self.rule, "the battle ends before its time")

    @abstractmethod
    def _goes_on(self) -> bool:
        """Whether another round follows this one."""

    def _may_end(self, event: events.Ended) -> bool:  # noqa: ARG002
        return not (self._is_mid_round() or self._goes_on())

    def _is_mid_round(self) -> bool:
        return self._to_come is None or any(number <= self.witness.round for number, *_ in self._to_come)

    def _phase(self, event: events.PhaseBegan) -> Iterator[Fault]:
        if self._to_come is None:
            order = sorted(self.witness.players, key=lambda player: player != event.player)
            self._to_come = list(product(range(1, self._most_rounds + 1), order, self.phases))
        began = event.round, event.player, event.phase
        if self._to_come[:1] != [began] or event.round != self.witness.round:
            yield Fault(self.rule, f"the {event.phase} phase of player {event.player} is out of turn")
        if began in self._to_come:
            del self._to_come[: self._to_come.index(began) + 1]
