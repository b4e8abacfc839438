"""The shapes that models stand on."""

import math
from enum import StrEnum

from msgspec import Struct

from wartable.table.measure import Outline, Position, placed, rectangle

MM = 1 / 25.4
OVAL_CORNERS = 16


class Shape(StrEnum):
    """The kinds of footprint."""

    ROUND = "round"
    OVAL = "oval"
    HULL = "hull"


class Footprint(Struct, frozen=True):
    """A model's base or hull and its height, in inches. `length` runs along its facing."""

    shape: Shape
    length: float
    width: float
    height: float

    @classmethod
    def round(cls, diameter: float, height: float) -> "Footprint":
        """A round base."""
        return cls(Shape.ROUND, diameter, diameter, height)

    @property
    def radius(self) -> float:
        """The radius of the smallest circle about its centre that holds it."""
        if self.shape is Shape.HULL:
            return math.hypot(self.length, self.width) / 2
        return max(self.length, self.width) / 2

    def corners(self, inset: float = 0.0) -> Outline:
        """Its outline about the origin, facing along x, drawn `inset` inches inside the true edge."""
        along, across = self.length / 2 - inset, self.width / 2 - inset
        if self.shape is Shape.HULL:
            return rectangle(-along, -across, along, across)
        turns = (k * math.tau / OVAL_CORNERS for k in range(OVAL_CORNERS))
        return tuple((along * math.cos(turn), across * math.sin(turn)) for turn in turns)

    def outline(self, at: Position) -> Outline:
        """Its outline on the table."""
        return placed(self.corners(), at.point, at.facing)
