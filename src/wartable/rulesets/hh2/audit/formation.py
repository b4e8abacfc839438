"""Where a move may leave a unit: in coherency, and an inch from any enemy that it is not closing with."""

import math
from collections.abc import Iterator, Mapping

from wartable.engine import events
from wartable.engine.answers import Fault
from wartable.engine.audit.coherency import ACROSS, COHERENCY, groups_of
from wartable.engine.audit.obstacles import MODELS
from wartable.engine.audit.shapes import SLACK, Base, length
from wartable.engine.audit.witness import Check
from wartable.rulesets.hh2.audit.corridors import climbing, is_in_corridors, partition
from wartable.rulesets.hh2.audit.names import CHALLENGE, CHARGE, EMBARKING, PILE_IN, RAM
from wartable.rulesets.hh2.audit.witness import HeresyWitness
from wartable.rulesets.hh2.movement.terms import Going
from wartable.rulesets.hh2.terms import Quantity
from wartable.table.measure import TOLERANCE, Path, Position, towards
from wartable.table.terrain import Kind

_KEEP_AWAY = 1.0
_ACROSS_A_BARRICADE = 2.0


class Formation(Check[HeresyWitness]):
    """A unit that casualties have scattered may stay so, but no move may scatter a unit further.

    The rules excuse three: a move to embark, a Pile-in, in which only some models may move, and a charge in which
    every model cut off from the initial charger makes contact, goes as far as it may, or finds its way to the
    enemy or to its unit blocked.
    """

    def __init__(self, witness: HeresyWitness) -> None:
        super().__init__(witness)
        self._charging: dict[int, tuple[int, ...]] = {}
        self._paused: dict[int, int] = {}
        """For a unit that has paused in its move, how many groups it was in as it set out."""
        self._is_in_corridors = is_in_corridors(witness)

    def faults(self, event: events.Event) -> Iterator[Fault]:
        """Judge where a deployment or a move ends."""
        seen = self.witness
        if isinstance(event, events.Declared) and event.action == "charge":
            self._charging[event.unit] = event.targets
        if (
            not isinstance(event, events.Deployed | events.Moved)
            or event.rule == CHALLENGE
            or (isinstance(event, events.Moved) and seen.is_dragged(event))
            or not any(seen.paths(event))
        ):
            return
        if isinstance(event, events.Moved) and event.pauses:
            self._paused.setdefault(event.unit, self._groups_now(event.unit))
            return
        after, before = seen.after(event), self._paused.pop(event.unit, 0)
        groups = len(self._groups(event.unit, after))
        if groups > 1 and groups > (before or self._groups_now(event.unit)) and not self._is_excused(event, after):
            yield Fault(COHERENCY, f"{seen.name(event.unit)} ends in {groups} separate groups")
        if event.rule != CHARGE:
            yield from self._enemies_too_near(event, after)
        elif not self._reaches_its_target(event.unit, after):
            yield Fault(CHARGE, f"{seen.name(event.unit)} does not reach its Primary Target")

    def _is_excused(self, event: events.Deployed | events.Moved, at: Mapping[int, Position]) -> bool:
        if event.rule != CHARGE or isinstance(event, events.Deployed):
            return event.rule in (PILE_IN, EMBARKING)
        seen, paths = self.witness, dict(self.witness.paths(event))
        enemies = [model for unit in self._charging.get(event.unit, ()) for model in seen.standing(unit)]
        first = next(iter(paths))
        van, *stragglers = sorted(self._groups(event.unit, at), key=lambda group: first not in group)
        return bool(enemies) and all(
            event.allowance - self._spent(model, paths.get(model, (at[model],))) <= 2 * seen.radii[model]
            or seen.distance([model], enemies, at) <= SLACK
            or self._is_blocked(model, enemies, at)
            or self._is_blocked(model, van, at)
            for group in stragglers
            for model in group
        )

    def _spent(self, model: int, path: Path) -> float:
        return length(path) + (climbing(self.witness, model, path) if self._is_in_corridors else 0)

    def _is_blocked(self, model: int, goals: list[int], at: Mapping[int, Position]) -> bool:
        """Whether a model, a wall or Impassable Terrain is within a base's width, on the way to the nearest goal."""
        seen, start, width = self.witness, at[model], 2 * self.witness.radii[model]
        nearest = min((at[goal].point for goal in goals), key=lambda point: math.dist(point, start.point))
        x, y = towards(start.point, nearest, width)
        way = Base.swept(seen.muster.models[model].footprint, start, start._replace(x=x, y=y))
        others = [seen.base(other, at[other]) for other in seen.near(model, width, at)]
        return (
            any(map(way.overlaps, others))
            or way.overlaps(seen.scenery.impassable)
            or bool(seen.scenery.solids_under(way))
        )

    def _groups_now(self, unit: int) -> int:
        return len(self._groups(unit, self.witness.positions, doubt=True))

    def _groups(self, unit: int, at: Mapping[int, Position], *, doubt: bool = False) -> list[list[int]]:
        seen, kinds = self.witness, self.witness.kinds(unit)
        lagging = {seen.kind(model) for model in kinds if seen.may(model, Going.LAG_BEHIND)}
        models = [model for model in seen.living[unit] if seen.kind(model) not in lagging]
        inches = max(seen.value(model, Quantity.COHERENCY, ACROSS) for model in kinds)
        if not self._is_in_corridors:
            return groups_of(seen, models, at, inches)
        return groups_of(seen, models, at, inches, partition(seen, doubt=doubt))

    def _enemies_too_near(self, event: events.Deployed | events.Moved, at: Mapping[int, Position]) -> Iterator[Fault]:
        """A model that Piles-in or Rams may stop near enemies other than its quarry, and may not touch them."""
        seen, unit = self.witness, event.unit
        rammed = [event.target] if isinstance(event, events.Moved) and event.target is not None else []
        closing = {PILE_IN: seen.fighting(unit), RAM: rammed}
        quarry, least = (closing[event.rule], TOLERANCE) if event.rule in closing else ([], _KEEP_AWAY - SLACK)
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
                for barricade in seen.terrain(Kind.BARRICADE, Kind.FUEL_PIPES)
                for model in seen.standing(unit)
            )
        )
