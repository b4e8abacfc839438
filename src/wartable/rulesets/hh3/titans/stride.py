"""A Titan's move: in any direction and over most things, but turning only by a Pivot, which costs it distance."""

import math
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np

from wartable.engine.answers import Fault
from wartable.engine.decisions import MoveModels
from wartable.engine.moving import label
from wartable.engine.state import Unit
from wartable.rulesets.hh3.battle import Battle3e
from wartable.rulesets.hh3.movement.limits import MARKER_RADIUS, OUT_OF_CONTACT
from wartable.rulesets.hh3.terms import Act
from wartable.rulesets.hh3.titan_profiles import Part, TitanClass
from wartable.rulesets.hh3.titans import condition
from wartable.rulesets.hh3.titans.footfall import crossed, gaps_from, ground_under
from wartable.rulesets.hh3.titans.terms import PIVOT_FREELY
from wartable.table.crossing import passes_over
from wartable.table.marching import Step, Steps
from wartable.table.measure import TOLERANCE, Path, Point, Position, bearing, offset, placed, within
from wartable.table.steering import turn_between

RULE = "Titans and the Movement Phase"
PIVOT_COST = 10
RUSH = 5
RUSHERS = TitanClass.SCOUT, TitanClass.LIGHT_BATTLE
_NO_TURN = 0.1
"""Degrees: the precision to which a facing is stored."""
_SWERVES = 0, 15, -15, 30, -30, 50, -50, 75, -75
_STEP = 1.0
"""Inches between the places that are tried, when a Titan cannot go straight to where it is sent."""


def may_rush(battle: Battle3e, titan: Unit) -> bool:
    """Only the lighter Classes may."""
    return battle.profiles[titan.models[0]].titan_class in RUSHERS and not battle.forbids(titan, Act.RUSH)


def pivots_in(path: Path) -> int:
    """How many times a path changes facing."""
    return sum(abs(turn_between(start.facing, end.facing)) > _NO_TURN for start, end in pairwise(path))


def inches_in(path: Path) -> float:
    """How far a path goes. Height is nothing to a Titan."""
    return sum(math.dist(start.point, end.point) for start, end in pairwise(path))


@dataclass(frozen=True)
class Stride:
    """The terms of one Titan's move."""

    battle: Battle3e
    titan: Unit
    rushing: bool = False
    facing: Point | None = None
    """What the moves that are suggested end by turning to face."""
    no_pivot: str = ""
    """Why it may not Pivot, if it may not."""

    def allowance(self, pivots: int = 0) -> float:
        """How far it may go if it Pivots so many times."""
        battle, titan = self.battle, self.titan
        movement = condition.movement(battle, titan)
        cost = movement if condition.is_crippled(battle, titan, Part.LEGS) else PIVOT_COST
        paid_for = max(0, pivots - bool(battle.allows(titan, PIVOT_FREELY)))
        return float(max(0, movement + RUSH * self.rushing - cost * paid_for))

    @cached_property
    def reach(self) -> float:
        """How far the moves that are suggested may go."""
        return self.allowance(self.facing is not None)

    def decision(self, rule: str) -> MoveModels:
        """The question for the Titan's player."""
        after = self.allowance(1)
        turning = f'or {after:g}" if it Pivots' if after < self.reach else "and Pivot once"
        turning = "without a Pivot" if self.no_pivot else turning
        return MoveModels(
            player=self.titan.player,
            rule=rule,
            prompt=f'Move {self.battle.name(self.titan)} up to {self.reach:g}", {turning}',
            unit=self.titan.id,
            models=tuple(self.titan.models),
            allowance=self.reach,
            check=self.faults,
            default=lambda: self.toward(self._start.point),
            plan=lambda goal, _: self.toward(goal),
            turns_freely=False,
        )

    def faults(self, steps: Steps) -> list[Fault]:
        """Why a move is illegal."""
        return [fault for _, path in steps if (fault := self._too_far(path) or self._obstruction(path))]

    def toward(self, goal: Point, *, sparing_friends: bool = True) -> Steps:
        """The legal move that ends nearest a point, and treads on no friend."""
        start = self._start.point
        ahead, inches = bearing(start, goal), min(self.reach, math.dist(start, goal))
        lengths = [inches - _STEP * fewer for fewer in range(math.ceil(inches / _STEP))]
        ends = [start, *(offset(start, ahead + swerve, length) for swerve in _SWERVES for length in lengths)]
        for end in sorted(ends, key=lambda end: math.dist(end, goal)):
            path = self._path_to(end)
            if len(path) == 1:
                break
            if not (self._obstruction(path) or (sparing_friends and self._treads_on_a_friend(path))):
                return (Step(self._model, path),)
        return ()

    @property
    def _model(self) -> int:
        return self.titan.models[0]

    @property
    def _start(self) -> Position:
        return self.battle.field.position(self._model)

    def _path_to(self, point: Point) -> Path:
        """The Pivot comes last, where a player can adjust it."""
        start = self._start
        path: Path = (start,) if point == start.point else (start, Position(*point, 0.0, start.facing).rounded())
        return (*path, path[-1]._replace(facing=bearing(point, self.facing)).rounded()) if self.facing else path

    def _treads_on_a_friend(self, path: Path) -> bool:
        battle, titan = self.battle, self.titan
        return any(not battle.are_enemies(titan.player, unit.player) for unit in crossed(battle, titan, path))

    def _too_far(self, path: Path) -> Fault | None:
        name, pivots, inches = label(self.battle, self._model), pivots_in(path), inches_in(path)
        if inches_in((self._start, path[0])) > TOLERANCE or pivots_in((self._start, path[0])):
            return Fault(RULE, f"the path of {name} does not start where it stands")
        if any(position.z not in (0, self._start.z) for position in path):
            return Fault(RULE, f"{name} does not climb")
        if pivots and self.no_pivot:
            return Fault(RULE, f"{name} would change its facing, and {self.no_pivot}")
        if pivots > 1 and not self.allowance():
            return Fault(RULE, f"{name} cannot move, and has only its one free Pivot")
        if within(inches, allowance := self.allowance(pivots)):
            return None
        turning = f" with {'a Pivot' if pivots == 1 else f'{pivots} Pivots'}" if pivots else ""
        return Fault(RULE, f'{name} would move {inches:.2f}", and may move {allowance:g}"{turning}')

    def _obstruction(self, path: Path) -> Fault | None:
        battle, field, name = self.battle, self.battle.field, label(self.battle, self._model)
        footprint = battle.profiles[self._model].footprint
        prints = [placed(footprint.corners(inset=TOLERANCE), at.point, at.facing) for at in path]
        if not all(field.contains(corner) for outline in prints[1:] for corner in outline):
            return Fault(RULE, f"{name} would leave the table")
        feet = ground_under(footprint, path[-1])
        if (field.gaps_to(feet, field.terrain_rows(battle.ground.impassable)) <= 0).any():
            return Fault("Impassable Terrain", f"{name} may cross Impassable Terrain, but not stop in it")
        markers = np.array([marker.point for marker in battle.state.markers]).reshape(-1, 2)
        if (gaps_from(prints[-1], markers) < MARKER_RADIUS).any():
            return Fault("Objective Markers", f"{name} would stop on an Objective marker")
        for model, gap in zip(self._vehicles, field.gaps_to(feet, self._vehicles), strict=True):
            if gap < (OUT_OF_CONTACT if field.teams[model] != field.teams[self._model] else -TOLERANCE):
                return Fault(RULE, f"{name} would stop on or against {label(battle, model)}")
        in_its_way = crossed(battle, self.titan, path) if self._giants else []
        for unit in self._giants:
            if unit in in_its_way or passes_over(field, self._model, path, unit.models):
                return Fault(RULE, f"{name} cannot step over {battle.name(unit)}")
        return None

    @cached_property
    def _giants(self) -> list[Unit]:
        """The other Titans, and the Knights."""
        battle = self.battle
        others = (unit for unit in battle.units if unit is not self.titan and battle.on_table(unit))
        return [it for it in others if battle.is_titan(it) or "Knight" in battle.profiles[it.models[0]].sub_types]

    @cached_property
    def _vehicles(self) -> list[int]:
        battle = self.battle
        others = (unit for unit in battle.units if unit is not self.titan and battle.on_table(unit))
        return [model for unit in others if battle.is_vehicle(unit) for model in unit.models]
