"""Characters and specialists joining and leaving units."""

from collections.abc import Iterator

from wartable.engine import events
from wartable.engine.answers import Fault
from wartable.engine.audit.coherency import ACROSS
from wartable.engine.audit.shapes import exceeds
from wartable.engine.audit.witness import Check
from wartable.rulesets.hh2.audit import names
from wartable.rulesets.hh2.audit.corridors import is_in_corridors
from wartable.rulesets.hh2.audit.witness import HeresyWitness
from wartable.rulesets.hh2.missions.terms import Company
from wartable.rulesets.hh2.terms import FALLING_BACK, LOCKED, Phase, Quantity

RULE = "Joining and Leaving Units"
_BEFORE_THE_BATTLE = Company.COME_AND_GO, Company.BE_ASSIGNED, Company.DEPLOY_AS_ONE


class Attachments(Check[HeresyWitness]):
    """Once the battle has begun, only Independent Characters join units, in their own Movement phase."""

    def __init__(self, witness: HeresyWitness) -> None:
        super().__init__(witness)
        self._companions: dict[int, int] = {}
        """A character that has just left another, and so may follow it into a unit."""

    def faults(self, event: events.Event) -> Iterator[Fault]:
        """Judge a joining or a parting."""
        seen = self.witness
        if isinstance(event, events.Joined) and (bar := self._bar_to_joining(event, event.unit, event.target)):
            yield Fault(RULE, f"{seen.name(event.unit)} may not join {seen.name(event.target)}: {bar}")
        if isinstance(event, events.Parted) and (bar := self._bar_to_parting(event.unit, event.target)):
            yield Fault(RULE, f"{seen.name(event.unit)} may not leave {seen.name(event.target)}: {bar}")
        self._companions = {event.unit: event.target} if isinstance(event, events.Parted) else {}

    def _bar_to_joining(self, event: events.Joined, unit: int, host: int) -> str:
        seen = self.witness
        if unit == host or seen.owner(unit) != seen.owner(host) or not (seen.living[unit] and seen.living[host]):
            return "they are not two units of one army"
        if seen.forbids(host, Company.BE_JOINED):
            return "no model may join it"
        if seen.phase == Phase.DEPLOYMENT and not (seen.standing(unit) or seen.standing(host)):
            has_retinue = event.rule == names.RETINUE and seen.sheets[host][1].parent is not None
            return "" if has_retinue or any(seen.allows(unit, act) for act in _BEFORE_THE_BATTLE) else "no rule lets it"
        if not (seen.is_its_phase(unit, Phase.MOVEMENT) and seen.allows(unit, Company.COME_AND_GO)):
            return "it is not an Independent Character in its Movement phase"
        if self._is_tied_up(unit) or self._is_tied_up(host):
            return "one of them is locked in combat or Falling Back"
        if is_in_corridors(seen) and not (seen.standing(unit) or seen.standing(host)):
            return ""
        party = unit, self._companions.get(unit, unit)
        return "" if any(self._are_together(each, host) for each in party) else "they are not in coherency"

    def _bar_to_parting(self, unit: int, host: int) -> str:
        seen = self.witness
        leaving = [model for model in seen.living[host] if seen.own_unit(model) == unit]
        if unit == host or not leaving:
            return "it has not joined it"
        outlives = host not in map(seen.own_unit, seen.living[host])
        if seen.may(leaving[0], Company.DEPLOY_AS_ONE) or outlives:
            return ""
        is_free = seen.is_its_phase(unit, Phase.MOVEMENT) and not self._is_tied_up(host)
        return "" if is_free and seen.may(leaving[0], Company.COME_AND_GO) else "it is not free to go"

    def _is_tied_up(self, unit: int) -> bool:
        return any(self.witness.has(unit, status.name) for status in (LOCKED, FALLING_BACK))

    def _are_together(self, unit: int, host: int) -> bool:
        seen = self.witness
        if unit in seen.inside:
            return seen.inside[unit] == seen.inside.get(host)
        reach = max(seen.value(model, Quantity.COHERENCY, ACROSS) for model in seen.kinds(host))
        gaps = (seen.base(one).gap(seen.base(other)) for one in seen.standing(unit) for other in seen.standing(host))
        return not all(exceeds(gap, reach) for gap in gaps)
