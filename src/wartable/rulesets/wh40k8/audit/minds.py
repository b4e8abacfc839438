"""Psychic powers and Morale tests."""

from collections import Counter
from collections.abc import Iterator

from wartable.engine import events
from wartable.engine.answers import Fault
from wartable.engine.audit.witness import Check
from wartable.engine.interventions import UMPIRE
from wartable.rulesets.wh40k8.audit.witness import Witness40k
from wartable.rulesets.wh40k8.missions.battlezones.psychic_maelstrom import TIMESLIP
from wartable.rulesets.wh40k8.terms import Phase

PSYCHIC, MORALE, FLEEING = "Psychic Test", "Morale Test", "Fleeing"


class Powers(Check[Witness40k]):
    """A power takes effect in its player's Psychic phase: once for each psyker, and in matched play once in all."""

    def __init__(self, witness: Witness40k) -> None:
        super().__init__(witness)
        self._attempted: set[tuple[int | None, str]] = set()
        self._slipped: int | None = None
        """The psyker whose next attempt may be a repeat."""
        self._repeating: int | None = None

    def faults(self, event: events.Event) -> Iterator[Fault]:
        """Judge a power that is aimed at a unit."""
        seen = self.witness
        if isinstance(event, events.PhaseBegan):
            self._attempted = set()
        elif isinstance(event, events.Noted) and event.rule == TIMESLIP:
            self._slipped = event.unit
        elif isinstance(event, events.Rolled) and event.rule == PSYCHIC:
            self._repeating, self._slipped = self._slipped, None
        elif isinstance(event, events.Declared) and event.action == "psychic power":
            attempt = None if seen.matched_play and event.rule != "Smite" else event.unit, event.rule
            if seen.phase != Phase.PSYCHIC or seen.owner(event.unit) != seen.player or not seen.standing(event.unit):
                yield Fault(PSYCHIC, f"{seen.name(event.unit)} attempts {event.rule} out of its turn")
            if attempt in self._attempted and event.unit != self._repeating:
                yield Fault(PSYCHIC, f"{event.rule} has already been attempted")
            self._attempted.add(attempt)


class Morale(Check[Witness40k]):
    """Every unit on the table that has had models slain tests once, and no more flee than it failed by."""

    def __init__(self, witness: Witness40k) -> None:
        super().__init__(witness)
        self._slain = Counter[int]()
        self._to_flee: dict[int, int] = {}

    def faults(self, event: events.Event) -> Iterator[Fault]:
        """Judge a test, a model that flees, or the end of the Morale phase."""
        seen = self.witness
        match event:
            case events.PhaseBegan(phase=Phase.MOVEMENT):
                self._slain, self._to_flee = Counter(), {}
            case events.Slain(model=model) if event.rule == FLEEING:
                unit = seen.unit_of(model)
                self._to_flee[unit] = self._to_flee.get(unit, 0) - 1
                if self._to_flee[unit] < 0:
                    yield Fault(MORALE, f"{seen.label(model)} flees without cause")
            case events.Slain(model=model) if seen.phase != Phase.MORALE:
                self._slain[seen.unit_of(model)] += 1
            case events.Restored(unit=unit) if event.rule == UMPIRE:
                self._slain -= Counter([unit])
            case events.Returned(unit=unit):
                del self._slain[unit]
            case events.Tested(unit=unit) if event.rule == MORALE:
                yield from self._test(event)
            case events.PhaseEnded() if seen.phase == Phase.MORALE:
                for unit in sorted(filter(seen.standing, self._slain)):
                    yield Fault(MORALE, f"{seen.name(unit)} has had models slain, and takes no test")

    def _test(self, test: events.Tested) -> Iterator[Fault]:
        seen = self.witness
        if seen.phase != Phase.MORALE:
            yield Fault(MORALE, f"{seen.name(test.unit)} tests in the {seen.phase} phase")
        del self._slain[test.unit]
        self._to_flee[test.unit] = 0 if test.passed else sum(test.faces) - (test.against or 0)
