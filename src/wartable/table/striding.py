"""Plans one model's path in its unit's move, with any turns."""

import math
from dataclasses import dataclass
from typing import TYPE_CHECKING

from wartable.table.footprints import Shape
from wartable.table.measure import Path, Point, bearing, towards, within
from wartable.table.pathfinding import path_to, spots_round
from wartable.table.rehearsal import Rehearsal
from wartable.table.steering import pivot, steer

if TYPE_CHECKING:
    from wartable.table.marching import March

_WORTH_A_TURN = 1.0
"""The most inches that a hull gives up so as to face the way that it is going."""
_TURNING_MARGIN = 0.1


@dataclass
class Stride:
    """A model whose turn it is to move, and where it is heading."""

    march: "March"
    rehearsal: Rehearsal
    model: int
    goal: Point
    companions: list[int]
    """It stops in coherency with one of these, if it can."""

    def path(self, level: float | None) -> Path:
        """Its path with its turns. If turning takes part of it too far, it goes less far or does not turn."""
        march, rehearsal, model = self.march, self.rehearsal, self.model
        start, allowance = march.field.position(model), march.allowances.get(model, 0.0)
        if march.freedom.slopes and not level:
            level = rehearsal.ground_at(towards(start.point, self.goal, allowance)) or level
        path = self._turning(level, allowance)
        if not march.freedom.by_the_hull or within(swept := march.length(model, path), allowance):
            return path
        rehearsal.set_down(model, start)
        if swept - allowance < _WORTH_A_TURN:
            path = self._turning(level, 2 * allowance - swept - _TURNING_MARGIN)
            if within(march.length(model, path), allowance):
                return path
            rehearsal.set_down(model, start)
        return self._without_turning(level, allowance) or (start,)

    def _turning(self, level: float | None, allowance: float) -> Path:
        march, model = self.march, self.model
        if march.is_hull(model) and allowance > 0 and not level and not march.field.position(model).z:
            coherency = march.coherency.horizontal
            return steer(self.rehearsal, model, self.goal, allowance, companions=self.companions, coherency=coherency)
        turn = self._turn_to_face()
        path = self._without_turning(level, allowance)
        return turn[:-1] + path if path else turn

    def _without_turning(self, level: float | None, allowance: float) -> Path | None:
        rehearsal, model, coherency = self.rehearsal, self.model, self.march.coherency.horizontal
        start = rehearsal.field.position(model)
        if allowance <= 0:
            return None
        if level is None:
            there = start._replace(x=self.goal[0], y=self.goal[1])
            level = start.z if rehearsal.is_supported(there, there) else 0.0
        spots = spots_round(self.goal, start.point, allowance)
        for company in (self.companions, []) if self.companions else ([],):
            for z in dict.fromkeys((level, 0.0, start.z)):
                if path := path_to(
                    rehearsal, model, spots, allowance, level=z, companions=company, coherency=coherency
                ):
                    return path
        return None

    def _turn_to_face(self) -> Path:
        """Turn a model that is not round towards its goal, if there is room. The path is its pivot."""
        start = self.rehearsal.field.position(self.model)
        if self.march.field.bodies[self.model].footprint.shape is Shape.ROUND or math.dist(start.point, self.goal) < 1:
            return (start,)
        return pivot(self.rehearsal, self.model, bearing(start.point, self.goal))
