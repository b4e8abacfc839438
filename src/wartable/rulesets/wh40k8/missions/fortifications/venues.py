"""Tables that leave the Defender room to build."""

from dataclasses import dataclass

import shapely
from msgspec.structs import replace

from wartable.table import pieces
from wartable.table.terrain import Table
from wartable.table.terrain_collections import Collection, Design
from wartable.table.venues import Venue

_CRATER = Design(pieces.crater, 6.2, 5.8)
_CORNER = Design(pieces.low_ruin, 7.0, 6.0)
_SHELLED = Collection(
    ((Design(pieces.shell, 8.5, 7.0),), (_CRATER,), (_CORNER,), (_CRATER,), (Design(pieces.tall_ruin, 9.5, 7.0),)), 9
)


@dataclass(frozen=True)
class BuildingSite(Venue):
    """Ruins and craters, with one stretch of ground left bare."""

    bare: tuple[float, float, float, float]
    """Its left, bottom, right and top, as shares of the table."""
    name = "Shelled ground"

    def lay_out(self, seed: int, size: tuple[float, float], collection: Collection) -> Table:  # noqa: ARG002
        """One seed gives one table."""
        table = super().lay_out(seed, size, _SHELLED)
        left, bottom, right, top = self.bare
        site = shapely.box(left * table.width, bottom * table.depth, right * table.width, top * table.depth)
        return replace(table, terrain=tuple(it for it in table.terrain if site.disjoint(shapely.Polygon(it.outline))))
