"""The move of a unit that has a minimum speed, and perhaps must fly straight."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from wartable.engine.answers import Fault
from wartable.engine.moving import label
from wartable.rulesets.wh40k8.missions.terms import Exit
from wartable.rulesets.wh40k8.movement.free_move import FreeMove
from wartable.rulesets.wh40k8.movement.limits import Gait, enemy_models
from wartable.rulesets.wh40k8.movement.speed import minimum_move
from wartable.rulesets.wh40k8.movement.terms import Pace
from wartable.table.footprints import Shape
from wartable.table.kernels.layout import Flags, Floats
from wartable.table.marching import March, Step, Steps
from wartable.table.measure import Path, Point, Position, bearing, offset, towards, within
from wartable.table.rehearsal import Rehearsal
from wartable.table.steering import is_pivot_and_line, turn_between

MINIMUM_MOVE = "Minimum Move"
_RIGHT_ANGLE = 90.0
_DEGREES_APART = 7.5
_INCHES_APART = 1.5
_NEXT_TURNS = np.arange(-90, 91, 15)
_WAYS_ON = 4
"""How many of those turns must keep an aircraft over the table, for it to be safe when some are blocked."""
_STANDS_OFF = 10.0
"""How far short of the enemy a flight is suggested to end."""


@dataclass(frozen=True)
class Flight(FreeMove):
    """Its plans leave room for the next turn's flight, where any can. It may make no move only if none is found."""

    @property
    def prompt(self) -> str:
        """What the player is asked."""
        how = "pivot up to 90°, then fly straight" if self._pivots else "fly"
        return f'{self.battle.name(self.unit)}: {how} at least {self._least}"'

    @cached_property
    def exit(self) -> Exit | None:
        """One that must fly straight cannot turn back to an edge that is behind it."""
        by = super().exit
        is_behind = by and self._pivots and abs(turn_between(self._start.facing, by.edge.outward)) > _RIGHT_ANGLE
        return None if is_behind else by

    def default(self) -> Steps:
        """A flight towards the nearest enemy."""
        return self.way_on

    @cached_property
    def way_on(self) -> Steps:
        """A legal flight; none if the unit must crash."""
        field, here = self.battle.field, self._start.point
        enemies = [field.position(model).point for model in enemy_models(self.battle, self.unit.player)]
        quarry = min(enemies, key=lambda point: math.dist(point, here), default=here)
        return self.toward(towards(quarry, here, _STANDS_OFF), 0.0)

    def toward(self, goal: Point, level: float) -> Steps:  # noqa: ARG002
        """The legal flight that ends nearest a point, of those that can be flown on from."""
        headings, inches = self._courses(goal)
        ends = complex(*self._start.point) + inches * np.exp(1j * np.radians(headings))
        onward = ends[:, None] + self._least * np.exp(1j * np.radians(headings[:, None] + self._next_turns))
        ways_on = np.minimum(self._is_over_the_table(onward, self._radius).sum(axis=1), _WAYS_ON)
        best_first = np.lexsort((np.abs(ends - complex(*goal)).round(3), -ways_on))
        fits = self._is_over_the_table(ends, self.battle.profiles[self.unit.models[0]].footprint.width / 2)
        plans = (self._fly(float(headings[each]), float(inches[each])) for each in best_first[fits[best_first]])
        return next((steps for steps in plans if not self.faults(steps)), ())

    def terms(self, advance: int, avoiding: tuple[int, ...] = ()) -> March:
        """The pivots of a straight flight are free."""
        return super().terms(advance, avoiding).with_freedom(by_the_hull=not self._pivots)

    def objections(self, steps: Steps) -> Iterator[Fault]:
        """A flight that is too short or is not straight, too."""
        if not steps and not self.way_on:
            return
        yield from super().objections(steps)
        for model in self.unit.models:
            name, path = label(self.battle, model), dict(steps).get(model, (self.battle.field.position(model),))
            if not within(self._least, inches := self._least_moved(model, path)):
                yield Fault(MINIMUM_MOVE, f'{name} would end {inches:.2f}" from its start, and must go {self._least}"')
            elif self._pivots and not self._is_straight(path):
                rule = self.battle.in_force(self.unit.models[0], Pace.PIVOTS)[0].rule
                yield Fault(rule, f"{name} must pivot by no more than 90°, and then fly straight ahead")

    def _least_moved(self, model: int, path: Path) -> float:
        footprint = self.battle.profiles[model].footprint
        if self._pivots or footprint.shape is Shape.ROUND:
            return math.dist(path[0].point, path[-1].point)
        return min(map(math.dist, footprint.outline(path[0]), footprint.outline(path[-1])))

    def _is_straight(self, path: Path) -> bool:
        if self._pivots > 1 and path[-1].point == path[-2].point and path[-1].facing != path[-2].facing:
            return within(abs(turn_between(path[-2].facing, path[-1].facing)), _RIGHT_ANGLE) and (
                is_pivot_and_line(path[:-1], _RIGHT_ANGLE)
            )
        return is_pivot_and_line(path, _RIGHT_ANGLE)

    def _courses(self, goal: Point) -> tuple[Floats, Floats]:
        """Headings and distances to try, among them those that come nearest a point."""
        start, widest = self._start, _RIGHT_ANGLE if self._pivots else 180.0
        least, most = self._least, min(self.ways[0].allowances.values())
        direct = np.clip(turn_between(start.facing, bearing(start.point, goal)), -widest, widest)
        turns = np.append(np.arange(-widest, widest + 1, _DEGREES_APART), direct)
        inches = np.append(np.arange(least, most, _INCHES_APART), [most, math.dist(start.point, goal)]).clip(
            least, most
        )
        headings, distances = np.meshgrid((start.facing + turns).round(1), inches)
        return headings.ravel(), distances.ravel()

    def _fly(self, heading: float, inches: float) -> Steps:
        """All the models on one course. One that need not fly straight does not turn."""
        steps = []
        for model in self.unit.models:
            start = self.battle.field.position(model)
            facing, (x, y) = heading if self._pivots else start.facing, offset(start.point, heading, inches)
            legs = start._replace(z=0.0, facing=facing), Position(x, y, 0.0, facing)
            landing = Position(x, y, self._rehearsal.ground_at((x, y)), facing)
            steps.append(Step(model, tuple(dict.fromkeys((start, *(at.rounded() for at in (*legs, landing)))))))
        return tuple(steps)

    def _is_over_the_table(self, points: np.ndarray, margin: float) -> Flags:
        table = self.battle.table
        across, along = np.abs(points.real - table.width / 2), np.abs(points.imag - table.depth / 2)
        inside: Flags = (across <= table.width / 2 - margin) & (along <= table.depth / 2 - margin)
        return inside

    @property
    def _next_turns(self) -> np.ndarray:
        return _NEXT_TURNS if self._pivots else 2 * _NEXT_TURNS

    @property
    def _start(self) -> Position:
        return self.battle.field.position(self.unit.models[0])

    @property
    def _radius(self) -> float:
        return self.battle.field.radius(self.unit.models[0])

    @cached_property
    def _rehearsal(self) -> Rehearsal:
        return self.ways[0].rehearse()

    @cached_property
    def _least(self) -> int:
        return minimum_move(self.battle, self.unit)

    @cached_property
    def _pivots(self) -> int:
        return self.battle.value(self.unit.models[0], Pace.PIVOTS, 0)


@dataclass(frozen=True)
class FlightFromCombat(Flight):
    """A flight that is also a Fall Back."""

    gait = Gait.FALL_BACK
