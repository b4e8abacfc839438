"""Tables that suit a narrative mission."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product
from random import Random

import shapely
from msgspec.structs import replace

from wartable.engine.missions.maps import to_scale
from wartable.rulesets.wh40k8.missions.narrative.charts import DrawMap
from wartable.rulesets.wh40k8.missions.sides import Side
from wartable.table import pieces
from wartable.table.generator import generate_table
from wartable.table.terrain import Table, Terrain
from wartable.table.terrain_collections import Collection
from wartable.table.venues import Venue

_DENSER = 1.3
_ONE_IN = 3
_HIDES = pieces.woods, pieces.woods, pieces.low_ruin, pieces.tall_ruin
_PLOT = 10.5, 7.0
"""The ground that each of those is given."""
_BETWEEN_HIDES = 2.0


@dataclass(frozen=True)
class Defended(Venue):
    """More terrain than usual in one side's deployment zones, and little anywhere else."""

    map: DrawMap
    by: Side = Side.DEFENDER

    def lay_out(self, seed: int, size: tuple[float, float], collection: Collection) -> Table:
        """A crowded table, from which most of the pieces that are outside those zones are taken away."""
        table = generate_table(seed, *size, collection._replace(density=_DENSER * collection.density))
        chart = self.map.current()
        zones = chart.attacker if self.by is Side.ATTACKER else chart.defender
        held = shapely.union_all([shapely.Polygon(to_scale(table, *zone.outline)) for zone in zones])
        outside = [piece for piece in table.terrain if not held.intersects(shapely.Polygon(piece.outline).centroid)]
        kept = outside[1::_ONE_IN]
        return replace(table, terrain=tuple(piece for piece in table.terrain if piece in kept or piece not in outside))


@dataclass(frozen=True)
class Roadside(Venue):
    """Woods and ruins all over the Attacker's zones, and a bare road across the table from the Defender's."""

    map: DrawMap

    def lay_out(self, seed: int, size: tuple[float, float], collection: Collection) -> Table:
        """The ground between keeps what it would have had."""
        table, chart, random = generate_table(seed, *size, collection), self.map.current(), Random(seed)
        lairs = [shapely.Polygon(to_scale(table, *zone.outline)) for zone in chart.attacker]
        road = (shapely.Polygon(to_scale(table, *zone.outline)) for zone in chart.defender)
        taken = shapely.union_all([*lairs, *(_produced(table, each) for each in road)])
        kept = (piece for piece in table.terrain if taken.disjoint(shapely.Polygon(piece.outline)))
        return replace(table, terrain=(*kept, *(piece for lair in lairs for piece in _hides(random, lair))))


def _produced(table: Table, zone: shapely.Polygon) -> shapely.Polygon:
    """A zone, drawn out lengthways from one edge of the table to the other."""
    west, south, east, north = zone.bounds
    is_along = east - west >= north - south
    return shapely.box(0, south, table.width, north) if is_along else shapely.box(west, 0, east, table.depth)


def _hides(random: Random, lair: shapely.Polygon) -> Iterator[Terrain]:
    """A piece on each plot of a grid that fits in a zone."""
    (west, south, east, north), (length, breadth) = lair.bounds, _PLOT
    columns, rows = int((east - west) / length), int((north - south) / (breadth + _BETWEEN_HIDES))
    for column, row in product(range(columns), range(rows)):
        at = west + (column + 0.5) * (east - west) / columns, south + (row + 0.5) * (north - south) / rows
        drawn = random.choice(_HIDES)(random, length - _BETWEEN_HIDES, breadth)
        piece = pieces.stood_at(drawn, at, random.choice((0, 180)))
        if lair.covers(shapely.Polygon(piece.outline)):
            yield piece


@dataclass(frozen=True)
class Furnished(Venue):
    """A table with terrain of its own sort, in place of the ruleset's."""

    collection: Collection

    def lay_out(self, seed: int, size: tuple[float, float], collection: Collection) -> Table:  # noqa: ARG002
        """As usual, from that."""
        return generate_table(seed, *size, self.collection)
