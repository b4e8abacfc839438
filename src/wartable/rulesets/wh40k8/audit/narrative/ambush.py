"""Ambush!, and its variant at Dhorak Pass."""

from collections.abc import Iterator

from wartable.engine import events
from wartable.engine.answers import Fault
from wartable.engine.audit.shapes import SLACK, exceeds
from wartable.engine.audit.witness import Check
from wartable.rulesets.wh40k8.audit.moves import longest_move
from wartable.rulesets.wh40k8.audit.narrative.arrivals import is_its_movement_phase
from wartable.rulesets.wh40k8.audit.witness import Witness40k
from wartable.rulesets.wh40k8.missions.crucible.ambush import TheTablesTurned
from wartable.rulesets.wh40k8.missions.crucible.dhorak_pass import IS_ODOSKI, ODOSKI, DaemonicAmbush
from wartable.rulesets.wh40k8.missions.crucible.escape_route import RULE
from wartable.rulesets.wh40k8.missions.deployment import IS_LEFT_OUT
from wartable.rulesets.wh40k8.missions.narrative import bombardment
from wartable.rulesets.wh40k8.missions.sides import Side
from wartable.rulesets.wh40k8.movement.terms import Pace
from wartable.rulesets.wh40k8.terms import DiceTest, Phase


class Escapes(Check[Witness40k]):
    """Only Defenders leave, from within a move of the Escape Route, and the result follows from those that did."""

    def __init__(self, witness: Witness40k) -> None:
        super().__init__(witness)
        self._gone: set[int] = set()
        self._left_out: set[int] = set()
        self._moved: set[int] = set()
        self._advances: dict[int, float] = {}
        """How far each model that Advances can go, before any mines on the way have slowed it."""
        self._odoski: int | None = None

    def faults(self, event: events.Event) -> Iterator[Fault]:
        """Judge an escape, a return or the outcome."""
        seen = self.witness
        match event:
            case events.PhaseBegan():
                self._moved, self._advances = set(), {}
            case events.Rolled(purpose=DiceTest.ADVANCE, total=int(total), unit=int(unit)):
                self._advances |= {model: longest_move(seen, model) + total for model in seen.standing(unit)}
            case events.Moved():
                self._moved.add(event.unit)
            case events.Noted(unit=int(unit)) if event.text == IS_LEFT_OUT:
                self._left_out.add(unit)
            case events.Noted() if event.text == IS_ODOSKI:
                self._odoski = event.unit
            case events.Withdrawn(for_good=True):
                self._gone.add(event.unit)
                if not self._can_leave(event.unit):
                    yield Fault(RULE, f"{seen.name(event.unit)} cannot move off by the {RULE}")
            case events.Deployed() if event.unit in self._gone:
                yield Fault(RULE, f"{seen.name(event.unit)} has escaped, and comes back")
            case events.Ended() if event.rule in (RULE, ODOSKI) and event.outcome.winners != (self._winner(),):
                yield Fault(event.rule, "the result is not the one that the escaped units give")

    def _can_leave(self, unit: int) -> bool:
        """A passenger is judged with its transport, and a move in another phase is an ability's."""
        seen = self.witness
        if not seen.owner(unit) == seen.player == seen.sides.get(Side.DEFENDER):
            return False
        if not seen.standing(unit):
            return seen.inside.get(unit) in seen.positions
        edge = next(zone for zone in seen.zones if zone.name == RULE).edges[0]
        return seen.phase != Phase.MOVEMENT or (
            unit not in self._moved
            and not any(
                exceeds(edge.distance(seen.setup.table, seen.positions[model].point), self._reach(model))
                for model in seen.standing(unit)
            )
        )

    def _reach(self, model: int) -> float:
        seen = self.witness
        return self._advances.get(model, longest_move(seen, model) + seen.at_most(model, Pace.ADVANCE, 0))

    def _winner(self) -> int:
        seen = self.witness
        defender = seen.sides[Side.DEFENDER]
        column = [at for at in range(len(seen.sheets)) if seen.owner(at) == defender and at not in self._left_out]
        escaped, level = (sum(seen.sheets[unit].power_rating for unit in units) for units in (self._gone, column))
        return defender if 3 * escaped >= level or self._odoski in self._gone else seen.sides[Side.ATTACKER]


class PaidFor(Check[Witness40k]):
    """There is no bombardment that was not bought, and the Defender goes first only on a 6 that was."""

    def __init__(self, witness: Witness40k) -> None:
        super().__init__(witness)
        self._paid: set[str] = set()
        self._first: Side | None = Side.ATTACKER

    def faults(self, event: events.Event) -> Iterator[Fault]:
        """Judge a shelling, or the first turn."""
        tables = TheTablesTurned.stratagem.name
        match event:
            case events.Spent():
                self._paid.add(event.rule)
            case events.Noted(rule=bombardment.RULE) if event.rule not in self._paid:
                yield Fault(event.rule, "it has not been paid for")
            case events.Rolled() if event.rule == tables and tables in self._paid:
                self._first = Side.DEFENDER if event.total == 6 else Side.ATTACKER
            case events.PhaseBegan(round=1) if self._first:
                if event.player != self.witness.sides.get(self._first):
                    yield Fault("First Turn", f"the {self._first} should have the first turn")
                self._first = None


class Summoning(Check[Witness40k]):
    """The Daemons come no sooner than they are due, and no nearer."""

    def faults(self, event: events.Event) -> Iterator[Fault]:
        """Judge an arrival."""
        seen = self.witness
        if isinstance(event, events.Deployed) and event.rule == DaemonicAmbush.name:
            (part,) = seen.mission.parts(DaemonicAmbush)
            near = seen.enemies_near(seen.living[event.unit], part.clear_of_enemies - SLACK, seen.after(event))
            if near or seen.round < part.from_round or not is_its_movement_phase(seen, event.unit):
                yield Fault(part.name, f"{seen.name(event.unit)} cannot arrive there now")
