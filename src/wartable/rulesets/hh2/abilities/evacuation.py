"""The passengers of a Transport that has been destroyed."""

from dataclasses import dataclass
from functools import cached_property

import shapely

from wartable.engine.answers import Fault
from wartable.engine.decisions import MoveModels, Procedure, ask
from wartable.engine.moving import label, obstruction_fault
from wartable.engine.state import Unit
from wartable.rulesets.heresy.access import Door, dearest_first, spots_by
from wartable.rulesets.hh2.automatic_hits import hazard, inflict_hits
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.casualties import LOST
from wartable.rulesets.hh2.movement.limits import march
from wartable.rulesets.hh2.routines import routine, run_routines
from wartable.rulesets.hh2.terms import Routine
from wartable.rulesets.hh2.vehicles.access import file_out
from wartable.rulesets.hh2.vehicles.disembarking import alight
from wartable.rulesets.hh2.vehicles.terms import EXPLODED
from wartable.rulesets.hh2.wounds import Exposure
from wartable.table.kernels.layout import Floats
from wartable.table.marching import Steps
from wartable.table.measure import Outline, Point, Position, closer_than, towards, within

RULE = "Destroyed Transports"
FROM_A_WRECK = 3.0
FROM_A_CRATER = 1.0
"""How far from where an exploded Transport stood its survivors may be placed."""
EXPLOSION_STRENGTH = 8
_EXPLOSION = hazard(RULE, EXPLOSION_STRENGTH)


@routine(Routine.EVACUATE)
def _evacuate(battle: HeresyBattle, unit: Unit) -> Procedure[None]:
    """Passengers are hit by any explosion, get out or die for want of room, and take a Pinning test."""
    assert unit.inside is not None, "only passengers are evacuated"
    transport = battle.models[unit.inside]
    assert transport.fell_at is not None, "a Transport is destroyed on the table"
    if exploded := EXPLODED.on(transport):
        yield from inflict_hits(battle, unit, len(unit.models), _EXPLOSION, Exposure(unit, rule=RULE))
    if not unit.models:
        return
    escape = _Escape(battle, unit, transport.id, transport.fell_at, leaves_a_wreck=not exploded)
    steps = yield from escape.choose()
    trapped = [model for model in unit.models if model not in dict(steps)]
    for model in trapped:
        battle.slay(battle.models[model], rule=RULE)
    battle.tally(unit, LOST, len(trapped))
    if steps:
        alight(battle, unit, transport.id, steps, rule=RULE)
        yield from run_routines(battle, unit, [Routine.PINNING_TEST])


@dataclass(frozen=True)
class _Escape:
    """Where the survivors may stand."""

    battle: HeresyBattle
    unit: Unit
    transport: int
    at: Position
    leaves_a_wreck: bool

    @property
    def reach(self) -> float:
        """How far from the hull they may be."""
        return FROM_A_WRECK if self.leaves_a_wreck else FROM_A_CRATER

    def choose(self) -> Procedure[Steps]:
        """Their player places as many of them as there is room for."""
        if not self._most:
            return ()
        decision = MoveModels(
            player=self.unit.player,
            rule=RULE,
            prompt=f'Place {self.battle.name(self.unit)} within {self.reach:g}" of where its Transport stood',
            unit=self.unit.id,
            models=tuple(self.unit.models),
            allowance=None,
            check=self._faults,
            default=self._sheltering,
            plan=lambda point, _: self._near(point),
        )
        return (yield from ask(decision)).steps

    @cached_property
    def _hull(self) -> Outline:
        return self.battle.profiles[self.transport].footprint.outline(self.at)

    @cached_property
    def _spots(self) -> Floats:
        narrowest = min(self.battle.profiles[model].footprint.width for model in self.unit.models)
        spots = spots_by([Door("the hull", self._hull)], self.reach + narrowest / 2)
        if not self.leaves_a_wreck:
            return spots
        gaps = shapely.distance(shapely.Polygon(self._hull), shapely.points(spots))
        clear: Floats = spots[gaps >= max(map(self.battle.field.radius, self.unit.models))]
        return clear

    @cached_property
    def _most(self) -> Steps:
        """The fullest placing that is found, working outwards from the hull or from one of its corners."""
        plans = [self._fill(self._spots)]
        if len(plans[0]) < len(self.unit.models):
            plans += [self._fill(self._nearest(corner)) for corner in self._hull]
        return max(plans, key=len)

    def _sheltering(self) -> Steps:
        """On the far side from the nearest enemy."""
        field = self.battle.field
        enemies = [model for enemy in self.battle.enemies_of(self.unit.player) for model in enemy.models]
        if not enemies:
            return self._most
        nearest = field.position(enemies[field.gaps_to((self.at.point,), enemies).argmin()])
        return self._near(towards(self.at.point, (2 * self.at.x - nearest.x, 2 * self.at.y - nearest.y), self.reach))

    def _near(self, point: Point) -> Steps:
        steps = self._fill(self._nearest(point))
        return steps if len(steps) >= len(self._most) else self._most

    def _nearest(self, point: Point) -> Floats:
        spots: Floats = self._spots[((self._spots - point) ** 2).sum(axis=1).argsort(kind="stable")]
        return spots

    def _fill(self, spots: Floats) -> Steps:
        return file_out(self.battle, self.unit, dearest_first(self.battle, self.unit), spots, self.at.facing)

    def _faults(self, steps: Steps) -> list[Fault]:
        if len(steps) < len(self._most) or any(len(path) > 1 for _, path in steps):
            return [Fault(RULE, f"there is room for {len(self._most)} models, and each needs one position")]
        limits, faults = march(self.battle, self.unit, 0.0), []
        rehearsal = limits.rehearse()
        for model, (position,) in steps:
            rehearsal.set_down(model, position, self.unit.id)
            gap = float(rehearsal.field.gaps_to(self._hull, [model])[0])
            if obstruction := rehearsal.obstruction(model):
                faults.append(obstruction_fault(self.battle, model, obstruction))
            elif self.leaves_a_wreck and closer_than(gap, 0.0):
                faults.append(Fault(RULE, f"{label(self.battle, model)} would be on the wreck"))
            elif not within(max(gap, 0.0) + position.z, self.reach):
                faults.append(Fault(RULE, f'{label(self.battle, model)} would not be within {self.reach:g}"'))
        if not faults and len(limits.coherency.groups(rehearsal.field, list(dict(steps)))) > 1:
            faults.append(Fault("Unit Coherency", "the unit would not be in coherency"))
        return faults
