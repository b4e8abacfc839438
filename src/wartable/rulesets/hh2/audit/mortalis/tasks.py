"""Sealing Access Points and unbinding Warp Nexuses, by the house rules that the battle was fought with."""

from collections import Counter
from collections.abc import Iterator

from wartable.engine import events
from wartable.engine.answers import Fault
from wartable.rulesets.hh2.audit.mortalis.briefs import MortalisCheck
from wartable.rulesets.hh2.audit.mortalis.ground import is_near
from wartable.rulesets.hh2.audit.witness import HeresyWitness
from wartable.rulesets.hh2.mortalis.missions.house_rules import LOST_PAGES
from wartable.rulesets.hh2.terms import FALLING_BACK, LOCKED, PINNED, Phase
from wartable.rulesets.hh2.wargear_terms import GearQuantity

_WORKS_AT = "works at "
_NEXUS_RADIUS = 1.5


class Tasks(MortalisCheck):
    """A token goes only when enough tries at it have succeeded, each by a unit that was free to make it."""

    def __init__(self, witness: HeresyWitness) -> None:
        super().__init__(witness)
        pages = LOST_PAGES.of(witness.setup)
        sealing, unbinding = (
            (pages.sealing.reach, 1),
            (pages.unbinding.reach + _NEXUS_RADIUS, pages.unbinding.integrity),
        )
        self._reach, self._needed = sealing if self.brief.is_a_flood else unbinding
        self._tried: list[str] = []
        self._testing: int | None = None
        self._successes = Counter[str]()

    def judge(self, event: events.Event) -> Iterator[Fault]:
        """Judge a try, and the removal of a token."""
        seen = self.witness
        match event:
            case events.PhaseBegan():
                self._tried, self._testing = [], None
            case events.Noted(unit=int(unit)) if event.text.startswith(_WORKS_AT):
                site = event.text.removeprefix(_WORKS_AT)
                if bar := self._bar(unit, site):
                    yield Fault(event.rule, f"{seen.name(unit)} may not work at {site}: {bar}")
                self._tried.append(site)
                is_a_smith = any(seen.value(model, GearQuantity.BATTLESMITH, 0) for model in seen.kinds(unit))
                self._testing = None if self.brief.is_a_flood and is_a_smith else unit
                self._successes[site] += self._testing is None
            case events.Tested() if event.unit == self._testing:
                self._successes[self._tried[-1]] += event.passed
                self._testing = None
            case events.TokenRemoved() if self._successes[event.name] < self._needed:
                yield Fault(event.rule, f"{event.name} is {event.fate} without the work that it takes")

    def _bar(self, unit: int, site: str) -> str:
        seen = self.witness
        is_its_task = (seen.owner(unit) == self.attacker) != self.brief.is_a_flood
        if not (is_its_task and seen.is_its_phase(unit, Phase.SHOOTING)) or site in self._tried:
            return "it is not its side's task now, or has been tried in this turn"
        if any(seen.has(unit, status.name) for status in (PINNED, FALLING_BACK, LOCKED)):
            return "it is Pinned, Falling Back or locked in combat"
        if site not in seen.tokens or is_near(seen, unit, self._reach, seen.tokens[site].point) is False:
            return "it is not near enough"
        enemies = (each for each in seen.units_on_table() if seen.are_foes(unit, each))
        return (
            "an enemy is near" if any(is_near(seen, it, self._reach, seen.tokens[site].point) for it in enemies) else ""
        )
