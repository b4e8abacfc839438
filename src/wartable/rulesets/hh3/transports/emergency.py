"""Emergency Disembarkation."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from wartable.engine.answers import Fault
from wartable.engine.decisions import MoveModels, Procedure, ask
from wartable.engine.moving import label, obstruction_fault
from wartable.engine.state import Unit
from wartable.rulesets.heresy.access import Door, dearest_first, spots_by
from wartable.rulesets.hh3.battle import Battle3e
from wartable.rulesets.hh3.movement.limits import march
from wartable.rulesets.hh3.statuses import check_or_suffer
from wartable.rulesets.hh3.terms import PINNED
from wartable.rulesets.hh3.transports.disembarking import TOUCHING, alight
from wartable.table import kernels
from wartable.table.coherency import Coherency
from wartable.table.kernels.layout import Floats
from wartable.table.marching import March, Step, Steps
from wartable.table.measure import Outline, Point, Position
from wartable.table.pathfinding import nearest_first
from wartable.table.placement import first_free
from wartable.table.rehearsal import Rehearsal

RULE = "Emergency Disembarkation"
_CRUSH = 5.0
"""How far from the hull places are sought for those who cannot touch it."""


def bail_out(battle: Battle3e, unit: Unit) -> Procedure[None]:
    """Passengers are put down against their Transport, or die for want of room, and then Check against Pinning."""
    yield from scramble_out(battle, unit, rule=RULE)
    yield from check_or_suffer(battle, unit, PINNED, why=RULE)


def scramble_out(battle: Battle3e, unit: Unit, *, rule: str) -> Procedure[None]:
    """Passengers are put down against their Transport, whether it stands or has just been removed."""
    assert unit.inside is not None, "only passengers disembark"
    transport = battle.models[unit.inside]
    at = transport.position or transport.fell_at
    assert at is not None, "a Transport is left on the table"
    alight(battle, unit, (yield from _Escape(battle, unit, transport.id, at, rule).choose()), rule=rule)


@dataclass(frozen=True)
class _Escape:
    """Where the passengers may stand: against the hull if there is room, and otherwise against each other."""

    battle: Battle3e
    unit: Unit
    transport: int
    at: Position
    rule: str

    def choose(self) -> Procedure[Steps]:
        """Their player places as many of them as there is room for."""
        if not self._sheltering:
            return ()
        decision = MoveModels(
            player=self.unit.player,
            rule=self.rule,
            prompt=f"Place {self.battle.name(self.unit)} against its Transport",
            unit=self.unit.id,
            models=tuple(self.unit.models),
            allowance=None,
            check=self._faults,
            default=lambda: self._sheltering,
            plan=lambda point, _: self._sheltering if self._faults(near := self._fill(point)) else near,
        )
        return (yield from ask(decision)).steps

    @cached_property
    def _sheltering(self) -> Steps:
        """On the far side from the nearest enemy."""
        field, (x, y) = self.battle.field, self.at.point
        enemies = [model for enemy in self.battle.enemies_of(self.unit.player) for model in enemy.models]
        threat = field.position(enemies[field.gaps_to(((x, y),), enemies).argmin()]) if enemies else self.at
        return self._fill((2 * x - threat.x, 2 * y - threat.y))

    @cached_property
    def _hull(self) -> Outline:
        return self.battle.profiles[self.transport].footprint.outline(self.at)

    @cached_property
    def _limits(self) -> March:
        return march(self.battle, self.unit, 0.0)

    def _rehearse(self) -> Rehearsal:
        """The battlefield with the Transport still on it."""
        rehearsal = self._limits.rehearse()
        rehearsal.set_down(self.transport, self.at, self.battle.own_unit(self.transport).id)
        return rehearsal

    def _fill(self, near: Point) -> Steps:
        """As many as fit, working round from the side that is nearest a point."""
        rehearsal, steps = self._rehearse(), list[Step]()
        spots = nearest_first(spots_by([Door("the hull", self._hull)], _CRUSH), near)
        inches = kernels.to_edges(np.array(self._hull), spots)
        for model in dearest_first(self.battle, self.unit):
            rehearsal.set_down(model, self.at, self.unit.id)
            footprint = self.battle.profiles[model].footprint
            touching: Floats = spots[inches <= min(footprint.width, footprint.length) / 2 + TOUCHING - 0.05]
            spot = first_free(rehearsal, model, touching, steps, self._limits.coherency) or first_free(
                rehearsal, model, touching, [], self._limits.coherency
            )
            if spot is None and steps:
                spot = first_free(rehearsal, model, spots, steps, Coherency(TOUCHING, 0.0))
            if spot is None:
                rehearsal.field.remove(model)
                continue
            steps.append(Step(model, (Position(*spot, 0.0, self.at.facing).rounded(),)))
            rehearsal.set_down(model, steps[-1].path[0])
        return tuple(steps)

    def _against_the_hull(self, steps: Steps) -> list[int]:
        rehearsal = self._rehearse()
        for model, path in steps:
            rehearsal.set_down(model, path[0], self.unit.id)
        return [model for model, _ in steps if rehearsal.field.distance([model], [self.transport]) <= TOUCHING]

    def _faults(self, steps: Steps) -> list[Fault]:
        battle, most = self.battle, self._sheltering
        if steps == most:
            return []
        if len(steps) < len(most) or any(len(path) > 1 for _, path in steps):
            return [Fault(self.rule, f"there is room for {len(most)} models, and each needs one position")]
        rehearsal, faults = self._rehearse(), []
        for model, (position,) in steps:
            rehearsal.set_down(model, position, self.unit.id)
            if obstruction := rehearsal.obstruction(model):
                faults.append(obstruction_fault(battle, model, obstruction))
        huddles = Coherency(TOUCHING, 0.0).groups(rehearsal.field, [self.transport, *dict(steps)])
        strays = [model for huddle in huddles if self.transport not in huddle for model in huddle]
        faults += [
            Fault(self.rule, f"{label(battle, model)} would not touch the hull or a comrade") for model in strays
        ]
        if not faults and len(self._against_the_hull(steps)) < (room := len(self._against_the_hull(most))):
            faults.append(Fault(self.rule, f"there is room for {room} models to touch the hull, and they must"))
        return faults
