"""The Sinkhole, and the Inductii who must begin in Reserve."""

from collections.abc import Iterator

import shapely

from wartable.engine import events
from wartable.engine.answers import Fault
from wartable.engine.audit.shapes import SLACK
from wartable.engine.audit.witness import Check
from wartable.rulesets.hh2.audit import names
from wartable.rulesets.hh2.audit.arrivals import overreach
from wartable.rulesets.hh2.audit.corridors import is_in_corridors
from wartable.rulesets.hh2.audit.witness import HeresyWitness
from wartable.rulesets.hh2.seats import has_inductii
from wartable.rulesets.hh2.terms import Phase
from wartable.rulesets.hh2.vehicles.terms import BULK

INDUCTII_RESERVES = "Inductii Reserves"
_SINKHOLE_RADIUS = 1.5


class Sinkholes(Check[HeresyWitness]):
    """Each is placed before deployment, clear of terrain, and serves one unit of Infantry in a Game Turn."""

    def __init__(self, witness: HeresyWitness) -> None:
        super().__init__(witness)
        self._unplaced = _seats_with(witness, "underworld-nexus")
        self._placed: list[tuple[int, shapely.Polygon]] = []
        self._unused: list[tuple[int, shapely.Polygon]] = []

    def faults(self, event: events.Event) -> Iterator[Fault]:
        """Judge a Sinkhole's placing, or its use."""
        match event:
            case events.RoundBegan():
                self._unused = self._placed.copy()
            case events.TokenPlaced(rule=names.NEXUS):
                yield from self._opened(event)
            case events.Deployed(rule=names.NEXUS):
                if bar := self._bar(event):
                    yield Fault(event.rule, f"{self.witness.name(event.unit)} may not use a Sinkhole: {bar}")

    def _opened(self, event: events.TokenPlaced) -> Iterator[Fault]:
        seen, hole = self.witness, shapely.Point(event.token.point).buffer(_SINKHOLE_RADIUS)
        seat = next((seat for seat in self._unplaced if seen.setup.seats[seat].player == event.player), None)
        if seat is None or seen.round or seen.units_on_table():
            yield Fault(event.rule, "no Sinkhole is due to be placed")
            return
        self._unplaced.remove(seat)
        self._placed.append((seen.setup.seats[seat].player, hole))
        if any(outline.intersects(hole.buffer(-2 * SLACK)) for _, outline in seen.scenery.outlines):
            yield Fault(event.rule, "the Sinkhole is over terrain")

    def _bar(self, event: events.Deployed) -> str:
        seen = self.witness
        for model in seen.kinds(event.unit):
            if seen.profiles[model].unit_type != "Infantry" or seen.least(model, BULK, 1) > 1:
                return f"{seen.label(model)} is Bulky, or is not Infantry"
        for player, hole in self._unused:
            if player == seen.owner(event.unit) and not overreach(seen, event, hole):
                self._unused.remove((player, hole))
                return ""
        return "none of its own that is unused in this Game Turn is within its move"


class ReservedInductii(Check[HeresyWitness]):
    """Under that Stratagem no Inductii are deployed, on foot or aboard anything."""

    def __init__(self, witness: HeresyWitness) -> None:
        super().__init__(witness)
        seats = [] if is_in_corridors(witness) else _seats_with(witness, "inductii-reserves")
        self._units = {
            unit
            for unit, (player, sheet) in enumerate(witness.sheets)
            if (witness.setup.seat_of(unit) if witness.setup.commands else player) in seats and has_inductii(sheet)
        }

    def faults(self, event: events.Event) -> Iterator[Fault]:
        """Judge the table as the deployment ends."""
        seen = self.witness
        if isinstance(event, events.PhaseEnded) and seen.phase == Phase.DEPLOYMENT:
            for unit in sorted(self._units.intersection(seen.units_present())):
                yield Fault(INDUCTII_RESERVES, f"{seen.name(unit)} must begin in Reserve")


def _seats_with(seen: HeresyWitness, rule: str) -> list[int]:
    return [each.seat for each in seen.setup.campaign_rules if each.id == rule and each.seat is not None]
