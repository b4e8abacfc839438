"""The move by which a unit gets into a Transport."""

from abc import abstractmethod
from functools import cached_property
from typing import Any, TypeVar

from wartable.engine.answers import Fault
from wartable.rulesets.heresy.access import Door, could_reach, crowd_round, left_outside
from wartable.rulesets.heresy.battle import AgeOfDarknessBattle
from wartable.rulesets.heresy.open_move import OpenMove
from wartable.table.marching import Steps
from wartable.table.measure import Point

_B = TypeVar("_B", bound=AgeOfDarknessBattle[Any, Any, Any])


class MoveToTheDoors(OpenMove[_B]):
    """A move that must end with every model near an Access Point. Each edition joins it to its own kind of move."""

    routine = True

    @cached_property
    @abstractmethod
    def access_points(self) -> list[Door]:
        """The Transport's Access Points."""

    @cached_property
    def way_in(self) -> Steps | None:
        """A legal move; None if none is found."""
        if not could_reach(self.in_the_open, self.access_points):
            return None
        if not self.faults(()):
            return ()
        plans = (
            crowd_round(way, self.access_points, hindmost_first=order) for way in self.ways for order in (False, True)
        )
        return next((steps for steps in plans if not self.faults(steps)), None)

    def faults(self, steps: Steps) -> list[Fault]:
        """Why a move is illegal, or leaves a model outside. Those who are getting in need keep no coherency."""
        return self.path_faults(steps) or left_outside(
            self.battle, self.in_the_open.after(steps), self.access_points, self.unit.models
        )

    def default(self) -> Steps:
        """The way in that was found."""
        return self.way_in or ()

    def toward(self, goal: Point, level: float) -> Steps:  # noqa: ARG002
        """There is only one place to go."""
        return self.default()
