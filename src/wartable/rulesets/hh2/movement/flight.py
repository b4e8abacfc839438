"""The way that a unit takes as it Falls Back."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product
from operator import itemgetter

import numpy as np

from wartable.engine.state import Unit
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.missions.mission import mission_of
from wartable.rulesets.hh2.movement.havens import Haven
from wartable.rulesets.hh2.movement.limits import KEEP_AWAY, march
from wartable.table.kernels.layout import IGNORED, MARGIN
from wartable.table.marching import March, Steps
from wartable.table.measure import Point, Position, centre_of, offset, path_length, point_along, within
from wartable.table.pathfinding import path_to
from wartable.table.rehearsal import Rehearsal

DETOUR = 6.0
"""How much longer than the move a way round may be, and still not count as doubling back."""
SWERVES = tuple(sorted(range(-170, 181, 10), key=abs))
_SWERVES_TOGETHER = tuple(sorted(range(-150, 181, 30), key=abs))
_WHOLE = 0.75
"""The share of the distance rolled that a crowded unit's models must average for no other way to be sought."""
_WELL_CLEAR = 2 * KEEP_AWAY
_TOKEN = 0.25
"""The share below which a move is no flight at all, and is not made just to restore coherency."""
_RALLYING_SHARES = (0.9, 0.6)
"""How far along the move a unit that must pass either side of something tries to meet up again."""


@dataclass(frozen=True)
class Flight:
    """A unit's way to its nearest haven, usually its own edge, through the models that it has been fighting."""

    battle: HeresyBattle
    unit: Unit
    pursuers: list[int]

    def reaches_the_edge(self, inches: float) -> bool:
        """Whether a move of this length takes any model to the edge."""
        return any(self._reaches_the_edge(model, inches) for model in self.unit.models)

    def to_the_edge(self) -> float:
        """How far the nearest model is from the edge."""
        field = self.battle.field
        return min(self.haven.distance(field.position(each).point) - field.radius(each) for each in self.unit.models)

    def short_of_the_edge(self, inches: float, gap: float) -> float:
        """How much of a move the unit can make before a model comes within a gap of the edge."""
        return min(inches, self.to_the_edge() - gap)

    def goals(self, inches: float) -> dict[int, Point] | None:
        """Where a whole move takes each model on its best way to the edge; None if one has no way."""
        goals = {}
        for model in self.unit.models:
            start = self.battle.field.position(model)
            spots = np.array([offset(start.point, self.heading(start.point) + swerve, inches) for swerve in SWERVES])
            route = path_to(self._open_way, model, spots, inches + start.z + DETOUR)
            if route is None:
                return None
            goals[model] = point_along(route, inches)
        return goals

    def heading(self, point: Point) -> float:
        """The way that a model at a point would rather go, in degrees."""
        return self.haven.heading(point)

    def trails(self, inches: float) -> Steps:  # noqa: ARG002
        """The ways of the models that such a move takes off the table, where any rule asks for them."""
        return ()

    def is_too_short(self, goals: dict[int, Point]) -> bool:
        """Whether a model would end within an inch of a pursuer."""
        return not self._is_clear({model: Position(*goal) for model, goal in goals.items()}, KEEP_AWAY + 2 * MARGIN)

    def overshoots(self, steps: Steps) -> bool:
        """Whether a move ends well clear of the pursuers."""
        return self._is_clear({model: path[-1] for model, path in steps}, _WELL_CLEAR)

    def cut_short(self, steps: Steps, inches: float) -> Steps:
        """A shorter move the same way; none if it would end by a pursuer, or less in coherency."""
        move = march(self.battle, self.unit, inches, through=self.pursuers)
        goals = {model: point_along(path, inches) for model, path in steps}
        plan = () if self.is_too_short(goals) else move.legal_part(move.in_turn(goals, 0.0, together=False))
        is_clear = self._is_clear({model: path[-1] for model, path in plan}, KEEP_AWAY)
        return plan if is_clear and move.groups_after(plan) <= move.groups_after(steps) else ()

    def steps(self, goals: dict[int, Point], inches: float, *, leeway: float = 0.0) -> Steps | None:
        """The first move that is whole and in coherency, or else the nearest to one.

        None if every move would break the unit up, or leave a model by a pursuer. `leeway` is a further distance that
        a model may spend on getting round to its place.
        """
        move, plans = march(self.battle, self.unit, inches + leeway, through=self.pursuers), []
        groups_now = move.groups_after(())
        for plan in self._attempts(move, goals, inches):
            steps = move.legal_part(plan)
            groups, share = move.groups_after(steps), sum(path_length(path) for _, path in steps) / len(goals) / inches
            if groups <= groups_now and self._is_clear({model: path[-1] for model, path in steps}, KEEP_AWAY):
                if groups == 1 and share >= _WHOLE:
                    return steps
                plans.append(((share < _TOKEN, groups, -min(share, _WHOLE)), steps))
        return min(plans, key=itemgetter(0))[1] if plans else None

    def _attempts(self, move: March, goals: dict[int, Point], inches: float) -> Iterator[Steps]:
        """Each model to its own goal; then one heading, or one point, for them all; then a straggler's pace."""
        yield move.in_turn(goals, 0.0, together=False)
        yield (together := move.in_turn(goals, 0.0, together=True))
        starts = {model: self.battle.field.position(model).point for model in goals}
        for swerve in _SWERVES_TOGETHER:
            aims = {model: offset(start, self.heading(start) + swerve, inches) for model, start in starts.items()}
            yield move.in_turn(aims, 0.0, together=True)
        centre = centre_of(list(starts.values()))
        for swerve, share in product(_SWERVES_TOGETHER, _RALLYING_SHARES):
            rallying_point = offset(centre, self.heading(centre) + swerve, share * inches)
            yield move.in_turn(dict.fromkeys(goals, rallying_point), 0.0, together=False)
        groups = move.coherency.groups(move.after(together), move.models)
        for straggler in (group[0] for group in reversed(groups) if len(groups) > 1):
            rest = {model: goal for model, goal in goals.items() if model != straggler}
            ways = goals[straggler], move.after(together).position(straggler).point, starts[straggler]
            for way in ways:
                lead = move.in_turn({straggler: way}, 0.0, together=False)
                following = replace(move, field=move.after(lead))
                yield lead + following.in_turn(rest, 0.0, together=True, settled=[straggler])

    def _is_clear(self, ends: dict[int, Position], gap: float) -> bool:
        if not self.pursuers:
            return True
        field = self.battle.field.copy()
        for model, end in ends.items():
            field.place(model, end)
        return within(gap, field.distance(self.unit.models, self.pursuers))

    def _reaches_the_edge(self, model: int, inches: float) -> bool:
        start, radius = self.battle.field.position(model).point, self.battle.field.radius(model)
        if not within(self.haven.distance(start) - radius, inches):
            return False
        return path_to(self._open_way, model, np.array(self.haven.brinks(start, radius)), inches) is not None

    @cached_property
    def haven(self) -> Haven:
        """The nearest of those that the mission gives the unit."""
        points = [self.battle.field.position(model).point for model in self.unit.models]
        havens = mission_of(self.battle).havens(self.battle, self.unit)
        return min(havens, key=lambda haven: min(map(haven.distance, points)))

    @cached_property
    def _open_way(self) -> Rehearsal:
        """The battlefield without the unit's own models, which all move, or its pursuers."""
        absent = [*self.unit.models, *self.pursuers]
        rehearsal = march(self.battle, self.unit, 0.0, through=absent).rehearse()
        rehearsal.stopping[absent] = IGNORED
        return rehearsal
