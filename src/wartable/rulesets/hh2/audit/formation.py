"""Where a move may leave a unit: in coherency, and an inch from any enemy that it is not closing with."""

from collections.abc import Iterator, Mapping

from wartable.engine import events
from wartable.engine.answers import Fault
from wartable.engine.audit.obstacles import MODELS
from wartable.engine.audit.shapes import SLACK
from wartable.engine.audit.witness import Check
from wartable.rulesets.hh2.audit.allowances import CHARGE, PILE_IN
from wartable.rulesets.hh2.audit.witness import HeresyWitness
from wartable.rulesets.hh2.terms import Quantity
from wartable.table.measure import TOLERANCE, Position, within
from wartable.table.terrain import Kind

COHERENCY = "Unit Coherency"
_ACROSS, _UP = 2, 6
_KEEP_AWAY = 1.0
_ACROSS_A_BARRICADE = 2.0


class Formation(Check[HeresyWitness]):
    """A unit that casualties have scattered may stay so, but no move may scatter a unit further."""

    def __init__(self, witness: HeresyWitness) -> None:
        super().__init__(witness)
        self._charging: dict[int, tuple[int, ...]] = {}

    def faults(self, event: events.Event) -> Iterator[Fault]:
        """Judge where a deployment or a move ends."""
        seen = self.witness
        if isinstance(event, events.Declared) and event.action == "charge":
            self._charging[event.unit] = event.targets
        if not isinstance(event, events.Deployed | events.Moved) or not any(seen.paths(event)):
            return
        after = seen.after(event)
        groups = self._groups(event.unit, after)
        if groups > 1 and groups > self._groups(event.unit, seen.positions):
            yield Fault(COHERENCY, f"{seen.name(event.unit)} ends in {groups} separate groups")
        yield from self._enemies_too_near(event, after)
        if event.rule == CHARGE and not self._reaches_its_target(event.unit, after):
            yield Fault(CHARGE, f"{seen.name(event.unit)} does not reach its Primary Target")

    def _groups(self, unit: int, at: Mapping[int, Position]) -> int:
        seen = self.witness
        apart = [model for model in seen.living[unit] if model in at]
        inches, groups = seen.value(apart[0], Quantity.COHERENCY, _ACROSS) if apart else 0, 0
        while apart:
            groups, group = groups + 1, [apart.pop()]
            for member in group:
                base = seen.base(member, at[member])
                linked = [
                    other
                    for other in seen.near(member, inches + SLACK, {each: at[each] for each in (member, *apart)})
                    if within(base.gap(seen.base(other, at[other])), inches)
                    and within(abs(at[member].z - at[other].z), _UP)
                ]
                group += linked
                apart = [other for other in apart if other not in linked]
        return groups

    def _enemies_too_near(self, event: events.Deployed | events.Moved, at: Mapping[int, Position]) -> Iterator[Fault]:
        """A model that closes with an enemy may pass near others, and may not touch them."""
        seen, unit = self.witness, event.unit
        quarry = {CHARGE: self._charging.get(unit, ()), PILE_IN: seen.fighting(unit)}.get(event.rule, ())
        least = TOLERANCE if event.rule in (CHARGE, PILE_IN) else _KEEP_AWAY - SLACK
        for model, _ in seen.paths(event):
            for other in seen.near(model, _KEEP_AWAY, at):
                enemy = seen.unit_of(other)
                if seen.are_foes(unit, enemy) and enemy not in quarry and seen.distance([model], [other], at) < least:
                    yield Fault(MODELS, f'{seen.label(model)} ends within 1" of the enemy {seen.label(other)}')

    def _reaches_its_target(self, unit: int, at: Mapping[int, Position]) -> bool:
        seen = self.witness
        targets = [model for primary in self._charging.get(unit, ())[:1] for model in seen.standing(primary)]
        inches = seen.distance(seen.standing(unit), targets, at)
        return inches <= SLACK or (
            inches <= _ACROSS_A_BARRICADE + SLACK
            and any(
                seen.base(model, at[model]).gap(barricade) <= SLACK
                for barricade in seen.terrain(Kind.BARRICADE)
                for model in seen.standing(unit)
            )
        )
