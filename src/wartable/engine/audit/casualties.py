"""Wounds and casualties add up."""

from collections.abc import Iterator

from wartable.engine.answers import Fault
from wartable.engine.audit.witness import Check, Witness
from wartable.engine.events import Destroyed, Event, PhaseEnded, Slain, Wounded

RULE = "Casualties"


class Casualties(Check[Witness]):
    """A model is removed in the phase in which it loses its last Wound, and otherwise only with its whole unit."""

    def __init__(self, witness: Witness) -> None:
        super().__init__(witness)
        self._doomed: int | None = None
        """The unit whose destruction is being told."""

    def faults(self, event: Event) -> Iterator[Fault]:
        """Judge a wound, a casualty, or the models left at the end of a phase."""
        seen = self.witness
        yield from self._destruction(event)
        match event:
            case Wounded(model=model) | Slain(model=model) if model not in seen.positions:
                yield Fault(RULE, f"{seen.label(model)} is not on the table")
            case Wounded(model=model, lost=lost, left=left) if min(lost, left) < 0 or lost + left != seen.wounds[model]:
                yield Fault(RULE, f"{seen.label(model)} loses {lost} of {seen.wounds[model]} Wounds and keeps {left}")
            case Slain(model=model) if seen.wounds[model] or len(seen.living[seen.unit_of(model)]) == 1:
                self._doomed = seen.unit_of(model)
            case PhaseEnded():
                for model in (model for model in seen.positions if not seen.wounds[model]):
                    yield Fault(RULE, f"{seen.label(model)} has no Wounds left and is still on the table")

    def _destruction(self, event: Event) -> Iterator[Fault]:
        seen, doomed = self.witness, self._doomed
        if isinstance(event, Slain) and seen.unit_of(event.model) == doomed:
            return
        self._doomed = None
        destroyed = event.unit if isinstance(event, Destroyed) else None
        if doomed is not None and seen.living[doomed]:
            yield Fault(RULE, f"{seen.name(doomed)} loses a model that has Wounds left")
        elif doomed is not None and destroyed != doomed:
            yield Fault(RULE, f"{seen.name(doomed)} has lost its last model and is not destroyed")
        elif destroyed is not None and destroyed != doomed:
            yield Fault(RULE, f"{seen.name(destroyed)} is destroyed without losing its last model")
