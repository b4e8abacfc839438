"""Who may come on from Reserve, when, and where."""

from collections.abc import Iterator

import shapely
from shapely.geometry.base import BaseGeometry

from wartable.engine import events
from wartable.engine.answers import Fault
from wartable.engine.audit.shapes import area
from wartable.rulesets.hh2.audit import names
from wartable.rulesets.hh2.audit.apex.deployment import counted_units, has_the_zones
from wartable.rulesets.hh2.audit.arrivals import Reserves
from wartable.rulesets.hh2.audit.witness import HeresyWitness
from wartable.rulesets.hh2.terms import Phase
from wartable.table.terrain import Kind
from wartable.table.zones import Edge

REWARDS = "Rewards of Valour"
_BANNED = names.DEEP_STRIKE, names.DROP_POD, names.SUBTERRANEAN
_ENTRY_GAP = 12
_ON_FOOT = "Infantry", "Dreadnought", "Automata"


class _ApexReserves(Reserves):
    def _bar(self, event: events.Deployed) -> str:
        return f"this mission allows no {event.rule}" if event.rule in _BANNED else super()._bar(event)


class PyreReserves(_ApexReserves):
    """The edge within the zones is the Attacker's, and the rest is the Defender's."""

    def _ways_on(self, unit: int) -> BaseGeometry:
        seen = self.witness
        rim, zones = self._edges(*Edge), shapely.union_all([area(zone.outline) for zone in seen.zones])
        return rim & zones if has_the_zones(seen, seen.owner(unit)) else rim - zones


class AshesReserves(_ApexReserves):
    """The Attacker's units need no roll, and the Defender's must be paid for. Both keep their distance."""

    def __init__(self, witness: HeresyWitness) -> None:
        super().__init__(witness)
        self._paid_for: set[int] = set()
        self._credit = 0

    def faults(self, event: events.Event) -> Iterator[Fault]:
        """Also judge a payment."""
        seen = self.witness
        yield from super().faults(event)
        match event:
            case events.Scored() if event.rule == REWARDS:
                self._credit = -event.points
                is_due = has_the_zones(seen, event.player) and (seen.player, seen.phase) == (
                    event.player,
                    Phase.MOVEMENT,
                )
                if not (is_due and seen.round > 1 and 0 < self._credit <= seen.vp[event.player]):
                    yield Fault(REWARDS, f"player {event.player} may not spend {self._credit} VP now")
            case events.Noted(unit=int(unit)) if event.rule == REWARDS:
                self._paid_for.add(unit)
                self._credit -= self._price(unit)
                if self._credit < 0:
                    yield Fault(REWARDS, f"too little is paid for {seen.name(unit)}")

    def _price(self, unit: int) -> int:
        seen = self.witness
        sheets = (seen.sheets[each][1] for each in counted_units(seen, {unit, *seen.passengers(*seen.living[unit])}))
        return sum(
            1
            + (
                sheet.role.casefold() == "heavy support"
                or any(each.unit_type == "Primarch" or "Super-heavy" in each.sub_types for each in sheet.models)
            )
            for sheet in sheets
        )

    def _bar(self, event: events.Deployed) -> str:
        seen, unit = self.witness, event.unit
        is_defender = has_the_zones(seen, seen.owner(unit))
        if is_defender and unit not in self._paid_for | self._ongoing:
            return "it has not been paid for"
        needs_no_roll = event.rule == self._way(unit) == names.MOVING_ON and seen.is_its_phase(unit, Phase.MOVEMENT)
        return "" if needs_no_roll else super()._bar(event)

    def _ways_on(self, unit: int) -> BaseGeometry:
        seen, rim = self.witness, self._edges(*Edge)
        enemies = (seen.base(model) for model in seen.positions if seen.are_foes(unit, seen.unit_of(model)))
        clear = rim - shapely.union_all([base.core.buffer(base.radius + _ENTRY_GAP) for base in enemies])
        is_on_foot = all(seen.profiles[model].unit_type in _ON_FOOT for model in seen.living[unit])
        hatches = seen.terrain(Kind.SUNKEN_BASTION) if is_on_foot and not has_the_zones(seen, seen.owner(unit)) else []
        return shapely.GeometryCollection([clear if clear.length > 1 else rim, *hatches])
