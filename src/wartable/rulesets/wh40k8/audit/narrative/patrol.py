"""Patrol: who starts on the table, and how the rest arrive."""

from collections import Counter
from collections.abc import Iterator

from wartable.engine import events
from wartable.engine.answers import Fault
from wartable.engine.audit.witness import Check
from wartable.rulesets.wh40k8.audit.narrative.arrivals import is_by_an_edge, is_its_movement_phase, own_edges
from wartable.rulesets.wh40k8.audit.witness import Witness40k
from wartable.rulesets.wh40k8.missions.battlezones import night_fight
from wartable.rulesets.wh40k8.missions.crucible import patrol
from wartable.rulesets.wh40k8.missions.crucible.patrols import RULE, DeployPatrol, PatrolInForce
from wartable.rulesets.wh40k8.missions.narrative import reserves
from wartable.rulesets.wh40k8.missions.sides import Side
from wartable.table.zones import Edge

_ENCIRCLING = patrol.EncirclingReinforcements.stratagem.name
_SIGNAL = patrol.SignalTheAttack.stratagem.name
_RAPID = patrol.RapidReinforcements.stratagem.name
_DELAYED = patrol.DelayedReserves.stratagem.name


class Patrols(Check[Witness40k]):
    """No more units start on the table, or aboard what does, than the patrol has and the Stratagem adds."""

    def __init__(self, witness: Witness40k) -> None:
        super().__init__(witness)
        self._extra = Counter[int]()

    def faults(self, event: events.Event) -> Iterator[Fault]:
        """Judge the table as the battle begins."""
        seen = self.witness
        if isinstance(event, events.Spent) and event.rule == PatrolInForce.stratagem.name:
            self._extra[event.player] += 1
        elif isinstance(event, events.RoundBegan) and event.round == 1:
            riders = (unit for unit, transport in seen.inside.items() if transport in seen.positions)
            present = Counter(map(seen.owner, (*seen.units_on_table(), *riders)))
            for part in seen.mission.parts(DeployPatrol):
                if present[player := seen.sides[part.who]] > part.units + self._extra[player]:
                    yield Fault(RULE, f"player {player} starts with {present[player]} units")


class Reinforcement(Check[Witness40k]):
    """A unit arrives on its roll as the Stratagems have left it, and by its own edge unless it has paid."""

    def __init__(self, witness: Witness40k) -> None:
        super().__init__(witness)
        (self._part,) = witness.mission.parts(patrol.DrawnToBattle)
        self._paid = Counter[str]()
        self._rolls: dict[int | None, int] = {}
        self._delays: dict[int | None, int] = {}
        self._called: set[int | None] = set()
        """The units that were due once, and that a battlezone has held up."""

    def faults(self, event: events.Event) -> Iterator[Fault]:
        """Judge an arrival."""
        match event:
            case events.PhaseBegan():
                self._paid, self._rolls, self._delays = Counter(), {}, {}
            case events.Spent():
                self._paid[event.rule] += event.points if event.rule == _DELAYED else 1
            case events.Noted(opens=True, rule=reserves.RULE):
                self._delays[event.unit] = self._paid.pop(_DELAYED, 0)
            case events.Noted(rule=night_fight.FOG_OF_WAR, unit=int(unit), opens=True) if self._is_due(unit):
                self._called.add(unit)
            case events.Rolled(purpose="reserves", total=int(total)):
                self._rolls[event.unit] = total
            case events.Deployed() if event.rule in (reserves.RULE, _ENCIRCLING):
                if event.unit not in self._called and not self._is_due(event.unit):
                    yield Fault(event.rule, f"{self.witness.name(event.unit)} arrives when it is not due")
                if not self._is_well_placed(event):
                    yield Fault(event.rule, f"{self.witness.name(event.unit)} cannot arrive there")

    def _is_due(self, unit: int) -> bool:
        seen, part = self.witness, self._part
        if seen.round < part.from_round or not is_its_movement_phase(seen, unit):
            return False
        if unit not in self._rolls:
            return seen.round >= part.by_round or self._spends(_RAPID)
        need = part.attacker_on if seen.owner(unit) == seen.sides[Side.ATTACKER] else part.on
        return self._rolls[unit] + bool(self._paid[_SIGNAL]) - self._delays.get(unit, 0) >= need

    def _is_well_placed(self, arrival: events.Deployed) -> bool:
        seen = self.witness
        edges = own_edges(seen, seen.owner(arrival.unit))
        if arrival.rule == _ENCIRCLING and self._spends(_ENCIRCLING):
            edges = set(Edge) - own_edges(seen, seen.sides[Side.DEFENDER])
        return is_by_an_edge(seen, arrival, edges, self._part.within, wholly=self._part.wholly)

    def _spends(self, stratagem: str) -> bool:
        """Use up one payment for a Stratagem, if there is one."""
        is_paid = self._paid[stratagem] > 0
        self._paid[stratagem] -= is_paid
        return is_paid
