"""What a move may pass through, and where it may leave a unit."""

from collections.abc import Iterator, Mapping

from wartable.engine import events
from wartable.engine.answers import Fault
from wartable.engine.audit.coherency import ACROSS, COHERENCY, groups_of
from wartable.engine.audit.obstacles import MODELS, Leeway
from wartable.engine.audit.shapes import SLACK
from wartable.engine.audit.witness import Check
from wartable.rulesets.heresy.terms import COHERENCY_DISTANCE, LOCKED
from wartable.rulesets.hh3.audit import names
from wartable.rulesets.hh3.audit.witness import Witness3e
from wartable.rulesets.hh3.movement.terms import Going
from wartable.table.measure import Position

_KEEP_AWAY = 1.0
_IN_GOOD_ORDER = (
    *(names.MOVEMENT, names.RUSH, names.REPOSITION, names.EVADE, names.DISENGAGE, names.CONSOLIDATE),
    *(names.DEPLOYMENT, names.INFILTRATE, names.DISEMBARKING, *names.ARRIVALS),
)
_AT_A_DISTANCE = *_IN_GOOD_ORDER, names.FALL_BACK
_IN_A_PRESS = names.FALL_BACK, names.DISENGAGE, names.PILE_IN, names.RETURN


def leeway(seen: Witness3e, move: events.Moved) -> Leeway:
    """Troops give way to friends and to Vehicles, and to those who move within a combat or leave one.

    A Titan steps over all but its own kind, and stops on troops; those under it then get out through anything.
    """
    unit, others = move.unit, [each for each in seen.units_on_table() if each != move.unit]
    troops = [each for each in others if not seen.profile_of(each).is_armoured]
    titans = [each for each in others if seen.is_titan(each)]
    if seen.is_a_stride(move):
        return Leeway([each for each in others if each not in titans], impassable_terrain=True, underfoot=troops)
    if move.rule in names.SHOVES or seen.allows(unit, Going.SOAR):
        return Leeway([unit, *others], impassable_terrain=True)
    drives = seen.allows(unit, Going.DRIVE)
    passed = [each for each in troops if not seen.has(each, LOCKED.name) and (drives or not seen.are_foes(unit, each))]
    passed += [each for each in others if seen.is_aloft(each)]
    passed += [each for each in others if each in seen.fought or seen.has(each, LOCKED.name)] * (
        move.rule in _IN_A_PRESS
    )
    passed += titans * (move.rule == names.REPOSITION)
    return Leeway([unit, *passed], seen.allows(unit, Going.CROSS_IMPASSABLE_TERRAIN))


class Formation(Check[Witness3e]):
    """A move that is a player's to choose scatters no unit further, and keeps an inch from the enemy."""

    def faults(self, event: events.Event) -> Iterator[Fault]:
        """Judge where a deployment or a move ends."""
        seen = self.witness
        if not isinstance(event, events.Deployed | events.Moved) or not any(seen.paths(event)):
            return
        after = seen.after(event)
        groups = self._groups(event.unit, after) if event.rule in _IN_GOOD_ORDER else 1
        if groups > 1 and groups > self._groups(event.unit, seen.positions):
            yield Fault(COHERENCY, f"{seen.name(event.unit)} ends in {groups} separate groups")
        if event.rule in _AT_A_DISTANCE and not self._may_stop_anywhere(event.unit):
            yield from self._enemies_too_near(event, after)
        if event.rule == names.CHARGE_MOVE and isinstance(event, events.Moved) and not self._is_at_its_target(event):
            yield Fault(event.rule, f"{seen.name(event.unit)} moves at a unit that is not its target")

    def _is_at_its_target(self, move: events.Moved) -> bool:
        return move.target is not None and self.witness.has_declared(names.CHARGE, move.unit, move.target)

    def _groups(self, unit: int, at: Mapping[int, Position]) -> int:
        seen = self.witness
        inches = max(seen.value(model, COHERENCY_DISTANCE, ACROSS) for model in seen.kinds(unit))
        return len(groups_of(seen, seen.living[unit], at, inches))

    def _may_stop_anywhere(self, unit: int) -> bool:
        """A Titan treads on the enemy, and a Vehicle is halted among them by Death or Glory."""
        seen = self.witness
        return seen.was_halted(unit) or seen.is_titan(unit)

    def _enemies_too_near(self, event: events.Deployed | events.Moved, at: Mapping[int, Position]) -> Iterator[Fault]:
        seen = self.witness
        for model, _ in seen.paths(event):
            for other in seen.near(model, _KEEP_AWAY, at):
                enemy = seen.unit_of(other)
                is_near = seen.are_foes(event.unit, enemy) and seen.distance([model], [other], at) < _KEEP_AWAY - SLACK
                if is_near and not (seen.is_neutral(enemy) or seen.is_neutral(event.unit) or seen.is_aloft(enemy)):
                    yield Fault(MODELS, f'{seen.label(model)} ends within 1" of the enemy {seen.label(other)}')
