"""A table's terrain, laid out once for the kernels."""

import math
from functools import lru_cache

import numpy as np

from wartable.table.kernels.layout import CLEAR, COLUMNS, TERRAIN
from wartable.table.measure import Outline, centre_of
from wartable.table.terrain import Kind, Table

SKY = 1000.0
FLOOR_THICKNESS = 0.1


class Scenery:
    """One row for each outline, solid and floor. The first rows are the outlines, in the order of the terrain."""

    def __init__(self, table: Table) -> None:
        pieces = list(enumerate(table.terrain))
        areas = [(index, piece.outline, 0.0, SKY) for index, piece in pieces]
        self.bulkheads = tuple(index for index, it in pieces if it.kind in (Kind.WALL, Kind.DOOR) and it.solids)
        """The walls and Closed doors. Under a Ceiling they have no top."""
        topless = self.bulkheads if table.ceiling else ()
        solids = [
            (index, each.outline, each.bottom, SKY if index in topless else each.top)
            for index, piece in pieces
            for each in piece.solids
        ]
        self.wall_top = max((top for index, _, _, top in solids if index in self.bulkheads), default=0.0)
        floors = [
            (index, each.outline, each.height - FLOOR_THICKNESS, each.height)
            for index, piece in pieces
            for each in piece.floors
        ]
        rows, points = [], list[tuple[float, float]]()
        for _, outline, bottom, top in areas + solids + floors:
            centre = centre_of(outline)
            bound = max(math.dist(centre, corner) for corner in outline)
            rows.append((*centre, bound, 0.0, bottom, top, len(points), len(outline)))
            points += _anticlockwise(outline)

        self.shapes = np.array(rows, dtype=np.float64).reshape(-1, COLUMNS)
        self.points = np.array(points, dtype=np.float64).reshape(-1, 2)
        self.pieces = np.array([index for index, *_ in areas + solids + floors], dtype=np.int64)
        """The piece of terrain that each row is part of."""
        self.units = np.array([CLEAR] * len(areas) + [TERRAIN] * (len(solids) + len(floors)), dtype=np.int64)
        self.solids = range(len(areas), len(areas) + len(solids))
        self.solids_of = [[row for row in self.solids if solids[row - len(areas)][0] == index] for index, _ in pieces]
        """For each piece of terrain, the rows of its solids."""
        self.floors = range(self.solids.stop, len(rows))
        self.roofs = [each for _, piece in pieces for each in piece.floors if each.ledge]
        """The floors that are reached up their outer walls."""


@lru_cache(maxsize=16)
def scenery_of(table: Table) -> Scenery:
    """The scenery of a table, shared by every battle and fork on it."""
    return Scenery(table)


def _anticlockwise(outline: Outline) -> Outline:
    twice_the_area = sum(
        ax * by - bx * ay for (ax, ay), (bx, by) in zip(outline, outline[1:] + outline[:1], strict=True)
    )
    return outline if twice_the_area > 0 else outline[::-1]
