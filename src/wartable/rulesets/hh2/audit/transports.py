"""Getting in and out of Transports, and the wrecks that Vehicles leave."""

from collections.abc import Iterator

from shapely.geometry.base import BaseGeometry

from wartable.engine import events
from wartable.engine.answers import Fault
from wartable.engine.audit.shapes import Base, area, exceeds, length
from wartable.engine.audit.witness import Check
from wartable.rulesets.hh2.audit import names
from wartable.rulesets.hh2.audit.witness import HeresyWitness
from wartable.rulesets.hh2.profiles import Stat
from wartable.rulesets.hh2.terms import Phase
from wartable.rulesets.hh2.vehicles.terms import BULK
from wartable.table.terrain import Kind, Terrain

_BOARDING_REACH = 2.0
_FROM_A_WRECK, _FROM_A_CRATER = 3.0, 1.0
_OUTLINE_SLACK = 0.1
"""The referee measures from a round Transport as from a polygon."""
_RAISED_BY = *names.WORKS, names.PERFECT_GROUND


class Transports(Check[HeresyWitness]):
    """Distances are to the hull, on whichever side its Access Points are."""

    def __init__(self, witness: HeresyWitness) -> None:
        super().__init__(witness)
        self._driven: dict[int, float] = {}
        """How far each model has moved in this phase."""
        self._fallen: dict[int, tuple[Base, str]] = {}
        """Where each Transport was destroyed, and by what rule."""

    def faults(self, event: events.Event) -> Iterator[Fault]:
        """Judge an embarkation, a disembarkation, and that no one stays in a Transport that is gone."""
        seen = self.witness
        match event:
            case events.Moved():
                self._driven |= {model: length(path) for model, path in seen.paths(event)}
            case events.Slain() if event.model in seen.positions and seen.passengers(event.model):
                self._fallen[event.model] = seen.base(event.model), event.rule
            case events.Withdrawn(rule=names.COLLAPSE, model=int(building)) if not seen.wounds[building]:
                pass  # those on its roof come down with it
            case events.Withdrawn(model=int(transport)):
                if bar := self._bar_to_embarking(event.unit, transport):
                    yield Fault(names.EMBARKING, f"{seen.name(event.unit)} may not embark: {bar}")
            case events.Deployed() if event.rule in names.WAYS_OUT or event.unit in seen.inside:
                if bar := self._bar_to_leaving(event):
                    yield Fault(event.rule, f"{seen.name(event.unit)} may not get out: {bar}")
            case events.PhaseEnded():
                self._driven = {}
                for unit in seen.passengers(*seen.slain):
                    yield Fault(names.EVACUATION, f"{seen.name(unit)} is still in a Transport that has been destroyed")

    def _bar_to_embarking(self, unit: int, transport: int) -> str:
        seen = self.witness
        aboard = [model for each in {unit, *seen.passengers(transport)} for model in seen.living[each]]
        needed, capacity = sum(seen.least(model, BULK, 1) for model in aboard), seen.profiles[transport].capacity
        if seen.owner(unit) != seen.owner(seen.unit_of(transport)) or needed > capacity:
            return f"{seen.label(transport)} has no room for it"
        if seen.phase == Phase.DEPLOYMENT and not seen.standing(unit):
            return ""
        boarders = seen.standing(unit) or [each for each in [seen.stronghold(unit)] if each is not None]
        if not (seen.is_its_phase(unit, Phase.MOVEMENT) and boarders and transport in seen.positions):
            return "it is not its Movement phase, or they are not both on the table"
        gap = max(seen.base(model).gap(seen.base(transport)) for model in boarders)
        return f'a model is {gap:.2f}" from the hull' if exceeds(gap, _BOARDING_REACH + _OUTLINE_SLACK) else ""

    def _bar_to_leaving(self, event: events.Deployed) -> str:
        seen, transport = self.witness, self.witness.inside.get(event.unit)
        if transport is None or event.rule not in names.WAYS_OUT:
            return "it is not a passenger that is disembarking"
        if event.rule == names.EVACUATION:
            if transport not in self._fallen:
                return "its Transport has not been destroyed"
            hull, fate = self._fallen[transport]
            reach = _FROM_A_WRECK if fate in (names.WRECKED, names.COLLAPSE) else _FROM_A_CRATER
            return "" if fate == names.CRASH else self._too_far(event, hull, reach)
        if not seen.is_its_phase(event.unit, Phase.MOVEMENT) or transport not in seen.positions:
            return "it is not its Movement phase, or its Transport is not on the table"
        if exceeds(self._driven.get(transport, 0.0), seen.stat(transport, Stat.M) / 2):
            return "its Transport has gone more than half its Movement"
        speed = max((seen.stat(model, Stat.M) for model in seen.kinds(event.unit)), default=0)
        return self._too_far(event, seen.base(transport), speed)

    def _too_far(self, event: events.Deployed, hull: Base, reach: float) -> str:
        seen = self.witness
        gap = max((seen.base(model, path[-1]).gap(hull) for model, path in seen.paths(event)), default=0.0)
        return f'a model is {gap:.2f}" from the hull' if exceeds(gap, reach + _OUTLINE_SLACK) else ""


class Wrecks(Check[HeresyWitness]):
    """A Wrecked Vehicle stays where it was, for good. What else appears, but for Fortifications, is rough ground."""

    def __init__(self, witness: HeresyWitness) -> None:
        super().__init__(witness)
        self._hulls: dict[int, Base] = {}
        """The Wrecked Vehicles that have yet to become terrain."""
        self._wrecks: set[int] = set()

    def faults(self, event: events.Event) -> Iterator[Fault]:
        """Judge a piece of terrain that comes or goes, and that no wreck is missing."""
        seen = self.witness
        match event:
            case events.Slain(rule=names.WRECKED) if event.model in seen.positions:
                self._hulls[event.model] = seen.base(event.model)
            case events.TerrainAdded(rule=names.WRECKED):
                self._wrecks.add(event.number)
                outline = area(event.terrain.outline)
                lying = next((model for model, hull in self._hulls.items() if _fits(hull, outline)), -1)
                if self._hulls.pop(lying, None) is None:
                    yield Fault(names.WRECKED, "a wreck appears where no Vehicle was Wrecked")
            case events.TerrainAdded(terrain=piece) if event.rule not in _RAISED_BY and _obstructs(piece):
                yield Fault(event.rule, "no rule raises such terrain")
            case events.TerrainRemoved() if event.number in self._wrecks:
                yield Fault(names.WRECKED, "a wreck is removed")
            case events.PhaseEnded():
                for model in self._hulls:
                    yield Fault(names.WRECKED, f"{seen.label(model)} leaves no wreck")
                self._hulls = {}


def _obstructs(piece: Terrain) -> bool:
    return bool(piece.solids or piece.floors) or piece.kind is Kind.IMPASSABLE


def _fits(hull: Base, outline: BaseGeometry) -> bool:
    return bool(hull.core.buffer(hull.radius).hausdorff_distance(outline) <= _OUTLINE_SLACK)
