"""How units come onto the table: deployment, Infiltrators, Scouts and Reserves."""

from collections.abc import Iterator

import shapely
from msgspec.structs import replace
from shapely.geometry.base import BaseGeometry

from wartable.engine import events
from wartable.engine.answers import Fault
from wartable.engine.audit.shapes import SLACK, area, exceeds, length
from wartable.engine.audit.witness import Check
from wartable.rulesets.hh2.audit import names
from wartable.rulesets.hh2.audit.witness import HeresyWitness
from wartable.rulesets.hh2.missions.terms import RESERVE_ROLL, Arrival
from wartable.rulesets.hh2.movement.terms import Going
from wartable.rulesets.hh2.profiles import Stat
from wartable.rulesets.hh2.special_rules.legions.terms import Riposte
from wartable.rulesets.hh2.terms import Phase
from wartable.table.measure import rectangle
from wartable.table.zones import Edge

RESERVES = "Reserves"
_VANGUARD_GAP = 9
_SCOUT_ON_FOOT, _SCOUT_MOUNTED = 6, 12
_ON_FOOT = "Infantry", "Artillery", "Dreadnought", "Automata"
_FIRST_ROLL, _LAST_CALL = 2, 4
_FURTHEST_FEINT = 12 + 6 + 1
"""For Smoke and Mirrors: the aim, the scatter, and the leeway in setting down the first model."""
_JUST_ON = 0.1
"""How far past the edge a model that is longer than its move may come."""
_NEEDS = {
    names.INFILTRATE: (Arrival.INFILTRATE,),
    names.SCOUT: (Arrival.SCOUT,),
    names.FLANKING: (Arrival.OUTFLANK, Arrival.INFILTRATE, Arrival.SCOUT),
    names.DEEP_STRIKE: (Arrival.DEEP_STRIKE,),
    names.DROP_POD: (Arrival.DROP_IN,),
    names.SUBTERRANEAN: (Arrival.BURROW,),
}


class Deployment(Check[HeresyWitness]):
    """Each army is set down before the battle, wholly in a zone of its own, but for its Infiltrators and Scouts."""

    def __init__(self, witness: HeresyWitness) -> None:
        super().__init__(witness)
        self._order: list[int] = []
        self._scouted: set[int] = set()

    def faults(self, event: events.Event) -> Iterator[Fault]:
        """Judge the claiming of a zone, or a unit's deployment."""
        seen = self.witness
        match event:
            case events.ZoneClaimed() if event.zone in seen.claims.values() or event.zone not in range(len(seen.zones)):
                yield Fault(names.DEPLOYMENT, f"zone {event.zone} is not free to be claimed")
            case events.Deployed(rule=names.INFILTRATE | names.SCOUT):
                if bar := self._bar_to_the_vanguard(event):
                    yield Fault(event.rule, f"{seen.name(event.unit)} may not {event.rule}: {bar}")
            case events.Deployed(rule=Riposte.SMOKE_AND_MIRRORS):
                if not self._is_a_fair_feint(event):
                    yield Fault(event.rule, f"{seen.name(event.unit)} redeploys too far, or without that Reaction")
            case events.Deployed() if event.rule not in (*names.ARRIVALS, *names.WAYS_OUT):
                yield from self._deployed(event, seen.owner(event.unit))

    def _deployed(self, event: events.Deployed, player: int) -> Iterator[Fault]:
        seen = self.witness
        order = [seen.deploys_first, *self._order]
        is_late = player in order and player != order[-1]
        if seen.phase != Phase.DEPLOYMENT or (is_late and not _has_the_rule(seen, event.unit, names.INFILTRATE)):
            yield Fault(names.DEPLOYMENT, f"{seen.name(event.unit)} is deployed out of turn")
        self._order.append(player)
        zone = seen.zone_of(player)
        own = area(zone.outline) if zone else None
        for model, path in seen.paths(event):
            if own is None or not seen.base(model, path[-1]).is_inside(own):
                yield Fault(names.DEPLOYMENT, f"{seen.label(model)} is not wholly in its Deployment Zone")

    def _is_a_fair_feint(self, event: events.Deployed) -> bool:
        seen = self.witness
        shifts = (length((seen.positions[m], path[-1])) for m, path in seen.paths(event) if m in seen.positions)
        return seen.reaction_of(event.unit) == event.rule and any(inches <= _FURTHEST_FEINT for inches in shifts)

    def _bar_to_the_vanguard(self, event: events.Deployed) -> str:
        seen, unit, paths = self.witness, event.unit, dict(self.witness.paths(event))
        if seen.phase != Phase.DEPLOYMENT or not _has_the_rule(seen, unit, event.rule):
            return "it does not have that rule, or the battle has begun"
        enemies = [model for model in seen.positions if seen.are_foes(unit, seen.unit_of(model))]
        if (gap := seen.distance(paths, enemies, seen.after(event))) < _VANGUARD_GAP - SLACK:
            return f'it ends {gap:.2f}" from the enemy'
        if event.rule == names.INFILTRATE:
            return ""
        if unit in self._scouted or not paths.keys() <= seen.positions.keys():
            return "it has had its redeployment, or is not on the table"
        self._scouted.add(unit)
        for model, path in paths.items():
            reach = _SCOUT_ON_FOOT if seen.profiles[model].unit_type in _ON_FOOT else _SCOUT_MOUNTED
            if exceeds(length((seen.positions[model], path[-1])), reach):
                return f'{seen.label(model)} goes more than {reach}"'
        return ""


class Reserves(Check[HeresyWitness]):
    """A unit arrives in the way to which it was committed, once the dice or the Game Turn call for it."""

    def __init__(self, witness: HeresyWitness) -> None:
        super().__init__(witness)
        self._ways: dict[int, str] = {}
        self._called: set[tuple[int, str | int]] = set()
        """The groups that have passed a Reserve roll in this phase."""
        self._ongoing: set[int] = set()
        """The Flyers that have left the table, and need no roll."""

    def faults(self, event: events.Event) -> Iterator[Fault]:
        """Judge a unit's going into Reserve, or its arrival."""
        seen = self.witness
        match event:
            case events.PhaseBegan():
                self._called = set()
            case events.Withdrawn(model=None) if (event.rule, seen.phase) != (names.DEPLOYMENT, Phase.DEPLOYMENT):
                yield from self._held(event, event.unit)
            case events.Rolled(unit=int(unit)) if event.purpose == RESERVE_ROLL and event.passed:
                self._called.add(self._group(unit))
            case events.Noted(rule=names.LIGHTNING_STRIKE, unit=int(unit)) if self._may_spare_the_roll(unit):
                self._called.add(self._group(unit))
            case events.Deployed(rule=names.NEXUS):
                if bar := self._bar(replace(event, rule=names.MOVING_ON)):
                    yield Fault(RESERVES, f"{seen.name(event.unit)} may not arrive: {bar}")
            case events.Deployed() if event.rule in names.ARRIVALS:
                if bar := self._bar(event) or self._too_far_in(event):
                    yield Fault(RESERVES, f"{seen.name(event.unit)} may not arrive: {bar}")
            case events.Deployed() if event.unit in self._ways and seen.phase == Phase.DEPLOYMENT:
                yield Fault(RESERVES, f"{seen.name(event.unit)} is deployed, and is in Reserve")

    def _held(self, event: events.Withdrawn, unit: int) -> Iterator[Fault]:
        seen = self.witness
        self._ways[unit] = event.rule if event.rule in names.ARRIVALS else names.MOVING_ON
        if (
            event.rule == names.ONGOING_RESERVES
            and seen.is_its_phase(unit, Phase.MOVEMENT)
            and seen.allows(unit, Going.ZOOM)
        ):
            self._ongoing.add(unit)
        elif seen.phase != Phase.DEPLOYMENT or seen.standing(unit):
            yield Fault(RESERVES, f"{seen.name(unit)} leaves the table without cause")
        elif event.rule in _NEEDS and not _has_the_rule(seen, unit, event.rule):
            yield Fault(RESERVES, f"{seen.name(unit)} has no rule that lets it make a {event.rule}")

    def _may_spare_the_roll(self, unit: int) -> bool:
        return self.witness.round == _LAST_CALL - 1 and self.witness.has_stratagem(unit, names.LIGHTNING_STRIKE)

    def _way(self, unit: int) -> str:
        return self._ways.get(unit, names.MOVING_ON)

    def _group(self, unit: int) -> tuple[int, str | int]:
        """What is equal for the units that arrive on one roll."""
        return self.witness.owner(unit), unit if self._way(unit) == names.MOVING_ON else self._way(unit)

    def _bar(self, event: events.Deployed) -> str:
        seen, unit = self.witness, event.unit
        if not seen.is_its_phase(unit, Phase.MOVEMENT):
            return "it is not its Movement phase"
        if event.rule != self._way(unit):
            return f"it was not committed to a {event.rule}"
        is_called = seen.round >= _FIRST_ROLL and (unit in self._ongoing or self._group(unit) in self._called)
        is_called |= seen.round < _FIRST_ROLL and seen.allows(unit, Arrival.ARRIVE_AT_ONCE)
        return "" if is_called or event.rule == names.DROP_POD or seen.round >= _LAST_CALL else "no roll calls for it"

    def _too_far_in(self, event: events.Deployed) -> str:
        if event.rule not in (names.MOVING_ON, names.FLANKING):
            return ""
        ways_on = self._ways_on(event.unit) if event.rule == names.MOVING_ON else self._edges(*Edge)
        return overreach(self.witness, event, ways_on)

    def _ways_on(self, unit: int) -> BaseGeometry:
        """Where a unit may move on: the edges of its zone, or any if that has none."""
        zone = self.witness.zone_of(self.witness.owner(unit))
        return self._edges(*(zone.edges if zone and zone.edges else Edge))

    def _edges(self, *edges: Edge) -> BaseGeometry:
        table = self.witness.setup.table
        corners = rectangle(0, 0, table.width, table.depth)
        return shapely.MultiLineString([[at for at in corners if not edge.distance(table, at)] for edge in edges])


def overreach(seen: HeresyWitness, event: events.Deployed, ways_on: BaseGeometry) -> str:
    """Which model of a unit comes further from its way on than it can move; empty if none does."""
    for model, path in seen.paths(event):
        speed = seen.stat(model, Stat.M)
        more = speed if seen.may(model, Going.ZOOM) else seen.run_distance(event.unit)
        reach = max(speed + more, 2 * seen.radii[model] + _JUST_ON)
        if exceeds(ways_on.distance(shapely.Point(path[-1].point)), reach):
            return f'{seen.label(model)} comes more than {reach:g}" from its edge'
    return ""


def _has_the_rule(seen: HeresyWitness, unit: int, way: str) -> bool:
    """Whether a unit, or one that it carries, has a rule for a way of arriving."""
    units = unit, *seen.passengers(*seen.living[unit])
    return any(seen.allows(each, act) for each in units for act in _NEEDS[way])
