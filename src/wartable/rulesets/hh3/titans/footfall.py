"""The ground that a Titan's feet cover as it moves, and making room for them."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np

from wartable.engine.answers import Fault
from wartable.engine.decisions import MoveModels, Procedure, ask
from wartable.engine.moving import label, obstruction_fault
from wartable.engine.state import Unit
from wartable.rulesets.hh3.battle import Battle3e
from wartable.rulesets.hh3.casualties import remove
from wartable.rulesets.hh3.movement.limits import OUT_OF_CONTACT, march
from wartable.rulesets.hh3.movement.terms import Going
from wartable.table.footprints import OVAL_CORNERS, Footprint, Shape
from wartable.table.kernels.layout import Floats
from wartable.table.marching import March, Step, Steps
from wartable.table.measure import TOLERANCE, Outline, Path, Position, path_length, placed, within
from wartable.table.pathfinding import nearest_first
from wartable.table.placement import first_free, spots_by

_SEARCHED = 6.0
"""How far from the ground that must be cleared a place is sought for a model."""
_AS_CLOSE = 0.5
"""A place counts as the closest if it is within this of being so."""


def ground_under(footprint: Footprint, at: Position) -> Outline:
    """The ground that a footprint stands on. A round one is drawn about its circle, so that none of it is left out."""
    bulge = footprint.radius * (1 / math.cos(math.pi / OVAL_CORNERS) - 1) if footprint.shape is Shape.ROUND else 0.0
    return placed(footprint.corners(inset=-bulge), at.point, at.facing)


def swept(footprint: Footprint, start: Position, end: Position) -> Outline:
    """The ground that a footprint covers on one leg of a path, facing as it does at the end."""
    before, after = ground_under(footprint, start._replace(facing=end.facing)), ground_under(footprint, end)
    dx, dy = end.x - start.x, end.y - start.y
    sides = zip(before, (*before[1:], before[0]), strict=True)
    leads = [(bx - ax) * dy < (by - ay) * dx for (ax, ay), (bx, by) in sides]
    corners = ((after if it else before)[at] for at, side in enumerate(leads) for it in (leads[at - 1], side))
    return tuple(dict.fromkeys(corners))


def crossed(battle: Battle3e, titan: Unit, path: Path) -> list[Unit]:
    """The other units that have a model on a Titan's Line of Movement, or where it stops. None that is aloft."""
    footprint, field = battle.profiles[titan.models[0]].footprint, battle.field
    legs = pairwise(path) if len(path) > 1 else [(path[0], path[0])]
    under = {battle.models[model].unit for leg in legs for model in field.under_template(swept(footprint, *leg))}
    units = (battle.units[unit] for unit in sorted(under - {titan.id}))
    return [unit for unit in units if not battle.forbids(unit, Going.BAR_THE_WAY)]


def covered(battle: Battle3e, outline: Outline, unit: Unit) -> list[int]:
    """The models of a unit that are fully or partly on some ground."""
    gaps = battle.field.gaps_to(outline, unit.models)
    return [model for model, gap in zip(unit.models, gaps, strict=True) if gap < -TOLERANCE]


def clear_the_ground(battle: Battle3e, unit: Unit, outline: Outline, *, rule: str) -> Procedure[None]:
    """A unit's models move off some ground by the shortest way. Any but a Vehicle dies if it has nowhere to go."""
    if not battle.on_table(unit) or not (models := covered(battle, outline, unit)):
        return
    clearing = _Clearing(battle, unit, outline, models, rule)
    stranded = [model for model in models if model not in dict(clearing.shortest)]
    if stranded and not battle.is_vehicle(unit):
        remove(battle, unit, stranded, rule=rule)
    if clearing.shortest:
        steps = (yield from ask(clearing.decision())).steps
        battle.move(unit, steps, rule=rule, allowance=clearing.allowance)


@dataclass(frozen=True)
class _Clearing:
    battle: Battle3e
    unit: Unit
    outline: Outline
    models: Sequence[int]
    rule: str

    def decision(self) -> MoveModels:
        """Their player chooses among the closest places."""
        return MoveModels(
            player=self.unit.player,
            rule=self.rule,
            prompt=f"Move {self.battle.name(self.unit)} to the closest places that are clear",
            unit=self.unit.id,
            routine=True,
            models=tuple(dict(self.shortest)),
            allowance=self.allowance,
            check=self._faults,
            default=lambda: self.shortest,
        )

    @property
    def allowance(self) -> float:
        """The furthest that any model may go."""
        return round(max(path_length(path) for _, path in self.shortest) + _AS_CLOSE, 2)

    @cached_property
    def shortest(self) -> Steps:
        """Each model in turn goes to the closest free place on the ground, if there is one."""
        field, rehearsal, steps = self.battle.field, self._limits.rehearse(), list[Step]()
        spots = spots_by((self.outline,), _SEARCHED + max(map(field.radius, self.models)))
        outside = gaps_from(self.outline, spots)
        for model in self.models:
            start, clear = field.position(model), spots[outside >= field.radius(model)]
            rehearsal.set_down(model, below := start._replace(z=0.0))
            spot = first_free(rehearsal, model, nearest_first(clear, start.point), [], self._limits.coherency)
            if spot is not None:
                way_down = (start, below) if start.z else (start,)
                steps.append(Step(model, (*way_down, Position(*spot, 0.0, start.facing).rounded())))
                rehearsal.set_down(model, steps[-1].path[-1])
        return tuple(steps)

    @cached_property
    def _limits(self) -> March:
        return march(self.battle, self.unit, 0.0).with_freedom(keep_away=OUT_OF_CONTACT, shunned=())

    def _faults(self, steps: Steps) -> list[Fault]:
        battle, shortest, faults = self.battle, dict(self.shortest), []
        if steps == self.shortest:
            return []
        if dict(steps).keys() != shortest.keys():
            return [Fault(self.rule, f"all {len(shortest)} models must be moved clear")]
        rehearsal = self._limits.rehearse()
        for model, path in steps:
            rehearsal.set_down(model, path[-1])
        for model, path in steps:
            closest = shortest[model]
            if path[0] != closest[0] or not within(path_length(path), path_length(closest) + _AS_CLOSE):
                faults.append(Fault(self.rule, f"{label(battle, model)} must go to the closest place that is clear"))
            elif rehearsal.field.gaps_to(self.outline, [model])[0] < -TOLERANCE:
                faults.append(Fault(self.rule, f"{label(battle, model)} would not be clear"))
            elif obstruction := rehearsal.obstruction(model):
                faults.append(obstruction_fault(battle, model, obstruction))
        return faults


def gaps_from(outline: Outline, spots: Floats) -> Floats:
    """How far each of some points is beyond the sides of a convex outline; negative for one inside it."""
    corners = np.array(outline)
    sides = np.roll(corners, -1, axis=0) - corners
    outwards = sides[:, ::-1] * (1, -1) / np.hypot(*sides.T)[:, None]
    gaps: Floats = (spots @ outwards.T - (corners * outwards).sum(axis=1)).max(axis=1)
    return gaps
