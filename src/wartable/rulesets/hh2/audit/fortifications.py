"""The terrain that Fortifications bring, and their changing hands."""

from collections.abc import Iterator

from wartable.engine import events
from wartable.engine.answers import Fault
from wartable.engine.audit.witness import Check
from wartable.rulesets.hh2.audit import names
from wartable.rulesets.hh2.audit.witness import HeresyWitness
from wartable.rulesets.hh2.terms import Phase


class Fortifications(Check[HeresyWitness]):
    """Only a Fortification is Claimed, and its works are raised before the battle."""

    def faults(self, event: events.Event) -> Iterator[Fault]:
        """Judge a claim, or the raising of battlements or a Defence Line."""
        seen = self.witness
        match event:
            case events.Noted(rule=names.CLAIMING, unit=int(unit)) if not seen.is_fortification(unit):
                yield Fault(event.rule, f"{seen.name(unit)} is not a Fortification, and cannot change sides")
            case events.TerrainAdded() if event.rule in names.WORKS:
                if seen.phase != Phase.DEPLOYMENT or not any(map(seen.is_fortification, range(len(seen.living)))):
                    yield Fault(event.rule, "no Fortification is being deployed")
