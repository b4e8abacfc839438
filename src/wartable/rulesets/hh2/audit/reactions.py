"""Reactions: the allotment, who may react, and to what."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from wartable.effects.vocabulary import Trigger
from wartable.engine import events
from wartable.engine.answers import Fault
from wartable.engine.audit.shapes import exceeds
from wartable.engine.audit.witness import Check
from wartable.rulesets.hh2.audit import names
from wartable.rulesets.hh2.audit.witness import HeresyWitness
from wartable.rulesets.hh2.missions.terms import Arrival, Company
from wartable.rulesets.hh2.morale_terms import BLIND_PANIC, CHARGE_DECLARED, CORE_REACTION
from wartable.rulesets.hh2.special_rules.legions.terms import Riposte
from wartable.rulesets.hh2.terms import Act, Phase, Quantity, Timing
from wartable.rulesets.hh2.wargear_terms import GearRoutine

RULE = "Reactions"
ALLOTMENT = "Reaction Allotments"
_BASE, _MOST = 1, 3
_REACH = 12.0
_ONCE_A_BATTLE = frozenset(Riposte)
_PROCEDURES = {names.DISPLACEMENT: GearRoutine.DISPLACE.value}
"""The procedures that offer Reactions, where they are not named for them."""


class _Occasion(NamedTuple):
    """A phase's Reactions: the Core ones, where rules offer others, what adds to the allotment, and any common ones."""

    core: tuple[str, ...]
    timing: Timing
    bonus: Quantity
    common: tuple[str, ...] = ()


_BY_PHASE: dict[str, _Occasion] = {
    Phase.MOVEMENT: _Occasion(
        (names.ADVANCE, names.WITHDRAW),
        Timing.ENEMY_MOVED,
        Quantity.MOVEMENT_REACTIONS,
        (names.INTERCEPTOR, names.DEATH_OR_GLORY),
    ),
    Phase.SHOOTING: _Occasion((names.RETURN_FIRE, names.EVADE), Timing.SHOT_AT, Quantity.SHOOTING_REACTIONS),
    Phase.ASSAULT: _Occasion((names.OVERWATCH, names.HOLD_THE_LINE), Timing.CHARGED, Quantity.ASSAULT_REACTIONS),
}


class Reactions(Check[HeresyWitness]):
    """Each Reaction answers the active player's latest move or declaration, or an arrival."""

    def __init__(self, witness: HeresyWitness) -> None:
        super().__init__(witness)
        self._paid: Counter[int] = Counter()
        self._provocation: events.Moved | events.Deployed | events.Declared | None = None
        self._arrivals: set[int] = set()
        """The models that have come from Reserve in this phase, with their passengers."""
        self._leader: events.Reacted | None = None
        """The latest Reaction, while others may join in it."""
        self._awaits_its_roll = False
        """Whether a charge has been declared, and its distance not yet rolled."""
        self._spent: set[tuple[int, str]] = set()
        self._panicked: set[int] = set()
        """The units whose next move is only a part of another's Fall Back Move, and so provokes nothing itself."""

    def faults(self, event: events.Event) -> Iterator[Fault]:
        """Judge a Reaction."""
        seen = self.witness
        match event:
            case events.PhaseBegan():
                self._paid, self._provocation, self._arrivals, self._leader = Counter(), None, set(), None
                self._panicked.clear()
            case events.Tested(passed=False) if BLIND_PANIC in event.because:
                self._panicked.add(event.unit)
            case events.Moved() if event.unit in self._panicked:
                self._panicked.remove(event.unit)
            case events.Deployed() if event.rule in names.ARRIVALS:
                units = event.unit, *seen.passengers(*seen.living[event.unit])
                self._arrivals.update(model for unit in units for model in seen.living[unit])
            case events.Moved() | events.Deployed() | events.Declared():
                if seen.owner(event.unit) == seen.player and event.rule != names.EVACUATION:
                    self._provocation, self._leader = event, None
                    self._awaits_its_roll = isinstance(event, events.Declared) and event.action == "charge"
            case events.Rolled(purpose="charge"):
                self._awaits_its_roll = False
            case events.Reacted():
                yield from self._reaction(event, seen.owner(event.unit))

    def _reaction(self, event: events.Reacted, player: int) -> Iterator[Fault]:
        seen, joins_in = self.witness, self._joins_in(event)
        if bar := self._bar(event) or ("" if joins_in else self._bar_to_leading(event, player)):
            yield Fault(RULE, f"{seen.name(event.unit)} may not {event.rule}: {bar}")
        if event.rule != names.DEATH_OR_GLORY:  # it answers the impact, and another unit may yet answer the move
            self._provocation = None
        self._leader = None if joins_in and event.rule in _ONCE_A_BATTLE else event
        self._spent.add((player, event.rule))
        if joins_in or (event.rule == names.INTERCEPTOR and seen.allows(event.unit, Arrival.INTERCEPT_FREELY)):
            return
        self._paid[player] += 1
        if (made := self._paid[player]) > (allotment := self._allotment(player)):
            yield Fault(ALLOTMENT, f"this is Reaction {made} of the phase, and the allotment is {allotment}")

    def _joins_in(self, event: events.Reacted) -> bool:
        """Whether a unit shares the last one's Reaction, at no cost."""
        leader = self._leader
        if leader is None or (leader.rule, leader.against) != (event.rule, event.against):
            return False
        in_formation = all(self.witness.allows(each.unit, Company.REACT_AS_ONE) for each in (leader, event))
        return event.rule == Riposte.UNITY_OF_PURPOSE or (in_formation and event.rule != names.INTERCEPTOR)

    def _bar(self, event: events.Reacted) -> str:
        seen, unit = self.witness, event.unit
        if not self._has(unit, event.rule):
            return "it is not a Reaction of this phase that the unit has"
        if not seen.are_enemies(seen.owner(unit), seen.player):
            return "it is its own turn"
        if unit in seen.reacting:
            return "it has already reacted in this phase"
        if not seen.standing(unit):
            return "it is not on the table"
        if event.rule == names.INTERCEPTOR and seen.allows(unit, Arrival.INTERCEPT_REGARDLESS):
            return ""
        rule = seen.forbids(unit, Act.REACT) or (event.rule == names.EVADE and seen.forbids(unit, Act.EVADE))
        return f"{rule} forbids it" if rule else ""

    def _bar_to_leading(self, event: events.Reacted, player: int) -> str:
        if event.rule in _ONCE_A_BATTLE and (player, event.rule) in self._spent:
            return "it is made once a battle"
        return "" if self._is_provoked(event) else "nothing has provoked it"

    def _has(self, unit: int, reaction: str) -> bool:
        seen, occasion = self.witness, _BY_PHASE.get(self.witness.phase)
        if occasion is None:
            return False
        if reaction in occasion.core:
            return not seen.forbids(unit, CORE_REACTION)
        timings = (occasion.timing, CHARGE_DECLARED) if self._awaits_its_roll else (occasion.timing,)
        offers = (each for model in seen.kinds(unit) for timing in timings for each in seen.effects(model, timing))
        procedures = (each.effect.procedure for each in offers if isinstance(each.effect, Trigger))
        return reaction in occasion.common or _PROCEDURES.get(reaction, reaction) in procedures

    def _is_provoked(self, event: events.Reacted) -> bool:
        seen, cause = self.witness, self._provocation
        if event.rule == names.INTERCEPTOR:
            return not self._arrivals.isdisjoint(seen.standing(event.against))
        if cause is None:
            return False
        if event.against not in (cause.unit, *(seen.unit_of(eyes[0]) for eyes in seen.vantages(cause.unit))):
            return False
        if event.rule == names.DEATH_OR_GLORY:
            return isinstance(cause, events.Moved) and (cause.rule, cause.target) == (names.RAM, event.unit)
        if seen.phase == Phase.MOVEMENT:
            return not exceeds(seen.distance(seen.standing(event.unit), seen.standing(event.against)), _REACH)
        return isinstance(cause, events.Declared) and event.unit in cause.targets

    def _allotment(self, player: int) -> int:
        seen = self.witness
        if seen.phase not in _BY_PHASE:
            return 0
        units = (seen.kinds(unit) for unit in range(len(seen.living)) if seen.owner(unit) == player)
        bonuses = (max(seen.value(model, _BY_PHASE[seen.phase].bonus, 0) for model in each) for each in units if each)
        return min(_MOST, _BASE + sum(bonuses))
