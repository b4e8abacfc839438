"""Moves that a player is trying out: a whole unit's, one model's, or a turn on the spot."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from msgspec import Struct

from wartable.engine.answers import Arranged, Fault
from wartable.engine.decisions import MoveModels
from wartable.errors import BadInputError
from wartable.table.battlefield import Battlefield
from wartable.table.crossing import terrain_entered
from wartable.table.footprints import Shape
from wartable.table.freedom import Freedom
from wartable.table.marching import March, Step, Steps
from wartable.table.measure import Path, Point, Position, centre_of, placed
from wartable.table.pathfinding import path_to, spots_round

_SNAP = 0.8
"""A model that is dropped this near a place that it can reach goes there."""
_OVERSHOOT = 24.0
"""How far beyond its move a model's way is still traced, to show by how much it is too long."""


class Plan(Struct, frozen=True, tag_field="reply", tag="plan"):
    """A move, and all that a player needs to judge it."""

    steps: Steps
    standing: tuple[tuple[int, Position], ...]
    """Where it leaves each model, whether or not that one moves."""
    inches: float
    """The most that any model spends of its move."""
    links: tuple[tuple[int, int], ...]
    """The pairs of models that end in coherency with each other."""
    strays: tuple[int, ...]
    """The models that end apart from most of their unit."""
    faults: tuple[Fault, ...]
    opens: int = 0
    """How many doors it opens on the way."""


@dataclass(frozen=True)
class Planner:
    """Plans for one Decision, on the battlefield as it is before the move."""

    decision: MoveModels
    field: Battlefield

    def judged(self, steps: Steps) -> Plan:
        """Some steps, legal or not."""
        self._check_models(steps)
        ends, field = self._ends(steps), self.field.copy()
        links: list[tuple[int, int]] = []
        strays: list[int] = []
        freedom = Freedom()
        for way in self.decision.ways()[:1]:
            freedom = way.freedom
            models = [model for model in way.models if model in ends or field.positions[model]]
            for model, position in ends.items():
                field.place(model, position)
            if models:
                pairs = np.argwhere(np.triu(way.coherency.links(field, models), 1)).tolist()
                links = [(models[one], models[other]) for one, other in pairs]
                strays = [model for group in way.coherency.groups(field, models)[1:] for model in group]
        tolls = [freedom.toll(self.field, *step) if self.decision.allowance else 0.0 for step in steps]
        spent = (
            freedom.length(path) + (toll if math.isfinite(toll) else 0)
            for (_, path), toll in zip(steps, tolls, strict=True)
        )
        inches = max(spent, default=0.0)
        opens = sum(any(terrain_entered(self.field, *step, (door,)) for step in steps) for door in freedom.opening)
        faults = tuple(self.decision.faults(Arranged(steps)))
        return Plan(steps, tuple(ends.items()), round(inches, 2), tuple(links), tuple(strays), faults, opens)

    def whole_unit(self, goal: Point, level: float) -> Plan:
        """The unit goes as near a point as it legally can."""
        return self.judged(self.decision.toward(goal, level).steps)

    def one_model(self, steps: Steps, model: int, goal: Point, level: float) -> Plan:
        """One model goes to a point, even if it may not, and the others keep their steps."""
        self._check_models((*steps, Step(model, (Position(*goal),))))
        return min(map(self.judged, self._with_model_at(steps, model, goal, level)), key=lambda plan: len(plan.faults))

    def turned(self, steps: Steps, degrees: float, model: int | None) -> Plan:
        """A formation wheels about its centre. Hulls that are moving, or one model, pivot where they end."""
        self._check_models(steps)
        ends = self._ends(steps)
        turning = {each: end for each, end in ends.items() if model in (None, each)}
        if not turning:
            return self.judged(steps)
        wheeled = _wheeled(turning, degrees)
        if self.decision.allowance is None:
            return self.judged(tuple(Step(each, (end,)) for each, end in (ends | wheeled).items()))
        are_round = all(self.field.bodies[each].footprint.shape is Shape.ROUND for each in turning)
        if are_round and len(turning) > 1:
            goals = {each: end.point for each, end in wheeled.items()}
            plans = (self.judged(found) for way in self.decision.ways() if (found := way.to_goals(goals)))
            return min(plans, key=lambda plan: len(plan.faults), default=None) or self.judged(steps)
        paths = dict(steps)
        paths |= {each: _pivoted(paths.get(each, (end,)), wheeled[each].facing) for each, end in turning.items()}
        return self.judged(tuple(Step(each, path) for each, path in paths.items()))

    def _check_models(self, steps: Steps) -> None:
        if not all(model in self.decision.models and path for model, path in steps):
            raise BadInputError(f"Only models {list(self.decision.models)} can be given paths, and none an empty one.")

    def _ends(self, steps: Steps) -> dict[int, Position]:
        starts = {model: start for model in self.decision.models if (start := self.field.positions[model])}
        return starts | {model: path[-1] for model, path in steps}

    def _with_model_at(self, steps: Steps, model: int, goal: Point, level: float) -> Iterator[Steps]:
        """The ways of fitting a model's new path among the others': last, or in its old place in their order."""
        others = tuple(step for step in steps if step.model != model)
        if self.decision.allowance is None:
            facing = self._ends(steps).get(model, Position(*goal)).facing
            yield *others, Step(model, (Position(*goal, level, facing).rounded(),))
            return
        start, order = self.field.position(model), [step.model for step in steps]
        places = dict.fromkeys((len(others), order.index(model) if model in order else 0))
        for limited in (True, False):
            for place in places:
                for way in self.decision.ways():
                    allowance = way.allowances.get(model, 0.0) if limited else self.decision.allowance + _OVERSHOOT
                    if path := _path(way, others[:place], model, goal, level, allowance):
                        yield *others[:place], Step(model, path), *others[place:]
        across = start._replace(x=goal[0], y=goal[1]).rounded()
        climb = (across._replace(z=level),) if level != start.z else ()
        yield *others, Step(model, (start, across, *climb))


def _path(way: March, earlier: Steps, model: int, goal: Point, level: float, allowance: float) -> Path | None:
    rehearsal = way.rehearse()
    for other, path in earlier:
        rehearsal.set_down(other, path[-1])
    spots = spots_round(goal, rehearsal.field.position(model).point, allowance)
    near = spots[np.hypot(*(spots - goal).T) <= _SNAP]
    return path_to(rehearsal, model, near, allowance, level=level) if len(near) else None


def _wheeled(ends: dict[int, Position], degrees: float) -> dict[int, Position]:
    x, y = centre_of([end.point for end in ends.values()])
    spots = placed(tuple((end.x - x, end.y - y) for end in ends.values()), (x, y), degrees)
    return {
        model: Position(*spot, end.z, end.facing + degrees).rounded()
        for (model, end), spot in zip(ends.items(), spots, strict=True)
    }


def _pivoted(path: Path, facing: float) -> Path:
    """A path that ends with a turn on the spot, in place of any that it had."""
    has_a_pivot = len(path) > 1 and math.dist(path[-1][:3], path[-2][:3]) == 0
    return *(path[:-1] if has_a_pivot else path), path[-1]._replace(facing=facing)
