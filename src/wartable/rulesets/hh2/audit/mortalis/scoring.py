"""Every Victory point of a Zone Mortalis mission, and its winner, worked out again."""

from collections import Counter
from collections.abc import Iterator

from wartable.engine import events
from wartable.engine.answers import Fault
from wartable.engine.audit.shapes import area
from wartable.engine.interventions import UMPIRE
from wartable.rulesets.hh2.audit.mortalis import briefs
from wartable.rulesets.hh2.audit.mortalis.briefs import MortalisCheck
from wartable.rulesets.hh2.audit.names import REMEMBRANCER_CORPS
from wartable.rulesets.hh2.audit.witness import HeresyWitness
from wartable.rulesets.hh2.terms import FALLING_BACK, PINNED

SUDDEN_DEATH = "Sudden Death"
_GROUND = frozenset({briefs.SECTORS, briefs.QUARTERS, briefs.OBJECTIVE_ZONE})
_JUDGED_ELSEWHERE = UMPIRE, REMEMBRANCER_CORPS, *_GROUND
_BLOWS = events.WeaponUsed, events.Declared, events.Moved, events.Tested, events.PhaseEnded


class Tallies(MortalisCheck):
    """As each Game Turn ends, what has been scored so far under each rule is what has been earned so far."""

    def __init__(self, witness: HeresyWitness) -> None:
        super().__init__(witness)
        self._scored, self._due = Counter[tuple[int, str]](), Counter[tuple[int, str]]()
        self._first_losers: set[int] = set()
        self._is_first_blow_over = False
        self._primary = ""

    def judge(self, event: events.Event) -> Iterator[Fault]:
        """Follow the losses, and judge the score and the outcome."""
        seen = self.witness
        self._is_first_blow_over |= bool(self._first_losers) and isinstance(event, _BLOWS)
        match event:
            case events.Scored() if event.rule not in _JUDGED_ELSEWHERE or event.rule in self._strangers():
                self._scored[event.player, event.rule] += event.points
            case events.Slain(model=model) if "In a Challenge" in seen.statuses_on(model):
                is_a_character = "Character" in seen.profiles[model].sub_types
                self._due[1 - seen.owner(seen.own_unit(model)), briefs.CHAMPIONS] += is_a_character
            case events.Destroyed() if seen.round and not self._is_first_blow_over:
                if self.heads.get(event.unit) in self._lost(routed=False):
                    self._first_losers.add(seen.owner(event.unit))
            case events.TokenRemoved(fate="Sealed"):
                self._due[1 - self.attacker, briefs.SEALED] += 2
            case events.Noted(rule="Primary Nexus", player=int()):
                self._primary = event.text.removeprefix("makes ").removesuffix(" the Primary")
            case events.RoundBegan() if seen.round:
                yield from self._settle(is_the_end=False)
            case events.Ended():
                yield from self._settle(is_the_end=True)
                yield from self._outcome(event)

    def _strangers(self) -> frozenset[str]:
        """The Primary Objectives of other missions."""
        return _GROUND.difference(self.brief.scored)

    def _settle(self, *, is_the_end: bool) -> Iterator[Fault]:
        seen, due = self.witness, self._due.copy()
        due[1 - self.advantaged, briefs.COUNTER_STRIKE] = self._first_losers == {self.advantaged}
        for unit in self._lost(routed=is_the_end):
            scorer = 1 - seen.owner(unit)
            due[scorer, briefs.BLOOD_TOLL] += seen.muster.units[unit].role.casefold() in ("hq", "elite", "elites")
            due[scorer, briefs.KILLS] += scorer == self.attacker
        if is_the_end:
            there = self._in_the_zone()
            for player in seen.players:
                due[player, briefs.ZONE] = 2 * (there[player] > there[1 - player])
                due[player, SUDDEN_DEATH] = set(map(seen.owner, seen.units_present())) == {player}
        else:
            del due[1 - self.attacker, briefs.SEALED]
        for player, rule in sorted({*due, *self._scored}):
            earned = int(due[player, rule]) if rule in (*self.brief.scored, SUDDEN_DEATH) else 0
            if self._scored[player, rule] != earned:
                yield Fault(rule, f"player {player} has scored {self._scored[player, rule]}, and is due {earned}")
                self._scored[player, rule] = earned

    def _lost(self, *, routed: bool) -> set[int]:
        """The units that have no model left, or none that is not `routed`."""
        seen = self.witness
        steady = (unit for unit in range(len(seen.living)) if not (routed and seen.has(unit, FALLING_BACK.name)))
        left = {self.heads.get(seen.own_unit(model)) for unit in steady for model in seen.living[unit]}
        return {head for head in self.heads.values() if head is not None and head not in left}

    def _in_the_zone(self) -> Counter[int]:
        seen, zone = self.witness, self.witness.zone_of(1 - self.attacker)
        return Counter(
            seen.owner(unit)
            for unit in seen.units_on_table()
            if zone and not seen.has(unit, FALLING_BACK.name)
            if any(seen.base(model).overlaps(area(zone.outline)) for model in seen.standing(unit))
        )

    def _outcome(self, event: events.Ended) -> Iterator[Fault]:
        """A battle that is won on points is for another check."""
        seen, name = self.witness, None if self.witness.setup.own_mission else self.witness.muster.mission
        winners = None
        if name == briefs.STRATEGIUM and len(there := self._in_the_zone()) == 1:
            winners = tuple(there)
        elif name == briefs.CORRUPTION:
            own = (unit for unit in seen.units_on_table() if seen.owner(unit) == self.attacker)
            is_ready = any(not (seen.has(unit, PINNED.name) or seen.has(unit, FALLING_BACK.name)) for unit in own)
            is_won = is_ready and bool(self._primary) and self._primary not in seen.tokens
            winners = (self.attacker if is_won else 1 - self.attacker,)
        if winners != (event.outcome.winners if event.rule == name else None):
            yield Fault(seen.muster.mission, f"the mission's own terms make the winners {list(winners or ())}")
