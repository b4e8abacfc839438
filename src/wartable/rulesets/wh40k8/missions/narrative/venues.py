"""Tables whose terrain favours one side."""

from dataclasses import dataclass

import msgspec
import shapely
from msgspec.structs import replace

from wartable.engine.missions.maps import to_scale
from wartable.rulesets.wh40k8.missions.narrative.charts import Chart, DrawMap
from wartable.rulesets.wh40k8.missions.sides import Side
from wartable.table.generator import generate_table
from wartable.table.terrain import Table
from wartable.table.terrain_collections import Collection
from wartable.table.venues import Venue

_DENSER = 1.3
_ONE_IN = 3


@dataclass(frozen=True)
class Defended(Venue):
    """More terrain than usual in one side's deployment zones, and little anywhere else."""

    map: DrawMap
    by: Side = Side.DEFENDER

    def lay_out(self, seed: int, size: tuple[float, float], collection: Collection) -> Table:
        """A crowded table, from which most of the pieces that are outside those zones are taken away."""
        table = generate_table(seed, *size, collection._replace(density=_DENSER * collection.density))
        chart = msgspec.json.decode(self.map.file.current(), type=Chart)
        zones = chart.attacker if self.by is Side.ATTACKER else chart.defender
        held = shapely.union_all([shapely.Polygon(to_scale(table, *zone.outline)) for zone in zones])
        outside = [piece for piece in table.terrain if not held.intersects(shapely.Polygon(piece.outline).centroid)]
        kept = outside[1::_ONE_IN]
        return replace(table, terrain=tuple(piece for piece in table.terrain if piece in kept or piece not in outside))
