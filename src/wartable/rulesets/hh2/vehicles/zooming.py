"""The move of a Zooming Flyer: one pivot, and then a long straight line."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from wartable.engine.answers import Fault
from wartable.engine.decisions import Intent, MoveModels, Option, Procedure, ask
from wartable.engine.events import Noted
from wartable.engine.moving import label
from wartable.engine.state import Unit
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.movement.limits import march, path_faults
from wartable.rulesets.hh2.movement.moved import count_as_moved
from wartable.rulesets.hh2.profiles import Stat
from wartable.rulesets.hh2.routines import Action
from wartable.rulesets.hh2.vehicles.bombing import bombing_run
from wartable.rulesets.hh2.vehicles.damage import wreck
from wartable.rulesets.hh2.vehicles.terms import CREW_STUNNED, ZOOMING
from wartable.table.marching import March, Step, Steps
from wartable.table.measure import Point, Position, bearing, centre_of, offset, path_length, within
from wartable.table.steering import is_pivot_and_line, turn_between

RULE = ZOOMING.name
ONGOING_RESERVES = "Ongoing Reserves"
GREATEST_PIVOT = 90
FULL_THROTTLE = 2
"""How many times its Movement a Flyer may go."""
_PIVOT_STEP = 10
_THROTTLE_STEPS = 8


def flights(battle: HeresyBattle, unit: Unit) -> list[Action]:
    """A Zooming unit flies on, or flies off the table. If it can do neither, it falls."""
    zoom = _Zoom(battle, unit)
    actions: list[Action] = []
    if zoom.suggestion:
        option = Option(f'Zoom from {zoom.least:g}" to {zoom.most:g}"', Intent.MOVE, unit.id, inches=zoom.most)
        actions.append((option, zoom.make))
    if zoom.can_leave:
        actions.append((Option("Fly off the table", Intent.HOLD_BACK, unit.id), zoom.leave))
    return actions or [(Option("Stall", Intent.PASS, unit.id), zoom.stall)]


@dataclass(frozen=True)
class _Zoom:
    """The terms of the move. A Stunned crew flies dead ahead, as slowly as it can."""

    battle: HeresyBattle
    unit: Unit

    @cached_property
    def least(self) -> float:
        """The shortest move."""
        return float(min(self.battle.stat(model, Stat.M) for model in self.unit.models))

    @property
    def most(self) -> float:
        """The longest move."""
        return self.least if self._is_stunned else FULL_THROTTLE * self.least

    @cached_property
    def suggestion(self) -> Steps:
        """The move that ends nearest the middle of the table; empty if none is found."""
        return self._toward((self.battle.table.width / 2, self.battle.table.depth / 2))

    @property
    def can_leave(self) -> bool:
        """Whether some course takes the whole unit over an edge."""
        courses = (self._course(turn, self.most) for turn in self._turns)
        return any(not any(self.battle.field.contains(path[-1].point) for _, path in steps) for steps in courses)

    def make(self) -> Procedure[None]:
        """Ask for the move, and make it."""
        battle, unit = self.battle, self.unit
        decision = MoveModels(
            player=unit.player,
            rule=RULE,
            prompt=f"Pivot {battle.name(unit)}, and fly straight ahead",
            unit=unit.id,
            models=tuple(unit.models),
            allowance=self.most,
            check=self._faults,
            default=lambda: self.suggestion,
            plan=lambda point, _: self._toward(point) or self.suggestion,
        )
        steps = (yield from ask(decision)).steps
        battle.move(unit, steps, rule=RULE, allowance=self.most)
        count_as_moved(battle, unit)
        for model, path in steps:
            yield from bombing_run(battle, model, path_length(path))

    def leave(self) -> None:
        """Go into Ongoing Reserves."""
        self.battle.withdraw(self.unit, rule=ONGOING_RESERVES)

    def stall(self) -> Procedure[None]:
        """Be Wrecked."""
        self.battle.tell(Noted("has nowhere to fly to", self.unit.id, rule=RULE))
        for model in list(self.unit.models):
            if model in self.unit.models:
                yield from wreck(self.battle, model, rule=RULE)

    @property
    def _is_stunned(self) -> bool:
        return any(map(CREW_STUNNED.on, self.battle.models_of(self.unit)))

    @property
    def _greatest_pivot(self) -> int:
        return 0 if self._is_stunned else GREATEST_PIVOT

    @property
    def _turns(self) -> range:
        return range(-self._greatest_pivot, self._greatest_pivot + 1, _PIVOT_STEP)

    @cached_property
    def _march(self) -> March:
        return march(self.battle, self.unit, self.most)

    def _faults(self, steps: Steps) -> list[Fault]:
        paths = dict(steps)
        for model in self.unit.models:
            name = label(self.battle, model)
            if model not in paths or not within(self.least, path_length(paths[model])):
                return [Fault(RULE, f'{name} must fly at least {self.least:g}"')]
            if not is_pivot_and_line(paths[model], self._greatest_pivot):
                return [
                    Fault(RULE, f"{name} may pivot once, by up to {self._greatest_pivot}°, and then flies straight")
                ]
        if faults := path_faults(self.battle, self._march, steps, distance_rule=RULE):
            return faults
        if self._march.groups_after(steps) > self._march.groups_after(()):
            return [Fault("Unit Coherency", "the unit must keep its models together")]
        return []

    def _toward(self, goal: Point) -> Steps:
        def shortfall(steps: Steps) -> float:
            return math.dist(centre_of([path[-1].point for _, path in steps]), goal)

        return next((steps for steps in sorted(self._courses(goal), key=shortfall) if not self._faults(steps)), ())

    def _courses(self, goal: Point) -> Iterator[Steps]:
        """Straight at a point, and then a fan of others."""
        start = self.battle.field.position(self.unit.models[0])
        turn = turn_between(start.facing, bearing(start.point, goal))
        if abs(turn) <= self._greatest_pivot:
            yield self._course(turn, min(self.most, max(self.least, math.dist(start.point, goal))))
        for step in range(_THROTTLE_STEPS + 1 if self.most > self.least else 1):
            inches = self.least + (self.most - self.least) * step / _THROTTLE_STEPS
            yield from (self._course(each, inches) for each in self._turns)

    def _course(self, turn: float, inches: float) -> Steps:
        steps = []
        for model in self.unit.models:
            start = self.battle.field.position(model)
            facing = start._replace(facing=start.facing + turn).rounded().facing
            steps.append(
                Step(model, (start, Position(*offset(start.point, facing, inches), start.z, facing).rounded()))
            )
        return tuple(steps)
