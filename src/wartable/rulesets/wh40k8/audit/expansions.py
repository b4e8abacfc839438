"""Cities of Death and Death from the Skies: their arrivals, dogfights and results."""

from collections import Counter
from collections.abc import Iterator

import shapely
from shapely.geometry.base import BaseGeometry

from wartable.engine import events
from wartable.engine.answers import Fault
from wartable.engine.audit.shapes import SLACK, area, exceeds
from wartable.engine.audit.witness import Check
from wartable.rulesets.wh40k8.audit.sequence import TurnSequence
from wartable.rulesets.wh40k8.audit.witness import Witness40k
from wartable.rulesets.wh40k8.missions.cities import critical_ruins
from wartable.rulesets.wh40k8.missions.sides import Side
from wartable.rulesets.wh40k8.missions.skies import airspace, ground_objectives
from wartable.rulesets.wh40k8.missions.skies.tactical_strike import DestroyGroundObjectives
from wartable.rulesets.wh40k8.profiles import Role
from wartable.rulesets.wh40k8.terms import PHASES, Phase
from wartable.table.terrain import Kind
from wartable.table.zones import Edge


class CityFight(Check[Witness40k]):
    """Sewer Rats come up in the street, and Critical ruins go to whoever has the more models in them."""

    def __init__(self, witness: Witness40k) -> None:
        super().__init__(witness)
        self._ruins = [area(piece.outline) for piece in witness.setup.table.terrain if piece.kind is Kind.RUINS]

    def faults(self, event: events.Event) -> Iterator[Fault]:
        """Judge an arrival or a score."""
        seen = self.witness
        match event:
            case events.Deployed(rule="Sewer Rats"):
                at, models = seen.after(event), seen.living[event.unit]
                bases = [seen.base(model, at[model]) for model in models]
                is_indoors = any(base.gap(ruin.buffer(-SLACK)) <= 0 for base in bases for ruin in self._ruins)
                if is_indoors or seen.enemies_near(list(models), 9 - SLACK, at) or seen.phase != Phase.MOVEMENT:
                    yield Fault(event.rule, f"{seen.name(event.unit)} cannot come up there")
            case events.Scored(rule=critical_ruins.NAME):
                spots = shapely.MultiPoint(list(seen.markers.values()))
                held = sum(self._may_hold(event.player, ruin) for ruin in self._ruins if ruin.intersects(spots))
                if event.points > held:
                    yield Fault(event.rule, f"player {event.player} has the more models in only {held}")

    def _may_hold(self, player: int, ruin: BaseGeometry) -> bool:
        seen, count = self.witness, Counter[bool]()
        for model in seen.positions:
            is_own = seen.owner(seen.unit_of(model)) == player
            count[is_own] += seen.base(model).gap(ruin.buffer(SLACK if is_own else -SLACK)) <= 0
        return count[True] > count[False]


class DogfightSequence(TurnSequence):
    """Each turn has a Dogfight phase after its Movement phase."""

    phases = (PHASES[0], Phase.DOGFIGHT, *PHASES[1:])


class AirWar(Check[Witness40k]):
    """Flyers shoot at Flyers in the Dogfight phase and no other, and return by an edge after a roll or a payment."""

    def __init__(self, witness: Witness40k) -> None:
        super().__init__(witness)
        self._cleared: set[int | None] = set()
        self._leaving: int | None = None

    def faults(self, event: events.Event) -> Iterator[Fault]:
        """Judge a declaration, a departure or a return."""
        seen = self.witness
        match event:
            case events.Declared(action="shooting" | "overwatch"):
                duels = [self._flies(event.unit) and self._flies(target) for target in event.targets]
                if duels != [True] if seen.phase == Phase.DOGFIGHT else any(duels):
                    yield Fault("Dogfight", f"{seen.name(event.unit)} cannot shoot at that in the {seen.phase} phase")
            case events.Withdrawn(rule=airspace.RULE):
                self._leaving = event.unit
                self._cleared.discard(event.unit)
                if not self._flies(event.unit):
                    yield Fault(event.rule, f"{seen.name(event.unit)} is not a Flyer")
            case events.Spent() if event.rule == airspace.RefuelRearmRepair.stratagem.name:
                self._cleared.add(self._leaving)
            case events.Rolled(rule=airspace.RETURN, total=int(total)) if total >= airspace.RETURNS_ON:
                self._cleared.add(event.unit)
            case events.Deployed(rule=airspace.RETURN):
                if event.unit not in self._cleared or not self._is_by_an_edge(event):
                    yield Fault(event.rule, f"{seen.name(event.unit)} cannot return there now")

    def _flies(self, unit: int) -> bool:
        return self.witness.sheets[unit].role == Role.FLYER

    def _is_by_an_edge(self, event: events.Deployed) -> bool:
        seen = self.witness
        return not any(
            exceeds(
                min(edge.distance(seen.setup.table, path[-1].point) for edge in Edge),
                airspace.RUN_IN + seen.profiles[model].footprint.radius,
            )
            for model, path in seen.paths(event)
        )


class AirRaid(Check[Witness40k]):
    """The Attacker wins exactly if four Ground Objectives have been destroyed."""

    def __init__(self, witness: Witness40k) -> None:
        super().__init__(witness)
        self._targets: set[int] = set()

    def faults(self, event: events.Event) -> Iterator[Fault]:
        """Judge the outcome."""
        seen = self.witness
        match event:
            case events.Deployed(unit=unit) | events.Noted(unit=int(unit)) if event.rule == ground_objectives.RULE:
                self._targets.add(unit)
            case events.Ended(rule=DestroyGroundObjectives.rule):
                count = sum(not seen.living[unit] for unit in self._targets)
                if (count >= 4) != (seen.sides[Side.ATTACKER] in event.outcome.winners):
                    yield Fault(event.rule, f"the result is not the one that {count} destroyed give")
