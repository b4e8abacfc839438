"""What a model's base passes over on a path."""

from itertools import pairwise

from wartable.table import kernels
from wartable.table.battlefield import Battlefield, Models, rows_of
from wartable.table.footprints import Shape
from wartable.table.measure import Path


def terrain_entered(field: Battlefield, model: int, path: Path, pieces: Models) -> bool:
    """Whether any of a model's base is inside one of some pieces of terrain at any point of a path."""
    return bool(len(pieces)) and passes_over(field, model, path, field.terrain_rows(pieces))


def passes_over(field: Battlefield, model: int, path: Path, others: Models) -> bool:
    """Whether any of a model's base is over one of some other shapes at any point of a path, seen from above."""
    rows, before = rows_of(others), field.position(model)
    turns = field.bodies[model].footprint.shape is not Shape.ROUND
    for start, end in pairwise(path if len(path) > 1 else path * 2):
        if turns and end.facing != field.position(model).facing:
            field = field.copy()
            field.place(model, before._replace(facing=end.facing))
        ax, ay, bx, by = float(start.x), float(start.y), float(end.x), float(end.y)
        if kernels.enters(field.shapes, field.points, model, ax, ay, bx, by, rows):
            return True
    return False
