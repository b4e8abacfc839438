"""The results of Leadership tests and Characteristic tests follow from their dice."""

from collections.abc import Iterator

from wartable.engine.answers import Fault
from wartable.engine.audit.witness import Check, Witness
from wartable.engine.events import Event, Tested


class Leadership(Check[Witness]):
    """All 1s always pass, and all 6s always fail."""

    def faults(self, event: Event) -> Iterator[Fault]:
        """Judge a test for which dice were thrown."""
        if not (isinstance(event, Tested) and event.faces):
            return
        faces = set(event.faces)
        passes = faces == {1} or (faces != {6} and sum(event.faces) <= (event.against or 0))
        if passes != event.passed:
            result = "passes" if event.passed else "fails"
            name = self.witness.name(event.unit)
            yield Fault(event.rule, f"{name} {result} with {list(event.faces)} against {event.against}")
