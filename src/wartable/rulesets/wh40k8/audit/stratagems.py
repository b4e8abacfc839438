"""Stratagems are paid for."""

from collections.abc import Iterator

from wartable.engine import events
from wartable.engine.answers import Fault
from wartable.engine.audit.witness import Check
from wartable.rulesets.wh40k8.audit.witness import Witness40k


class Stratagems(Check[Witness40k]):
    """Nobody spends more than they have, and in matched play nobody uses a Stratagem twice in a phase."""

    def __init__(self, witness: Witness40k) -> None:
        super().__init__(witness)
        self._used: set[tuple[int, str]] | None = None
        """None between phases."""

    def faults(self, event: events.Event) -> Iterator[Fault]:
        """Judge a payment. A free re-roll is no Stratagem."""
        match event:
            case events.PhaseBegan() | events.PhaseEnded():
                self._used = set() if isinstance(event, events.PhaseBegan) and event.round else None
            case events.Spent(player=player):
                if event.left < 0:
                    yield Fault("Command Points", f"player {player} cannot pay for {event.rule}")
                if self.witness.matched_play and self._used is not None and event.currency == "CP":
                    if (player, event.rule) in self._used:
                        yield Fault("Strategic Discipline", f"player {player} uses {event.rule} twice in a phase")
                    self._used.add((player, event.rule))
