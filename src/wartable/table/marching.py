"""Plans a whole unit's move, so that it keeps its formation and flows round what is in the way."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import starmap
from typing import Any, NamedTuple, TypeAlias

from wartable.table.battlefield import Battlefield, Models
from wartable.table.coherency import Coherency
from wartable.table.filing import in_file
from wartable.table.footprints import Shape
from wartable.table.freedom import Freedom
from wartable.table.measure import Path, Point, centre_of, point_along, towards, within
from wartable.table.pathfinding import path_to, spots_round
from wartable.table.rehearsal import Rehearsal
from wartable.table.steering import nose_first
from wartable.table.striding import Stride

_SHORTER_TRIES = (1.0, 0.7, 0.4)
_DETOUR = 12.0
"""How far beyond its move a unit looks for the way round closed terrain."""
_ELBOW_ROOM = 0.45
"""The share of the coherency distance that a unit leaves between its models when it closes up."""


class Step(NamedTuple):
    """One model's part in a move."""

    model: int
    path: Path


Steps: TypeAlias = tuple[Step, ...]
"""A unit's move, in the order in which the models make it. A model that is left out stays where it is."""


class Scatter(NamedTuple):
    """How far a unit is from coherency. Less is better."""

    groups: int
    inches: float
    """The least that the gaps between its groups must shrink, in all, to join them."""


@dataclass(frozen=True)
class March:
    """A unit about to move, and the limits on it."""

    field: Battlefield
    models: Sequence[int]
    allowances: Mapping[int, float]
    freedom: Freedom
    coherency: Coherency

    def rehearse(self) -> Rehearsal:
        """A scratch battlefield on which to try the move."""
        return Rehearsal(self.field, self.field.bodies[self.models[0]].team, self.freedom)

    def with_freedom(self, **changes: Any) -> "March":
        """The same move, with some changes to where it may go."""
        return replace(self, freedom=replace(self.freedom, **changes))

    def length(self, model: int, path: Path) -> float:
        """How much of a model's allowance a path takes."""
        inches = self.freedom.length(path) + self.freedom.toll(self.field, model, path)
        footprint = self.field.bodies[model].footprint
        if not self.freedom.by_the_hull or footprint.shape is Shape.ROUND or path[0].facing == path[-1].facing:
            return inches
        return max(inches, *map(math.dist, footprint.outline(path[0]), footprint.outline(path[-1])))

    def legal_part(self, steps: Steps) -> Steps:
        """A plan without those of its paths that are too long or are blocked. Their models stay where they are."""
        rehearsal, legal = self.rehearse(), []
        for step in steps:
            if within(self.length(*step), self.allowances[step.model]) and not rehearsal.follow(*step):
                legal.append(step)
            else:
                rehearsal.set_down(step.model, step.path[0])
        return tuple(legal)

    def after(self, steps: Steps) -> Battlefield:
        """The battlefield as a move would leave it."""
        field = self.field.copy()
        for model, path in steps:
            field.place(model, path[-1])
        return field

    def groups_after(self, steps: Steps) -> int:
        """How many separate groups a move would leave the unit in."""
        return len(self.coherency.groups(self.after(steps), self.models))

    def scatter_after(self, steps: Steps) -> Scatter:
        """How far from coherency a move would leave the unit."""
        field = self.after(steps)
        joined, *apart = self.coherency.groups(field, self.models)
        groups, inches = 1 + len(apart), 0.0
        while apart:
            gap, nearest = min((float(field.gaps(joined, group).min()), group) for group in apart)
            inches += max(0.0, gap - self.coherency.horizontal)
            joined += nearest
            apart.remove(nearest)
        return Scatter(groups, inches)

    def toward(self, goal: Point, level: float = 0.0) -> Steps:
        """The move that takes the unit's centre furthest on the way to a point, onto a level where there is room."""
        if not level and (filed := in_file(self, goal)) is not None:
            return tuple(starmap(Step, filed)) or self.gather()
        starts = {model: self.field.position(model).point for model in self.models}
        centre = centre_of(list(starts.values()))
        if len(starts) == 1 and self.is_hull(self.models[0]):  # it finds its own way round, and past models too
            return self.in_turn({self.models[0]: self._horizon(centre, goal)}, level, together=False)
        x, y = self._waypoint(centre, goal)
        shrink = self._closing_up(centre, list(starts.values()))
        goals = {
            model: (x + (at[0] - centre[0]) * shrink, y + (at[1] - centre[1]) * shrink) for model, at in starts.items()
        }
        return self.to_goals(goals, level) or self.gather()

    def to_goals(self, goals: Mapping[int, Point], level: float | None = None) -> Steps:
        """Each model as near its own goal as coherency allows; no move at all if none ends in coherency.

        With no level given, each keeps to its own if its goal is on it, and otherwise goes down to the table.
        """
        for share in _SHORTER_TRIES:
            nearer = {model: self._part_way(model, goal, share) for model, goal in goals.items()}
            for together in (False, True):
                steps = self.in_turn(nearer, level, together=together)
                if self.groups_after(steps) == 1:
                    return steps
        return ()

    def gather(self) -> Steps:
        """The move that restores coherency, or comes nearest to it; none if the unit is in coherency."""
        main, *stragglers = self.coherency.groups(self.field, self.models)
        if not stragglers:
            return ()
        starts = {model: self.field.position(model).point for model in self.models}
        heart, middle = centre_of([starts[model] for model in main]), centre_of(list(starts.values()))
        rejoining = {model: heart for group in stragglers for model in group}
        rejoin = self.in_turn(rejoining, None, together=True, settled=main)
        if self.groups_after(rejoin) == 1:
            return rejoin
        meet = self.in_turn(dict.fromkeys(self.models, middle), 0.0, together=False)
        return min(meet, rejoin, key=self.scatter_after)

    def in_turn(
        self, goals: Mapping[int, Point], level: float | None, *, together: bool, settled: Sequence[int] = ()
    ) -> Steps:
        """Move the models one by one, leaders first. `together` makes each stop in coherency with an earlier one."""
        rehearsal, moved, steps = self.rehearse(), list(settled), []
        waiting = self._leaders_first(goals)
        while waiting:
            if together and moved:
                gaps = self.field.gaps(waiting, moved).min(axis=1)
                waiting = [waiting[index] for index in gaps.argsort(kind="stable")]
            if not level:  # those below make room for those who climb down
                waiting.sort(key=lambda model: self.field.position(model).z)
            model = waiting.pop(0)
            path = Stride(self, rehearsal, model, goals[model], moved if together else []).path(level)
            goes_somewhere = (path[-1].point, path[-1].z) != (path[0].point, path[0].z)
            if goes_somewhere:
                steps.append(Step(model, path))
            rehearsal.set_down(model, path[-1] if goes_somewhere else path[0])
            moved.append(model)
        return tuple(steps)

    def is_hull(self, model: int) -> bool:
        """Whether a model must line up with a gap to get through it."""
        return self.field.bodies[model].footprint.shape is Shape.HULL

    def _leaders_first(self, goals: Mapping[int, Point]) -> list[int]:
        """The models in an order in which none is in the way of the next."""
        starts = {model: self.field.position(model).point for model in goals}
        (ax, ay), (bx, by) = centre_of(list(starts.values())), centre_of(list(goals.values()))
        if math.hypot(bx - ax, by - ay) < 0.5:
            return sorted(goals, key=lambda model: math.dist(starts[model], (bx, by)))
        return sorted(goals, key=lambda model: starts[model][0] * (ax - bx) + starts[model][1] * (ay - by))

    def _part_way(self, model: int, goal: Point, share: float) -> Point:
        start = self.field.position(model).point
        return goal if share == 1 else towards(start, goal, share * min(math.dist(start, goal), self.allowances[model]))

    def _horizon(self, centre: Point, goal: Point) -> Point:
        return towards(centre, goal, max(self.allowances.values()) + _DETOUR / 2)

    def _waypoint(self, centre: Point, goal: Point) -> Point:
        """Where the unit's centre can get to on its way round closed terrain."""
        reach = min(filter(None, (self.allowances[model] for model in self.models)), default=0.0)
        guide = min(self.models, key=lambda model: math.dist(self.field.position(model).point, centre))
        start = self.field.position(guide)
        horizon = towards(centre, goal, reach + _DETOUR)
        horizon = (horizon[0] + start.x - centre[0], horizon[1] + start.y - centre[1])
        open_ground = replace(self.freedom, keep_away=0.0, through=tuple(self.field.standing().tolist()))
        rehearsal = replace(self, freedom=open_ground).rehearse()
        rehearsal.stopping[: len(self.field.bodies)] = rehearsal.passing[: len(self.field.bodies)]
        find = nose_first if self.is_hull(guide) else path_to
        route = find(rehearsal, guide, spots_round(horizon, start.point, math.inf), 2 * (reach + _DETOUR))
        if route is None or start.z or len(route) == 2:
            return towards(centre, goal, reach)
        x, y = point_along(route, reach)
        return x + centre[0] - start.x, y + centre[1] - start.y

    def _closing_up(self, centre: Point, starts: list[Point]) -> float:
        """The factor by which a unit that has become strung out draws in as it moves."""
        pitch = 2 * max(map(self.field.radius, self.models)) + _ELBOW_ROOM * self.coherency.horizontal
        spread = math.sqrt(sum(math.dist(centre, start) ** 2 for start in starts) / len(starts))
        return max(0.7, min(1.0, 0.5 * pitch * math.sqrt(len(starts)) / spread)) if spread else 1.0


def next_to_close(field: Battlefield, targets: Models, waiting: list[int], settled: list[int], cohesion: float) -> int:
    """The model to move next: near the enemy, so as to clear the way, and near those that have moved."""
    remoteness = field.distances(waiting, targets).min(axis=1)
    if settled:
        remoteness += field.distances(waiting, settled).min(axis=1) * cohesion
    return waiting[int(remoteness.argmin())]
