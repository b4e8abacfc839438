"""Getting into Transports and Buildings, and out of them."""

from collections.abc import Iterator

from wartable.engine import events
from wartable.engine.answers import Fault
from wartable.engine.audit.shapes import Base, exceeds
from wartable.engine.audit.witness import Check
from wartable.rulesets.hh3.audit import names
from wartable.rulesets.hh3.audit.witness import Witness3e
from wartable.rulesets.hh3.profiles import Stat
from wartable.rulesets.hh3.terms import Act, Phase, Quantity
from wartable.rulesets.hh3.transports.terms import Carriage, carrying

_BOARDING_REACH = 2.0
_SECOND_RANK = 2.0
"""How far from the hull passengers who may not move are set down."""
_CRUSH = 5.0
"""How far from the hull a crowd that has bailed out may reach."""
_OUTLINE_SLACK = 0.3
"""The gap within which a model counts as touching a hull."""


class Transports(Check[Witness3e]):
    """Distances are to the hull, on whichever side its Access Points are. Where a macro-drill is, no event shows."""

    def __init__(self, witness: Witness3e) -> None:
        super().__init__(witness)
        self._boarded: set[int] = set()
        self._alighted: set[int] = set()
        self._fallen: dict[int, Base] = {}
        """Where each Transport was destroyed."""

    def faults(self, event: events.Event) -> Iterator[Fault]:
        """Judge an embarkation, a disembarkation, and that no one stays in a Transport that is gone."""
        seen = self.witness
        match event:
            case events.Slain() if event.model in seen.positions and seen.passengers(event.model):
                self._fallen[event.model] = seen.base(event.model)
            case events.Withdrawn(model=int(transport), unit=unit):
                if bar := self._no_room(unit, transport) or self._bar_to_embarking(event, transport):
                    yield Fault(names.EMBARKING, f"{seen.name(unit)} may not embark: {bar}")
                self._boarded.add(unit)
            case events.Deployed() if event.unit in seen.inside:
                if bar := self._bar_to_leaving(event, seen.inside[event.unit]):
                    yield Fault(event.rule, f"{seen.name(event.unit)} may not get out: {bar}")
                self._alighted.add(event.unit)
            case events.PhaseEnded():
                self._boarded, self._alighted = set(), set()
                for unit in seen.passengers(*seen.slain):
                    yield Fault(names.EMERGENCY, f"{seen.name(unit)} is still in a Transport that has been destroyed")

    def _no_room(self, unit: int, transport: int) -> str:
        seen, carrier = self.witness, self.witness.unit_of(transport)
        others = [each for each in seen.passengers(transport) if each != unit]
        if seen.are_foes(unit, carrier) and (others or not seen.is_neutral(carrier)):
            return f"{seen.label(transport)} is the enemy's"
        for model in seen.kinds(unit):
            if not (seen.may(model, Carriage.RIDE) or seen.may(transport, carrying(seen.profiles[model].unit_type))):
                return f"{seen.label(transport)} carries no {seen.profiles[model].unit_type} models"
        needed = sum(seen.least(model, Quantity.BULK, 1) for each in (unit, *others) for model in seen.living[each])
        is_full = needed > seen.profiles[transport].capacity or (
            others and not seen.may(transport, Carriage.CARRY_SEVERAL)
        )
        return f"{seen.label(transport)} has no room for it" if is_full else ""

    def _bar_to_embarking(self, event: events.Withdrawn, transport: int) -> str:
        seen, unit = self.witness, event.unit
        if seen.phase == Phase.DEPLOYMENT and not seen.standing(unit):
            return ""
        if seen.is_its_phase(unit, Phase.START) and not (seen.standing(unit) or transport in seen.positions):
            return ""
        is_due = seen.is_its_phase(unit, Phase.MOVEMENT) or seen.reaction_of(unit) in (names.REPOSITION, names.EVADE)
        if not (is_due and seen.standing(unit) and transport in seen.positions) or unit in self._alighted:
            return "it has no move in which to, or they are not both on the table"
        if rule := seen.bar(transport, Carriage.TAKE_ON):
            return f"{rule} forbids it"
        return _too_far([seen.base(model) for model in seen.standing(unit)], seen.base(transport), _BOARDING_REACH)

    def _bar_to_leaving(self, event: events.Deployed, transport: int) -> str:
        seen, unit = self.witness, event.unit
        bases = [seen.base(model, path[-1]) for model, path in seen.paths(event)]
        if event.rule not in names.WAYS_OUT:
            return "that is no way out of a Transport"
        if seen.is_drilling(transport):
            return ""
        if event.rule != names.DISEMBARKING:
            is_a_drill = seen.may(transport, carrying("Automata")) and transport in seen.positions
            hull = seen.base(transport) if is_a_drill else self._fallen.get(transport)
            return _too_far(bases, hull, _CRUSH) if hull else "its Transport has not been destroyed"
        if not seen.is_its_phase(unit, Phase.MOVEMENT) or transport not in seen.positions or unit in self._boarded:
            return "it has no move in which to, or its Transport is not on the table"
        if rule := seen.bar(transport, Carriage.SET_DOWN) or seen.forbids(unit, Act.MOVE):
            return f"{rule} forbids it"
        speed = max((seen.stat(model, Stat.M) for model in seen.kinds(unit)), default=0)
        return _too_far(bases, seen.base(transport), max(speed, _SECOND_RANK))


def _too_far(bases: list[Base], hull: Base, reach: float) -> str:
    gap = max((base.gap(hull) for base in bases), default=0.0)
    return f'a model is {gap:.2f}" from the hull' if exceeds(gap, reach + _OUTLINE_SLACK) else ""
