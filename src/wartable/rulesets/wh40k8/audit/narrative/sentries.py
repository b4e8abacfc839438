"""Sentries, the alarm, and the two missions that have them."""

import math
from collections.abc import Iterator

from wartable.engine import events
from wartable.engine.answers import Fault
from wartable.engine.audit.shapes import SLACK, exceeds, length
from wartable.engine.audit.witness import Check
from wartable.rulesets.wh40k8.audit.narrative.arrivals import is_by_an_edge, own_edges
from wartable.rulesets.wh40k8.audit.sequence import TurnSequence
from wartable.rulesets.wh40k8.audit.witness import Witness40k
from wartable.rulesets.wh40k8.keywords import Keyword
from wartable.rulesets.wh40k8.missions.crucible import sabotage, spy
from wartable.rulesets.wh40k8.missions.narrative import reserves
from wartable.rulesets.wh40k8.missions.narrative.sentries import alarm
from wartable.rulesets.wh40k8.missions.narrative.sentries.extras import Extra
from wartable.rulesets.wh40k8.missions.narrative.sentries.posting import INNER_RING, POSTING, PostSentries
from wartable.rulesets.wh40k8.missions.narrative.sentries.response import Response
from wartable.rulesets.wh40k8.missions.narrative.sentries.rounds import CONTEST
from wartable.rulesets.wh40k8.missions.sides import Side
from wartable.rulesets.wh40k8.terms import PHASES, Phase
from wartable.table.zones import Edge


class AlarmedSequence(TurnSequence):
    """The alarm cuts a turn short. If that turn is the Defender's, they have another."""

    def faults(self, event: events.Event) -> Iterator[Fault]:
        """Follow the alarm, and judge all else as usual."""
        seen = self.witness
        if isinstance(event, events.Noted) and event.rule == alarm.RAISED and self._to_come is not None:
            turn = seen.round, seen.player
            again = [(*turn, phase) for phase in PHASES if seen.player == seen.sides[Side.DEFENDER]]
            self._to_come = [*again, *(each for each in self._to_come if each[:2] != turn)]
        yield from super().faults(event)


class Watchfulness(Check[Witness40k]):
    """Until the alarm the Defender has only Sentries, which move by the dice; and nothing that raises it is missed."""

    def __init__(self, witness: Witness40k) -> None:
        super().__init__(witness)
        self._is_quiet = True
        self._sentries: list[int] = []
        self._used: set[str] = set()
        self._camouflaged: set[int | None] = set()
        self._contest: list[int] = []
        self._noise = ""
        """What has happened that must raise the alarm before the next phase."""

    def faults(self, event: events.Event) -> Iterator[Fault]:
        """Judge an event that comes before the alarm."""
        seen = self.witness
        match event:
            case events.Noted(rule=alarm.RAISED | alarm.RAISED_AT_THE_END):
                if not self._is_quiet:
                    yield Fault(alarm.RULE, "the alarm is raised twice")
                self._is_quiet = False
            case _ if not self._is_quiet:
                pass
            case events.Deployed(rule=rule) if rule == POSTING:
                self._sentries.append(event.unit)
            case events.Deployed() if seen.owner(event.unit) == seen.sides[Side.DEFENDER]:
                yield Fault(alarm.RULE, f"{seen.name(event.unit)} is set up before the alarm")
            case events.RoundBegan(round=1):
                yield from self._posts()
            case events.Rolled(total=int(total)) if event.purpose == CONTEST:
                self._contest = [*self._contest[-1:], total]
            case events.Moved() if event.unit in self._sentries and seen.phase != Phase.FIGHT:
                yield from self._round(event)
            case events.PhaseBegan() if self._noise:
                yield Fault(alarm.RULE, f"{self._noise}, and no alarm is raised")
                self._noise = ""
            case _:
                self._listen(event)

    def _round(self, move: events.Moved) -> Iterator[Fault]:
        most = max(self._contest) if len(set(self._contest)) > 1 and move.rule == alarm.RULE else 0
        if any(exceeds(length(path), most) for _, path in self.witness.paths(move)):
            yield Fault(alarm.RULE, f'{self.witness.name(move.unit)} may move only {most}"')

    def _listen(self, event: events.Event) -> None:
        seen = self.witness
        match event:
            case events.Spent():
                self._used.add(event.rule)
            case events.Noted(rule="Camouflage"):
                self._camouflaged.add(event.unit)
            case events.Declared(action="shooting"):
                self._used.discard("Silenced Weapons")
            case events.WeaponUsed() if seen.phase == Phase.SHOOTING and "Silenced Weapons" not in self._used:
                self._noise = "shots are fired"
            case events.PhaseEnded() if seen.phase == Phase.MOVEMENT:
                for unit in filter(self._is_spotted, seen.units_on_table()):
                    self._noise = f"{seen.name(unit)} is within spotting range"

    def _is_spotted(self, unit: int) -> bool:
        seen = self.witness
        inches = alarm.range_for(
            seen.sheets[unit].power_rating,
            camouflaged=unit in self._camouflaged,
            by_night="Night Raid" in self._used and seen.round == 1,
            sensors="Sensors" in self._used,
        )
        is_intruder = seen.owner(unit) == seen.sides[Side.ATTACKER]
        return is_intruder and bool(seen.enemies_near(seen.standing(unit), inches - SLACK))

    def _posts(self) -> Iterator[Fault]:
        seen = self.witness
        centre = seen.setup.table.width / 2, seen.setup.table.depth / 2
        inner = sum(not exceeds(seen.distance_to(centre, sentry), INNER_RING) for sentry in self._sentries)
        if any(inner < math.ceil(len(self._sentries) / step.one_in) for step in seen.mission.parts(PostSentries)):
            yield Fault(alarm.RULE, f'only {inner} Sentries are within {INNER_RING}" of the centre')


class Responders(Check[Witness40k]):
    """The Defender's Reserves roll in the first turn after the alarm, and arrive by an edge and clear of the enemy."""

    def __init__(self, witness: Witness40k) -> None:
        super().__init__(witness)
        self._rule = witness.mission.parts(Response)[0]
        self._turns: int | None = None
        """How many the Defender has begun since the alarm."""
        self._rolls: dict[int | None, int] = {}

    def faults(self, event: events.Event) -> Iterator[Fault]:
        """Judge an arrival."""
        seen, defender = self.witness, self.witness.sides.get(Side.DEFENDER)
        match event:
            case events.Noted(rule=alarm.RAISED | alarm.RAISED_AT_THE_END):
                self._turns = 0
            case events.PhaseBegan(phase=Phase.MOVEMENT) if event.player == defender and self._turns is not None:
                self._turns += 1
            case events.Rolled(purpose="reserves", total=int(total)):
                self._rolls[event.unit] = total
            case events.Deployed(rule=reserves.RULE | "Rapid Response") if seen.owner(event.unit) == defender:
                if reason := self._objection(event):
                    yield Fault(event.rule, f"{seen.name(event.unit)} {reason}")

    def _objection(self, arrival: events.Deployed) -> str:
        seen, rule, is_rushed = self.witness, self._rule, arrival.rule != reserves.RULE
        if self._turns == 1 and not is_rushed and self._rolls.get(arrival.unit, 0) < rule.on:
            return f"arrives without rolling {rule.on}+"
        ours, theirs = (own_edges(seen, seen.sides[side]) for side in (Side.DEFENDER, Side.ATTACKER))
        if not is_by_an_edge(seen, arrival, set(Edge) - theirs if is_rushed else ours, wholly=not is_rushed):
            return "is not by an edge that it may use"
        is_close = seen.enemies_near(seen.living[arrival.unit], rule.clear_of_enemies - SLACK, seen.after(arrival))
        return f'arrives within {rule.clear_of_enemies}" of an enemy' * bool(is_close)


class Demolition(Check[Witness40k]):
    """Sabotage is attempted at the Objective, by units that may; and the result follows from the attempts."""

    def __init__(self, witness: Witness40k) -> None:
        super().__init__(witness)
        self._score = 0
        self._spent: list[int] = []

    def faults(self, event: events.Event) -> Iterator[Fault]:
        """Judge an attempt, or the result."""
        seen = self.witness
        match event:
            case events.Noted(rule=sabotage.ATTEMPT, unit=int(unit)):
                if unit in self._spent or seen.is_a(unit, Keyword.VEHICLE) or seen.is_a(unit, Keyword.MONSTER):
                    yield Fault(sabotage.RULE, f"{seen.name(unit)} has no attempt to make")
                if not seen.standing(unit) or exceeds(seen.distance_to(seen.markers[0], unit), sabotage.REACH):
                    yield Fault(sabotage.RULE, f"{seen.name(unit)} is not at the Objective")
                self._score += 1
                self._spent.append(unit)
            case events.Spent(rule="Extra Explosives"):
                del self._spent[-1:]
            case events.Spent(rule="Cut the Wires"):
                self._score -= 1
            case events.Rolled(rule=sabotage.RULE, total=int(total)):
                self._score += total
            case events.Ended(rule=sabotage.RULE):
                yield from _verdict(seen, event, attacker_wins=self._score >= sabotage.DESTROYED_ON)


class Extraction(Check[Witness40k]):
    """The Spy is set up by a hiding place, and wins the battle by living."""

    def __init__(self, witness: Witness40k) -> None:
        super().__init__(witness)
        self._spy: int | None = None

    def faults(self, event: events.Event) -> Iterator[Fault]:
        """Judge the find, or the result."""
        seen = self.witness
        if isinstance(event, events.Deployed) and self._spy is None and seen.is_a(event.unit, Extra.SPY):
            self._spy = event.unit
            ((model, (at,)),) = event.steps
            if all(exceeds(math.dist(at.point, it) - seen.radii[model], spy.REACH) for it in seen.markers.values()):
                yield Fault(spy.RULE, "the Spy is not set up by a hiding place")
        elif isinstance(event, events.Ended) and event.rule in ("The Spy", spy.RULE):
            yield from _verdict(seen, event, attacker_wins=self._spy is not None and bool(seen.living[self._spy]))


def _verdict(seen: Witness40k, end: events.Ended, *, attacker_wins: bool) -> Iterator[Fault]:
    side = Side.ATTACKER if attacker_wins else Side.DEFENDER
    if end.outcome.winners != (seen.sides[side],):
        yield Fault(end.rule, f"the {side} has won, and the result says otherwise")
