"""The terrain of a Zone Mortalis, as it stands at one moment of a record."""

import math
from functools import lru_cache

import shapely
from shapely.geometry.base import BaseGeometry

from wartable.engine.audit.coherency import Partition
from wartable.engine.audit.scenery import Scenery
from wartable.engine.audit.shapes import SLACK, Base, legs, length
from wartable.rulesets.hh2.audit.mortalis.briefs import brief_of
from wartable.rulesets.hh2.audit.witness import HeresyWitness
from wartable.rulesets.hh2.terms import Act
from wartable.table.measure import Path, Point, Position, bearing, offset
from wartable.table.terrain import Kind

DOORS = "Doors"
_DEBRIS = 2


def is_in_corridors(seen: HeresyWitness) -> bool:
    """Whether the battle is fought in a Zone Mortalis."""
    return brief_of(seen.setup) is not None


@lru_cache(maxsize=8)
def bulkheads(scenery: Scenery, margin: float, shutting: int | None = None) -> BaseGeometry:
    """The ground under the walls and the Closed doors, with a margin round it, were one more door shut."""
    shapes = [
        shape
        for index, (piece, shape) in enumerate(scenery.outlines)
        if index == shutting or (piece.kind in (Kind.WALL, Kind.DOOR) and piece.solids)
    ]
    return shapely.union_all(shapes).buffer(margin, join_style="mitre")


def may_soar(seen: HeresyWitness, unit: int) -> bool:
    """Whether a unit might pass over terrain."""
    return not seen.setup.table.ceiling and seen.allows(unit, Act.PASS_OVER_TERRAIN)


def enters(seen: HeresyWitness, model: int, path: Path, shape: BaseGeometry, below: float = math.inf) -> bool:
    """Whether any of a model's base is inside a shape at any point of a path that is below a height."""
    footprint = seen.muster.models[model].footprint
    return any(Base.swept(footprint, start, end).overlaps(shape) for start, end in legs(path) if end.z < below)


def climbing(seen: HeresyWitness, model: int, path: Path) -> float:
    """The inches that a model goes up and down, over the barricades on a path."""
    if may_soar(seen, seen.unit_of(model)):
        return 0.0
    return sum(
        2 * max((solid.top for solid in piece.solids), default=0.0)
        for piece, shape in seen.scenery.outlines
        if piece.kind is Kind.BARRICADE and enters(seen, model, path, shape, below=SLACK)
    )


def wading(seen: HeresyWitness, model: int, path: Path) -> float:
    """The inches that Debris takes from a model's Movement on a path."""
    parts = (path[:1], path[-1:]) if may_soar(seen, seen.unit_of(model)) else (path,)
    is_met = any(enters(seen, model, part, heap, below=SLACK) for part in parts for heap in seen.terrain(Kind.DEBRIS))
    return _DEBRIS if is_met and length(path) else 0


def partition(seen: HeresyWitness, *, doubt: bool, shutting: int | None = None) -> Partition:
    """Whether bulkheads part two models, were a door shut. `doubt` is the answer where a line only grazes one."""
    solid = bulkheads(seen.scenery, 2 * SLACK if doubt else -2 * SLACK, shutting)

    def parts(one: int, here: Position, other: int, there: Position) -> bool:
        across = bearing(here.point, there.point) + 90

        def line(side: int) -> tuple[Point, Point]:
            return offset(here.point, across, side * seen.radii[one]), offset(
                there.point, across, side * seen.radii[other]
            )

        return all(solid.intersects(shapely.LineString(line(side))) for side in (0, 1, -1))

    return parts
