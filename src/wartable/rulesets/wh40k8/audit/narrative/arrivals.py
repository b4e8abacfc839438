"""Reserves and replacements: when they arrive, and where."""

from collections.abc import Iterable, Iterator

from wartable.engine import events
from wartable.engine.answers import Fault
from wartable.engine.audit.shapes import SLACK, area
from wartable.engine.audit.witness import Check
from wartable.rulesets.wh40k8.audit.witness import Witness40k
from wartable.rulesets.wh40k8.missions.narrative import reserves, sustained_assault
from wartable.rulesets.wh40k8.movement.arriving import strip
from wartable.rulesets.wh40k8.profiles import Role
from wartable.rulesets.wh40k8.terms import Phase
from wartable.table.measure import Outline
from wartable.table.zones import Edge

OUTFLANKING, FORCED_MARCH = "Outflanking Reinforcements", "Forced March"


def own_edges(seen: Witness40k, player: int) -> set[Edge]:
    """A player's battlefield edges."""
    return {edge for zone in seen.zones_of(player) for edge in zone.edges}


def stands_in(seen: Witness40k, arrival: events.Deployed, outline: Outline, *, wholly: bool) -> bool:
    """Whether every model that is set up is in some ground, wholly or in part."""
    ground = area(outline).buffer(2 * SLACK)
    bases = (seen.base(model, path[-1]) for model, path in seen.paths(arrival))
    return all(base.is_inside(ground) if wholly else base.gap(ground) <= 0 for base in bases)


def is_by_an_edge(
    seen: Witness40k, arrival: events.Deployed, edges: Iterable[Edge], inches: float = 6, *, wholly: bool
) -> bool:
    """Whether a unit is set up within a distance of one of some edges."""
    return any(stands_in(seen, arrival, strip(seen.setup.table, edge, inches), wholly=wholly) for edge in edges)


def is_its_movement_phase(seen: Witness40k, unit: int) -> bool:
    """Whether it is the Movement phase of a unit's player."""
    return (seen.player, seen.phase) == (seen.owner(unit), Phase.MOVEMENT)


class ReserveArrivals(Check[Witness40k]):
    """A unit comes from Reserve in its Movement phase and on its roll. A variant needs a check of its own."""

    def __init__(self, witness: Witness40k) -> None:
        super().__init__(witness)
        self._waiting: dict[int, int] = {}
        """Each unit's Reserve roll in this phase; 0 if it has made none."""

    def faults(self, event: events.Event) -> Iterator[Fault]:
        """Judge an arrival."""
        match event:
            case events.PhaseBegan():
                self._waiting = dict.fromkeys(self._waiting, 0)
            case events.Withdrawn() if event.rule == reserves.RULE:
                self._waiting[event.unit] = 0
            case events.Rolled(purpose="reserves", unit=int(unit), total=int(total)) if unit in self._waiting:
                self._waiting[unit] = total
            case events.Deployed() if event.rule == reserves.RULE:
                if reason := self._objection(event, self._waiting.pop(event.unit, None)):
                    yield Fault(reserves.RULE, f"{self.witness.name(event.unit)} {reason}")

    def _objection(self, arrival: events.Deployed, rolled: int | None) -> str:
        seen, player = self.witness, self.witness.owner(arrival.unit)
        if rolled is None:
            return "was not in Reserve"
        plain = (part for part in seen.mission.parts(reserves.Reserves) if type(part) is reserves.Reserves)
        for part in (part for part in plain if part.who is None or seen.sides.get(part.who) == player):
            if not is_its_movement_phase(seen, arrival.unit) or seen.round < part.from_round:
                return "arrives when it is not due"
            if rolled < part.on > 1:
                return f"arrives without rolling {part.on}+"
            if not is_by_an_edge(seen, arrival, own_edges(seen, player), part.within, wholly=part.wholly):
                return f'is not within {part.within}" of its battlefield edge'
        return ""


class Replacements(Check[Witness40k]):
    """Only a destroyed unit returns, on its roll, and by its edge unless a Stratagem is paid for."""

    def __init__(self, witness: Witness40k) -> None:
        super().__init__(witness)
        self._rule = witness.mission.parts(sustained_assault.SustainedAssault)[0]
        self._rolls: dict[int, int] = {}
        self._returned: set[int] = set()
        self._paid = ""

    def faults(self, event: events.Event) -> Iterator[Fault]:
        """Judge a roll, a return, an arrival or a withdrawal."""
        seen, rule = self.witness, sustained_assault.RULE
        match event:
            case events.PhaseBegan():
                self._rolls = {}
            case events.Spent():
                self._paid = event.rule
            case events.Rolled(unit=int(unit), total=int(total)) if event.rule == rule:
                if unit in self._rolls or event.modifier != 2 * (seen.muster.units[unit].role == Role.TROOPS):
                    yield Fault(rule, f"{seen.name(unit)} is rolled for twice, or with the wrong modifier")
                self._rolls[unit] = total
            case events.Returned(unit=unit):
                self._returned.add(unit)
                is_due = is_its_movement_phase(seen, unit) and seen.sides.get(self._rule.who) == seen.player
                if seen.living[unit] or not is_due or self._rolls.get(unit, 0) < 4:
                    yield Fault(rule, f"{seen.name(unit)} has no right to return")
            case events.Deployed(unit=unit) if unit in self._returned:
                self._returned.remove(unit)
                if not self._is_well_placed(event):
                    yield Fault(event.rule, f"{seen.name(unit)} cannot arrive there")
                self._paid = ""
            case events.Noted(unit=int(unit)) if event.rule == rule and seen.living[unit] and not self._is_spent(unit):
                yield Fault(rule, f"{seen.name(unit)} has more than a quarter of its strength, and is withdrawn")

    def _is_well_placed(self, arrival: events.Deployed) -> bool:
        seen, player = self.witness, self.witness.owner(arrival.unit)
        if arrival.rule == self._paid == OUTFLANKING:
            edges = set(Edge) - own_edges(seen, seen.sides[self._rule.who.opposite])
            return is_by_an_edge(seen, arrival, edges, wholly=False)
        if arrival.rule == self._paid == FORCED_MARCH:
            is_clear = not seen.enemies_near(seen.living[arrival.unit], 9 - SLACK, seen.after(arrival))
            zones = seen.zones_of(player)
            return is_clear and any(stands_in(seen, arrival, zone.outline, wholly=True) for zone in zones)
        return is_by_an_edge(seen, arrival, own_edges(seen, player), wholly=self._rule.wholly)

    def _is_spent(self, unit: int) -> bool:
        seen = self.witness
        first, *others = mustered = seen.mustered_in(unit)
        if others:
            return 4 * len(seen.living[unit]) <= len(mustered)
        return 4 * seen.wounds[first] <= seen.muster.models[first].wounds
