"""Where a move may go, and what its paths cost."""

import math
from dataclasses import dataclass
from itertools import pairwise

from wartable.table.battlefield import Battlefield, Disc
from wartable.table.crossing import terrain_entered
from wartable.table.measure import Path, path_length
from wartable.table.tolls import Toll


@dataclass(frozen=True)
class Freedom:
    """Where a move may go. No model ever stops on another, or in a solid part of the terrain."""

    keep_away: float = 0.0
    """The gap to keep from enemy models."""
    may_touch: tuple[int, ...] = ()
    """Enemy models from which no gap need be kept."""
    through: tuple[int, ...] = ()
    """Models that it may pass through."""
    closed: tuple[int, ...] = ()
    """Pieces of terrain that it may not enter."""
    crossed: tuple[int, ...] = ()
    """Pieces of terrain that it may cross and may not stop in."""
    aloof: tuple[int, ...] = ()
    """Friendly models from which it must stop as far as from enemies."""
    shunned: tuple[int, ...] = ()
    """Friendly models from which it must keep as far as from enemies, all along the way."""
    markers: tuple[Disc, ...] = ()
    """Markers on the table that it may cross and may not stop on."""
    brushed: tuple[int, ...] = ()
    """Enemy models from which the gap need be kept only where it stops."""
    walls: tuple[int, ...] = ()
    """Solids that it may not pass through, by their rows in the scenery."""
    barred_floors: tuple[int, ...] = ()
    """Floors that it may not stand on, by their rows in the scenery."""
    slopes: tuple[int, ...] = ()
    """Floors that are part of the ground, by their rows in the scenery: a move to a point on one climbs onto it."""
    rooted: tuple[int, ...] = ()
    """Models on slopes, which are in the way from the table up."""
    soars: bool = False
    """Whether going up and down costs nothing."""
    by_the_hull: bool = False
    """Whether no part of a model that turns may end further from where it began than the model may move."""
    storeys: tuple[tuple[float, float], ...] = ()
    """The heights of floors, each with the height that it counts as when a move is measured."""
    tolls: tuple[Toll, ...] = ()
    ladders: tuple[int, ...] | None = None
    """The pieces of terrain that it must touch to go up or down; None if it may climb anywhere."""
    opening: tuple[int, ...] = ()
    """The Closed doors that a path opens by going through them."""

    def toll(self, field: Battlefield, model: int, path: Path) -> float:
        """The inches that terrain takes from a model's move along a path, beyond the path's own length."""
        if not (self.tolls and path_length(path)):
            return 0.0
        if not terrain_entered(field, model, path, [piece for toll in self.tolls for piece in toll.pieces]):
            return 0.0
        return sum(
            toll.inches
            for toll in self.tolls
            if any(terrain_entered(field, model, part, toll.pieces) for part in toll.stretches(model, path))
        )

    def length(self, path: Path) -> float:
        """The inches that a path takes: across the table, plus what it costs to go up and down."""
        return sum([math.hypot(b.x - a.x, b.y - a.y) + self.climb(a.z, b.z) for a, b in pairwise(path)])

    def climb(self, start: float, end: float) -> float:
        """The inches that it takes to go from one height to another."""
        if self.soars or start == end:
            return 0.0
        counted = dict(self.storeys)
        return abs(counted.get(start, start) - counted.get(end, end))
