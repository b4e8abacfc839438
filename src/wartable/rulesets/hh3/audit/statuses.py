"""What Checks are made against, and the Tactical Statuses and repairs that hang on the dice."""

from collections.abc import Iterator

from wartable.engine import events
from wartable.engine.answers import Fault
from wartable.engine.audit.witness import Check
from wartable.rulesets.hh3.audit import names
from wartable.rulesets.hh3.audit.witness import Witness3e
from wartable.rulesets.hh3.faction_terms import NUNCIO_VOX, PRIMAL_TERROR
from wartable.rulesets.hh3.movement.terms import BATTLESMITH
from wartable.rulesets.hh3.profiles import Stat
from wartable.rulesets.hh3.psychic.terms import MIND_BURST, NULLIFY
from wartable.rulesets.hh3.terms import ROUTED, TACTICAL_STATUSES, Act, Phase, Quantity

_CHECKS = {
    "Leadership Check": Stat.LD,
    "Cool Check": Stat.CL,
    "Willpower Check": Stat.WP,
    "Intelligence Check": Stat.IN,
}
_TACTICAL = frozenset(status.name for status in TACTICAL_STATUSES)
_JOINING = "Joining and Leaving"
_GIVEN_OUTRIGHT = (
    *("Vehicle Damage Table", "Shock", "Out of Coherency", "Perils of the Warp", "Combat Resolution"),
    *(names.FALL_BACK, names.TRAMPLING, PRIMAL_TERROR, _JOINING),
)
"""The rules that give a status with no Check, or by another unit's."""
_LIFTED_OUTRIGHT = ROUTED.name, _JOINING, MIND_BURST, names.EXTRACTION
_LIFTED_BY_A_CHECK = names.FALL_BACK, NUNCIO_VOX, BATTLESMITH
_REMOVING, _REPAIR = "Removing Statuses", "Repair Test"
_REPAIRED_ON = 6
_ANY_RESULT = 100
_SWARM, _EASIEST_SWARM = "Swarm Assault", 2
"""A Minoris crew and the Light Sub-type each take 1 off the roll. Antigrav never makes up for the climb."""


class Nerves(Check[Witness3e]):
    """A Check is of two dice, against no more than the best of a unit's models could have."""

    def faults(self, event: events.Event) -> Iterator[Fault]:
        """Judge the terms of a Check."""
        seen = self.witness
        if not (isinstance(event, events.Tested) and event.rule in _CHECKS):
            return
        if len(event.faces) != 2 and (event.faces or event.passed):
            yield Fault(event.rule, f"{seen.name(event.unit)} does not throw two dice")
        if any(reason.startswith((NULLIFY, NUNCIO_VOX)) for reason in event.because):
            return  # it hangs on a model of another unit
        best = max((self._best(model, _CHECKS[event.rule]) for model in seen.kinds(event.unit)), default=0)
        best += _EASIEST_SWARM * (_CHECKS[event.rule] is Stat.IN and _SWARM in event.because)
        if (event.against or 0) > best:
            yield Fault(event.rule, f"{seen.name(event.unit)} Checks against {event.against}, and has at most {best}")

    def _best(self, model: int, stat: Stat) -> int:
        seen = self.witness
        easier = _ANY_RESULT - seen.least(model, Quantity.CHECK_RESULT, _ANY_RESULT)
        return max(seen.stat(model, stat) + easier, seen.printed(model, stat))


class Statuses(Check[Witness3e]):
    """A Tactical Status comes of a failed Check and goes by a roll, unless a rule gives it or ends it outright."""

    def __init__(self, witness: Witness3e) -> None:
        super().__init__(witness)
        self._failed: set[int] = set()
        """The units that have failed a Check in this phase."""

    def faults(self, event: events.Event) -> Iterator[Fault]:
        """Judge the start or the end of a Tactical Status."""
        match event:
            case events.PhaseBegan():
                self._failed = set()
            case events.Tested(passed=False):
                self._failed.add(event.unit)
            case events.StatusChanged(unit=int(unit)) if event.status in _TACTICAL:
                if bar := self._bar_to_gaining(event, unit) if event.on else self._bar_to_losing(event, unit):
                    change = "becomes" if event.on else "is no longer"
                    yield Fault(event.rule, f"{self.witness.name(unit)} {change} {event.status}, and {bar}")

    def _bar_to_gaining(self, event: events.StatusChanged, unit: int) -> str:
        seen = self.witness
        acts = (Act.SUFFER_STATUSES, Act.ROUT) if event.status == ROUTED.name else (Act.SUFFER_STATUSES,)
        rules = [max(seen.bar(model, act) for act in acts) for model in seen.kinds(unit)]
        if rules and all(rules) and event.rule != _JOINING:
            return f"{rules[0]} forbids it"
        return "" if unit in self._failed or event.rule in _GIVEN_OUTRIGHT else "it has failed no Check"

    def _bar_to_losing(self, event: events.StatusChanged, unit: int) -> str:
        seen, roll = self.witness, self.witness.rolled
        if event.rule in _LIFTED_OUTRIGHT:
            return ""
        is_due = seen.is_its_phase(unit, Phase.END) and roll is not None and roll.unit == unit
        if isinstance(roll, events.Tested):
            is_earned = roll.passed and (event.rule in _LIFTED_BY_A_CHECK or (is_due and event.rule == _REMOVING))
        else:
            need = min((seen.least(it, Quantity.REPAIR_TEST, _REPAIRED_ON) for it in seen.kinds(unit)), default=0)
            is_earned = is_due and roll is not None and event.rule == roll.rule == _REPAIR and (roll.total or 0) >= need
        return "" if is_earned else "no roll has rid it of that"


class Repairs(Check[Witness3e]):
    """Wounds and Hull Points come back only by a roll for the rule that restores them, or a Battlesmith's Check."""

    def faults(self, event: events.Event) -> Iterator[Fault]:
        """Judge a cure."""
        seen, roll = self.witness, self.witness.rolled
        if not isinstance(event, events.Healed):
            return
        rule = "Intelligence Check" if event.rule == BATTLESMITH else event.rule
        if roll is None or roll.rule != rule or roll.passed == 0:
            yield Fault(event.rule, f"{seen.label(event.model)} regains Wounds without a roll for {event.rule}")
