"""Objective markers: how many there are, where they may be, and when they move or go."""

from collections.abc import Iterator

import shapely

from wartable.engine import events
from wartable.engine.answers import Fault
from wartable.engine.audit.witness import Check
from wartable.rulesets.hh2.audit.missions import primary_of
from wartable.rulesets.hh2.audit.witness import HeresyWitness
from wartable.table.terrain import Kind

RULE = "Placing Objective Markers"


class Markers(Check[HeresyWitness]):
    """Once the battle has begun, a marker is moved or removed only for having been scored."""

    def __init__(self, witness: HeresyWitness) -> None:
        super().__init__(witness)
        self._primary = primary_of(witness.setup)
        self._to_change: set[int] = set()

    def faults(self, event: events.Event) -> Iterator[Fault]:
        """Judge a change to the markers, and that none is overdue."""
        seen, primary = self.witness, self._primary
        match event:
            case events.Scored() if primary.captures or primary.scatters:
                self._to_change.update(event.markers)
            case events.MarkerPlaced() | events.MarkerRemoved():
                yield from self._change(event)
            case events.RoundBegan(round=1) if len(seen.markers) != primary.markers:
                yield Fault(RULE, f"the mission has {primary.markers} markers, not {len(seen.markers)}")
            case events.PhaseBegan() | events.Ended() if self._to_change:
                self._to_change = set()
                yield Fault(primary.name, "a marker that was scored stays where it is")

    def _change(self, event: events.MarkerPlaced | events.MarkerRemoved) -> Iterator[Fault]:
        seen, name = self.witness, f"Objective {event.marker + 1}"
        is_removal = isinstance(event, events.MarkerRemoved)
        if seen.round and not (event.marker in self._to_change and is_removal == self._primary.captures):
            yield Fault(self._primary.name, f"{name} is {'removed' if is_removal else 'moved'} without cause")
        self._to_change.discard(event.marker)
        if isinstance(event, events.MarkerPlaced):
            spot, table = shapely.Point(event.point), seen.setup.table
            is_blocked = any(piece.contains(spot) for piece in seen.terrain(Kind.IMPASSABLE))
            if is_blocked or not shapely.box(0, 0, table.width, table.depth).covers(spot):
                yield Fault(RULE, f"{name} is off the table or in Impassable Terrain")
