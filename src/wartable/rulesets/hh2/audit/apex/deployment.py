"""How large each Vanguard is, and where it deploys."""

from collections.abc import Iterator

import shapely
from shapely.geometry.base import BaseGeometry

from wartable.engine import events
from wartable.engine.answers import Fault
from wartable.engine.audit.shapes import area, exceeds
from wartable.rulesets.hh2.audit import names
from wartable.rulesets.hh2.audit.arrivals import Deployment
from wartable.rulesets.hh2.audit.markers import RULE as MARKERS
from wartable.rulesets.hh2.audit.witness import HeresyWitness
from wartable.rulesets.hh2.buildings.terms import BuildingAct
from wartable.table.measure import Point
from wartable.table.zones import Edge

VANGUARD = "Vanguard and Rearguard"
_MARKER_FROM_EDGES, _MARKER_FROM_MARKERS = 6, 12
_SHUFFLE = 6
"""How far a first model may be shifted from where it scattered to, to make room for its unit."""


def has_the_zones(seen: HeresyWitness, player: int) -> bool:
    """Whether a player is the Attacker in The Pyre of Ambition, or the Defender in The Ashes of Victory."""
    return player in seen.claims


def counted_units(seen: HeresyWitness, units: set[int]) -> list[int]:
    """Those of some units that are not part of the one that they were bought for, or assigned to."""
    own = {seen.own_unit(model) for unit in units for model in seen.living[unit] if not seen.is_specialist(model)}
    return sorted({_first_part(seen, unit) for unit in own if seen.sheets[unit][1].parent is None})


def _first_part(seen: HeresyWitness, unit: int) -> int:
    """The unit that stands for the whole of a multi-part Fortification. Any other stands for itself."""
    choices = [(player, sheet.name, sheet.detachment, sheet.slot) for player, sheet in seen.sheets]
    is_a_part = seen.sheets[unit][1].slot and any(seen.may(model, BuildingAct.ADJOIN) for model in seen.living[unit])
    return choices.index(choices[unit]) if is_a_part else unit


def _oversized(seen: HeresyWitness, player: int, one_in: int) -> Iterator[Fault]:
    """A Vanguard must have one unit, however small the army and whoever goes with that unit."""
    army = {unit for unit in range(len(seen.living)) if seen.owner(unit) == player}
    army -= {unit for unit in army if seen.muster.units[unit].neutral or unit in seen.issued}
    standing = army.intersection(seen.units_on_table())
    count = len(counted_units(seen, standing | army.intersection(seen.passengers(*seen.positions))))
    if count > (most := len(counted_units(seen, army)) // one_in) and len(counted_units(seen, standing)) > 1:
        yield Fault(VANGUARD, f"player {player} deploys {count} units, and may deploy {most}")


class AshesDeployment(Deployment):
    """Only the Defender deploys, with at least one unit and at most half."""

    def faults(self, event: events.Event) -> Iterator[Fault]:
        """Also judge the armies as the battle begins."""
        seen = self.witness
        yield from super().faults(event)
        if isinstance(event, events.PhaseBegan) and (event.round, seen.phase) == (1, "deployment"):
            if has_the_zones(seen, event.player) and seen.goes_first is None:
                yield Fault(names.DEPLOYMENT, "the Defender takes the first turn")
            if set(map(seen.owner, seen.units_on_table())) != set(seen.claims):
                yield Fault(VANGUARD, "the Defender must deploy a unit, and the Attacker none")
            for player in seen.claims:
                yield from _oversized(seen, player, 2)


class PyreDeployment(Deployment):
    """A third of each army deploys: the Attacker's in both zones, and then the Defender's by scattering."""

    def __init__(self, witness: HeresyWitness) -> None:
        super().__init__(witness)
        self._zones_used: dict[int, int] = {}
        """Where each of the Attacker's units is. A wall counts once."""
        self._scattered: dict[int, float] = {}
        """How far each unit's first model may be from where it was aimed."""
        self._is_cramped = False

    def faults(self, event: events.Event) -> Iterator[Fault]:
        """Also judge the markers, and the armies once they are deployed."""
        seen = self.witness
        yield from super().faults(event)
        match event:
            case events.MarkerPlaced():
                yield from self._marker(event.point, event.player)
            case events.Noted() if event.rule == MARKERS:
                self._is_cramped = True
            case events.Rolled(rule="Scatter", unit=int(unit)) | events.Noted(rule="Scatter", unit=int(unit)):
                self._scattered[unit] = sum(event.faces) if isinstance(event, events.Rolled) else 0
            case events.Noted(rule="Scattered Deployment", unit=int(unit)):
                self._scattered[unit] = 12
            case events.PhaseEnded() if not seen.round:
                for player in seen.players:
                    yield from _oversized(seen, player, 3)
                if len(self._zones_used) > 1 and len(set(self._zones_used.values())) < len(seen.zones):
                    yield Fault(names.DEPLOYMENT, "the Attacker leaves a Deployment Zone empty")

    def _deployed(self, event: events.Deployed, player: int) -> Iterator[Fault]:
        seen, name = self.witness, self.witness.name(event.unit)
        bases = [seen.base(model, path[-1]) for model, path in seen.paths(event)]
        zones = [area(zone.outline) for zone in seen.zones]
        is_first = has_the_zones(seen, player) if seen.deploys_first is None else player == seen.deploys_first
        if seen.round or (is_first and (self._scattered if has_the_zones(seen, player) else self._zones_used)):
            yield Fault(names.DEPLOYMENT, f"{name} is deployed out of turn")
        if has_the_zones(seen, player):
            inside = [at for at, zone in enumerate(zones) if all(base.is_inside(zone) for base in bases)]
            if inside and (event.unit not in seen.issued or inside[0] not in self._zones_used.values()):
                self._zones_used[_first_part(seen, event.unit)] = inside[0]
            if not inside:
                yield Fault(names.DEPLOYMENT, f"{name} is not wholly in a Deployment Zone")
        elif seen.is_fortification(event.unit):
            if not all(base.is_inside(self._open_ground()) for base in bases):
                yield Fault(names.DEPLOYMENT, f"{name} is in a Deployment Zone")
        elif event.unit not in self._scattered:
            yield Fault(names.DEPLOYMENT, f"{name} does not scatter")
        elif bases and exceeds(bases[0].gap(self._open_ground()), self._scattered[event.unit] + _SHUFFLE):
            yield Fault(names.DEPLOYMENT, f"{name} is further into a Deployment Zone than it could have scattered")

    def _open_ground(self) -> BaseGeometry:
        seen = self.witness
        zones = shapely.union_all([area(zone.outline) for zone in seen.zones])
        return shapely.box(0, 0, seen.setup.table.width, seen.setup.table.depth) - zones

    def _marker(self, point: Point, player: int | None) -> Iterator[Fault]:
        seen, spot = self.witness, shapely.Point(point)
        if player is None or has_the_zones(seen, player) or not self._open_ground().covers(spot):
            yield Fault(MARKERS, "the Defender places the markers, outside the Deployment Zones")
        is_crowded = any(
            exceeds(_MARKER_FROM_MARKERS, spot.distance(shapely.Point(at))) for at in seen.markers.values()
        )
        if exceeds(_MARKER_FROM_EDGES, min(edge.distance(seen.setup.table, point) for edge in Edge)) or (
            is_crowded and not self._is_cramped
        ):
            yield Fault(MARKERS, "a marker is too near an edge or another marker")
