"""Set-up markers, and the units that take their places."""

import math
from collections import Counter
from collections.abc import Iterator

import shapely

from wartable.engine import events
from wartable.engine.answers import Fault
from wartable.engine.audit.shapes import SLACK, area
from wartable.engine.audit.witness import Check
from wartable.rulesets.wh40k8.audit.witness import Witness40k
from wartable.rulesets.wh40k8.missions.narrative.revealing import DISPLACED
from wartable.rulesets.wh40k8.missions.narrative.set_up_markers import RULE
from wartable.table.measure import Point


class Concealment(Check[Witness40k]):
    """Markers go down first, shared among their zones. Each is revealed last, as a unit on it or a decoy paid for."""

    def __init__(self, witness: Witness40k) -> None:
        super().__init__(witness)
        self._owner: int | None = None
        self._placed: list[Point] = []
        self._vacated: Point | None = None
        self._displaced: int | None = None
        self._paid = Counter[str]()
        self._decoys = self._revealed = 0

    def faults(self, event: events.Event) -> Iterator[Fault]:
        """Judge a marker, a revelation, a deployment, or the end of the set-up."""
        seen = self.witness
        match event:
            case _ if seen.round:
                return
            case events.Spent():
                self._paid[event.rule] += 1
            case events.TokenPlaced(player=int(owner)) if event.rule == RULE:
                self._owner = owner
                self._placed.append(event.token.point)
                if seen.positions:
                    yield Fault(RULE, f"{event.name} is placed after a unit")
            case events.TokenRemoved() if event.rule == RULE and event.name in seen.tokens:
                self._revealed += 1
                self._decoys += "decoy" in event.fate.split()
                self._vacated = seen.tokens[event.name].point
            case events.Noted() if event.text == DISPLACED:
                self._displaced = event.unit
            case events.Deployed():
                yield from self._deployment(event)
            case events.PhaseEnded() if self._owner is not None:
                yield from self._reckoning(self._owner)

    def _deployment(self, event: events.Deployed) -> Iterator[Fault]:
        seen, point = self.witness, self._vacated
        if seen.owner(event.unit) != self._owner:
            if self._revealed > self._paid["Spies"]:
                yield Fault(RULE, f"{seen.name(event.unit)} is deployed after the markers are revealed")
            return
        self._vacated = None
        is_on_it = point and any(math.dist(point, path[-1].point) <= SLACK for _, path in event.steps)
        if not (is_on_it or (point and self._displaced == event.unit)):
            yield Fault(RULE, f"{seen.name(event.unit)} is not set up on a marker")

    def _reckoning(self, owner: int) -> Iterator[Fault]:
        grounds = [area(zone.outline) for zone in self.witness.zones_of(owner)]
        homes = Counter(
            next((at for at, ground in enumerate(grounds) if shapely.intersects_xy(ground, *point)), None)
            for point in self._placed
        )
        if None in homes or max(homes.values()) > math.ceil(len(self._placed) / len(grounds)):
            yield Fault(RULE, "the markers are not shared evenly among their player's zones")
        if self._revealed < len(self._placed):
            yield Fault(RULE, "a marker is never revealed")
        if self._decoys != 2 * self._paid["Decoys"]:
            yield Fault("Decoys", f"there are {self._decoys} decoys, and {2 * self._paid['Decoys']} were paid for")
