"""Reactions: the allotment, who may react, and to what."""

from collections.abc import Iterator

from wartable.effects.vocabulary import Modify
from wartable.engine import events
from wartable.engine.answers import Fault
from wartable.engine.audit.shapes import exceeds
from wartable.engine.audit.witness import Check
from wartable.rulesets.hh2.audit.allowances import ADVANCE, WITHDRAW
from wartable.rulesets.hh2.audit.attacks import OVERWATCH, RETURN_FIRE
from wartable.rulesets.hh2.audit.witness import HeresyWitness
from wartable.rulesets.hh2.terms import Act, Phase, Quantity

RULE = "Reactions"
ALLOTMENT = "Reaction Allotments"
_BASE, _MOST = 1, 3
_REACH = 12.0
_EVADE = "Evade"
_BY_PHASE: dict[str, tuple[tuple[str, ...], Quantity]] = {
    Phase.MOVEMENT: ((ADVANCE, WITHDRAW), Quantity.MOVEMENT_REACTIONS),
    Phase.SHOOTING: ((RETURN_FIRE, _EVADE), Quantity.SHOOTING_REACTIONS),
    Phase.ASSAULT: ((OVERWATCH, "Hold the Line"), Quantity.ASSAULT_REACTIONS),
}


class Reactions(Check[HeresyWitness]):
    """Each Reaction answers the active player's latest move or declaration."""

    def __init__(self, witness: HeresyWitness) -> None:
        super().__init__(witness)
        self._reacted: list[int] = []
        self._provocation: events.Moved | events.Declared | None = None

    def faults(self, event: events.Event) -> Iterator[Fault]:
        """Judge a Reaction."""
        seen = self.witness
        match event:
            case events.PhaseBegan():
                self._reacted, self._provocation = [], None
            case events.Moved() | events.Declared() if seen.owner(event.unit) == seen.player:
                self._provocation = event
            case events.Reacted():
                if bar := self._bar(event):
                    yield Fault(RULE, f"{seen.name(event.unit)} may not {event.rule}: {bar}")
                self._reacted.append(event.unit)
                self._provocation = None
                player = seen.owner(event.unit)
                made, allotment = sum(seen.owner(unit) == player for unit in self._reacted), self._allotment(player)
                if made > allotment:
                    yield Fault(ALLOTMENT, f"this is Reaction {made} of the phase, and the allotment is {allotment}")

    def _bar(self, event: events.Reacted) -> str:
        seen, unit = self.witness, event.unit
        if seen.phase not in _BY_PHASE or event.rule not in _BY_PHASE[seen.phase][0]:
            return "it is not a Reaction of this phase"
        if not seen.are_enemies(seen.owner(unit), seen.player):
            return "it is its own turn"
        if unit in self._reacted:
            return "it has already reacted in this phase"
        if rule := seen.forbids(unit, Act.REACT) or (event.rule == _EVADE and seen.forbids(unit, Act.EVADE)):
            return f"{rule} forbids it"
        return "" if self._is_provoked(event) else "nothing has provoked it"

    def _is_provoked(self, event: events.Reacted) -> bool:
        seen, cause = self.witness, self._provocation
        if cause is None or cause.unit != event.against:
            return False
        if seen.phase == Phase.MOVEMENT:
            return not exceeds(seen.distance(seen.standing(event.unit), seen.standing(event.against)), _REACH)
        return isinstance(cause, events.Declared) and event.unit in cause.targets

    def _allotment(self, player: int) -> int:
        seen = self.witness
        if seen.phase not in _BY_PHASE:
            return 0
        models = [model for unit in seen.units_on_table() if seen.owner(unit) == player for model in seen.kinds(unit)]
        effects = [each.effect for model in models for each in seen.effects(model, _BY_PHASE[seen.phase][1])]
        return min(_MOST, _BASE + sum(effect.add for effect in effects if isinstance(effect, Modify)))
