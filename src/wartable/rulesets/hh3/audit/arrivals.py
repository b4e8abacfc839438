"""How units come onto the table: deployment, Infiltrators, Reserves and Flyers."""

from collections.abc import Iterator

from wartable.engine import events
from wartable.engine.answers import Fault
from wartable.engine.audit.shapes import exceeds
from wartable.engine.audit.witness import Check
from wartable.rulesets.hh3.audit import names
from wartable.rulesets.hh3.audit.witness import Witness3e
from wartable.rulesets.hh3.faction_terms import WARP_RIFT
from wartable.rulesets.hh3.missions.terms import INFILTRATION, Arrival
from wartable.rulesets.hh3.profiles import Stat
from wartable.rulesets.hh3.terms import Act, Phase
from wartable.table.zones import Edge

_ARRIVES_ON = 3
_DEFENDING_TITANS = 12
_JUST_ON = 0.1
"""How far past the edge a model that is longer than its move may come."""
_NEEDS = {
    names.OUTFLANK: Arrival.OUTFLANK,
    names.DEEP_STRIKE: Arrival.DEEP_STRIKE,
    **dict.fromkeys(names.FLIGHTS, Arrival.FLY_IN),
}


class Deployment(Check[Witness3e]):
    """Each army is set down before the battle, wholly in a zone of its own, but for its Infiltrators."""

    def faults(self, event: events.Event) -> Iterator[Fault]:
        """Judge the claiming of a zone, or a unit's deployment."""
        seen = self.witness
        match event:
            case events.ZoneClaimed() if event.zone in seen.claims.values() or event.zone not in range(len(seen.zones)):
                yield Fault(names.DEPLOYMENT, f"zone {event.zone} is not free to be claimed")
            case events.Deployed() if event.rule not in names.ARRIVALS and event.unit not in seen.inside:
                if bar := self._bar(event):
                    yield Fault(event.rule, f"{seen.name(event.unit)} may not be deployed so: {bar}")

    def _bar(self, event: events.Deployed) -> str:
        seen, unit = self.witness, event.unit
        if seen.phase != Phase.DEPLOYMENT:
            return "the battle has begun"
        if seen.is_neutral(unit):
            return ""
        if seen.is_titan(unit) and seen.owner(unit) == seen.defender:
            return "" if self._is_by_its_edge(event) else f'it is not within {_DEFENDING_TITANS}" of its edge'
        if event.rule != names.INFILTRATE:
            return next((f"{seen.label(it)} is not wholly in its zone" for it in seen.out_of_its_zone(event)), "")
        distances = [seen.value(model, INFILTRATION, 0) for model in seen.kinds(unit)]
        if not (distances and all(distances)):
            return "it does not have that rule"
        others = ((model, seen.unit_of(model)) for model in seen.positions)
        enemies = [model for model, its in others if seen.are_foes(unit, its) and not seen.is_neutral(its)]
        gap = seen.distance(dict(seen.paths(event)), enemies, seen.after(event))
        return f'it is {gap:.2f}" from the enemy' if exceeds(max(distances), gap) else ""

    def _is_by_its_edge(self, event: events.Deployed) -> bool:
        """A Titan that is longer than the strip is deep stands as far back as it can."""
        seen, footprint = self.witness, self.witness.profile_of(event.unit).footprint
        zone, depth = seen.zone_of(seen.owner(event.unit)), max(_DEFENDING_TITANS, footprint.length + 1)
        corners = [corner for _, path in seen.paths(event) for corner in footprint.outline(path[-1])]
        depths = (
            max((edge.distance(seen.setup.table, it) for it in corners), default=0)
            for edge in (zone.edges if zone else ())
        )
        return not all(exceeds(each, depth + _JUST_ON) for each in depths)


class Reserves(Check[Witness3e]):
    """A unit comes on from Reserves once it has passed its Test, in a way that its rules give it."""

    def __init__(self, witness: Witness3e) -> None:
        super().__init__(witness)
        self._waiting: set[int] = set()
        self._called: dict[int, bool] = {}
        """Whether each unit that has taken its Test in this phase has passed."""
        self._has_struck = False
        """Whether a unit has made a Deep Strike in this phase."""

    def faults(self, event: events.Event) -> Iterator[Fault]:
        """Judge a unit's going into Reserves, its Test, or its arrival."""
        seen = self.witness
        match event:
            case events.PhaseBegan():
                self._called, self._has_struck = {}, False
            case events.Withdrawn(model=None, unit=unit):
                yield from self._hold(unit)
            case events.Parted(rule=names.REGROUPING) if event.target in self._waiting:
                self._waiting.add(event.unit)
            case events.Rolled(purpose="reserves", unit=int(unit)):
                yield from self._test(event, unit)
            case events.Deployed() if event.rule in names.ARRIVALS:
                if bar := self._not_now(event) or self._not_so(event) or self._too_far_in(event):
                    yield Fault(names.RESERVES, f"{seen.name(event.unit)} may not arrive: {bar}")
                self._waiting.discard(event.unit)
                self._has_struck |= event.rule == names.DEEP_STRIKE
            case events.Deployed() if event.unit in self._waiting and event.unit not in seen.inside:
                yield Fault(names.RESERVES, f"{seen.name(event.unit)} is deployed, and is in Reserves")

    def _hold(self, unit: int) -> Iterator[Fault]:
        seen = self.witness
        self._waiting.add(unit)
        is_early = seen.phase == Phase.DEPLOYMENT and not seen.standing(unit)
        if seen.is_titan(unit) or not (is_early or seen.allows(unit, Arrival.FLY_IN)):
            yield Fault(names.RESERVES, f"{seen.name(unit)} may not go into Reserves")

    def _test(self, roll: events.Rolled, unit: int) -> Iterator[Fault]:
        if unit in self._called or len(roll.faces) != 1 or (roll.need or 0) - roll.modifier < _ARRIVES_ON:
            yield Fault(names.RESERVES, f"{self.witness.name(unit)} is not due this Test")
        self._called[unit] = bool(roll.passed)

    def _not_now(self, event: events.Deployed) -> str:
        seen, unit = self.witness, event.unit
        if unit not in self._waiting:
            return "it is not in Reserves"
        if event.rule == names.AIR_PATROL:
            return "" if seen.reaction_of(unit) == event.rule else "it has not made that Reaction"
        if not seen.is_its_phase(unit, Phase.MOVEMENT):
            return "it is not its Movement phase"
        is_heralded = event.rule == names.DEEP_STRIKE and seen.has(unit, WARP_RIFT.name)
        return "" if is_heralded or self._called.get(unit) else "it has passed no Test"

    def _not_so(self, event: events.Deployed) -> str:
        seen, unit = self.witness, event.unit
        if event.rule == names.MOVING_ON:
            is_barred = seen.forbids(unit, Arrival.OVERLAND) or seen.allows(unit, Arrival.FLY_IN)
            return "it does not move on from an edge" if is_barred else ""
        if not all(seen.may(model, _NEEDS[event.rule]) for model in seen.kinds(unit)):
            return "no rule lets it come that way"
        is_barred = event.rule == names.DEEP_STRIKE and (seen.round == 1 or self._has_struck)
        return "one unit may Deep Strike in each turn after the first" if is_barred else ""

    def _too_far_in(self, event: events.Deployed) -> str:
        seen = self.witness
        if event.rule == names.DEEP_STRIKE:
            return ""
        table, zone = seen.setup.table, seen.zone_of(seen.owner(event.unit))
        corners = zone.outline if zone and event.rule == names.MOVING_ON else ()
        edges = [edge for edge in Edge if any(not exceeds(edge.distance(table, it), 0) for it in corners)] or list(Edge)
        for model, path in seen.paths(event):
            if exceeds(min(edge.distance(table, path[-1].point) for edge in edges), reach := self._reach(event, model)):
                return f'{seen.label(model)} comes more than {reach:.4g}" from its edge'
        return ""

    def _reach(self, event: events.Deployed, model: int) -> float:
        seen, speed = self.witness, self.witness.stat(model, Stat.M)
        if event.rule in names.FLIGHTS:
            return (speed / 2 if event.rule == names.STRAFING_RUN else speed) + seen.radii[model]
        rush = 0 if seen.bar(model, Act.RUSH) else seen.rush(model)
        return max(speed + rush, 2 * seen.radii[model] + _JUST_ON)
