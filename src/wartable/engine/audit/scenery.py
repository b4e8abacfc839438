"""The terrain on the table at one time, as Shapely sees it."""

from collections.abc import Sequence

import shapely

from wartable.engine.audit.shapes import Base, area
from wartable.table.terrain import Kind, Solid, Terrain


class Scenery:
    """It is made anew whenever a piece is added, altered or removed."""

    def __init__(self, pieces: Sequence[Terrain]) -> None:
        self.outlines = [(piece, area(piece.outline)) for piece in pieces]
        self.impassable = shapely.union_all([shape for piece, shape in self.outlines if piece.kind is Kind.IMPASSABLE])
        self.passable = shapely.union_all(
            [shape for piece, shape in self.outlines if piece.kind not in (Kind.IMPASSABLE, Kind.SUNKEN_BASTION)]
        )
        self.floors = [(floor, area(floor.outline)) for piece in pieces for floor in piece.floors]
        self._solids = [solid for piece in pieces for solid in piece.solids]
        self._walls = shapely.STRtree([area(solid.outline) for solid in self._solids])

    def solids_under(self, base: Base) -> list[Solid]:
        """The solids that a base overlaps when seen from above."""
        near = self._walls.query(base.core, "dwithin", base.radius)
        return [self._solids[index] for index in near if base.overlaps(self._walls.geometries[index])]
