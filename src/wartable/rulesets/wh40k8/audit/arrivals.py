"""Getting into and out of transports, and arriving as reinforcements."""

from collections.abc import Iterator

from wartable.engine import events
from wartable.engine.answers import Fault
from wartable.engine.audit.shapes import exceeds
from wartable.engine.audit.witness import Check
from wartable.rulesets.wh40k8.audit.witness import Witness40k
from wartable.rulesets.wh40k8.movement.terms import Going
from wartable.table.measure import Position

EMBARK, DESTROYED_TRANSPORT = "Embark", "Destroyed Transport"
RESERVES = "Tactical Reserves"
_REACH = 3
_ROUNDS_OF_ARRIVAL = 2, 3


class Arrivals(Check[Witness40k]):
    """Passengers get in and out within 3", and not both in a turn. In matched play reserves come in rounds 2 and 3."""

    def __init__(self, witness: Witness40k) -> None:
        super().__init__(witness)
        self._transferred: dict[int, tuple[int, int]] = {}
        """The round and the player of the turn in which each unit last got in or out."""
        self._fielded: set[int] = set()

    def faults(self, event: events.Event) -> Iterator[Fault]:
        """Judge a unit's leaving the table or coming onto it."""
        seen = self.witness
        match event:
            case events.Withdrawn(rule="Embark", model=int(transport)) if seen.round:
                yield from self._transfer(event.unit, transport, seen.positions, EMBARK)
            case events.Deployed() if (transport_left := seen.inside.get(event.unit)) is not None:
                yield from self._transfer(event.unit, transport_left, seen.after(event), event.rule)
            case events.Deployed() if seen.matched_play and seen.round and event.unit not in self._fielded:
                is_exempt = seen.unit_may(event.unit, Going.IGNORE_TACTICAL_RESERVES)
                if seen.round not in _ROUNDS_OF_ARRIVAL and not is_exempt:
                    yield Fault(RESERVES, f"{seen.name(event.unit)} arrives in battle round {seen.round}")
        if isinstance(event, events.Deployed):
            self._fielded.add(event.unit)

    def _transfer(self, unit: int, transport: int, at: dict[int, Position], rule: str) -> Iterator[Fault]:
        seen, turn = self.witness, (self.witness.round, self.witness.player)
        models = [model for model in seen.living[unit] if model in at]
        if transport not in at or any(exceeds(seen.distance([model], [transport], at), _REACH) for model in models):
            yield Fault(rule, f'{seen.name(unit)} is not all within 3" of its transport')
        if rule != DESTROYED_TRANSPORT and self._transferred.get(unit) == turn:
            yield Fault(rule, f"{seen.name(unit)} both embarks and disembarks in one turn")
        self._transferred[unit] = turn
