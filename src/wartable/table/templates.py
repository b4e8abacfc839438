"""Blast markers and teardrop templates."""

import math
from enum import Enum
from functools import cache

from wartable.table.measure import Outline, Point, offset, placed

SMALL_BLAST = 3.0
LARGE_BLAST = 5.0
MASSIVE_BLAST = 7.0
APOCALYPTIC_BLAST = 10.0
_ARC_CORNERS = 13


class Teardrop(Enum):
    """A template, as its length and its widths at the narrow and the wide end, in inches."""

    TEMPLATE = (8.0, 0.3, 2.75)
    HELLSTORM = (16.0, 0.6, 5.5)

    @property
    def length(self) -> float:
        """From tip to tip."""
        return self.value[0]

    def outline(self, tip: Point, degrees: float) -> Outline:
        """Its outline, with the narrow end on `tip` and the wide end in a direction."""
        return placed(_teardrop(self), tip, degrees)


def blast_outline(centre: Point, diameter: float) -> Outline:
    """A Blast marker's edge, to be drawn."""
    return tuple(offset(centre, degrees, diameter / 2) for degrees in range(0, 360, 5))


def clover(centre: Point, degrees: float = 0.0) -> tuple[Point, ...]:
    """The centres of the five overlapping Large Blast markers that make an Apocalyptic Barrage marker."""
    return centre, *(offset(centre, degrees + 90 * leaf, LARGE_BLAST / math.sqrt(2)) for leaf in range(4))


@cache
def _teardrop(template: Teardrop) -> Outline:
    """Two arcs joined by their common tangents, anticlockwise."""
    length, narrow, wide = template.value[0], template.value[1] / 2, template.value[2] / 2
    flare = math.degrees(math.asin((wide - narrow) / (length - wide - narrow)))
    head = [(90 + flare) * (2 * k / (_ARC_CORNERS - 1) - 1) for k in range(_ARC_CORNERS)]
    return (
        *(offset((length - wide, 0.0), degrees, wide) for degrees in head),
        *(offset((narrow, 0.0), degrees, narrow) for degrees in (90 + flare, 180, 270 - flare)),
    )
