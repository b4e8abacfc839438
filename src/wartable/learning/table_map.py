"""The table as layers of a coarse grid."""

from collections.abc import Iterable
from functools import lru_cache

import numpy as np
import shapely

from wartable.engine.picture import Picture
from wartable.engine.views import View
from wartable.learning.features import FEATURES, GRID, Numbers, squashed
from wartable.table.measure import Outline, Point
from wartable.table.terrain import Kind, Table
from wartable.table.zones import Zone


def table_map(view: View, picture: Picture, zone: Zone | None) -> Numbers:
    """One layer for each of the map's features. Its rows run along y and its columns along x."""
    table = view.table
    models = [(view.is_enemy(unit.player), model.position.point) for unit in picture.units for model in unit.models]
    held = [
        (each.point, -1 if view.is_enemy(each.holder) else 1) for each in picture.markers if each.holder is not None
    ]
    layers = _ground(table, zone) | {
        "prize": _heaped(table, [(prize.point, prize.points) for prize in view.prizes() if prize.point]),
        "held": _heaped(table, held),
        "own models": _heaped(table, [(point, 1) for is_enemy, point in models if not is_enemy]),
        "enemy models": _heaped(table, [(point, 1) for is_enemy, point in models if is_enemy]),
    }
    return np.stack([layers[name] for name in FEATURES["map"]])


@lru_cache(maxsize=16)
def _ground(table: Table, zone: Zone | None) -> dict[str, Numbers]:
    """For each layer that seldom changes, 1 in the cells that it touches."""
    rows, columns = GRID
    x, y = np.meshgrid(np.linspace(0, table.width, columns + 1), np.linspace(0, table.depth, rows + 1))
    cells = shapely.box(x[:-1, :-1], y[:-1, :-1], x[1:, 1:], y[1:, 1:])

    def touched(outlines: Iterable[Outline]) -> Numbers:
        area = shapely.GeometryCollection([shapely.Polygon(outline) for outline in outlines])
        shapely.prepare(area)
        return np.asarray(shapely.intersects(area, cells), np.float32)

    return {
        "terrain": touched(piece.outline for piece in table.terrain),
        "solid": touched(solid.outline for piece in table.terrain for solid in piece.solids),
        "floor": touched(floor.outline for piece in table.terrain for floor in piece.floors),
        "impassable": touched(piece.outline for piece in table.terrain if piece.kind is Kind.IMPASSABLE),
        "zone": touched([zone.outline] if zone else []),
    }


def _heaped(table: Table, amounts: Iterable[tuple[Point, float]]) -> Numbers:
    """The sum of the amounts in each cell, squashed."""
    rows, columns = GRID
    sums: dict[tuple[int, int], float] = {}
    for (x, y), amount in amounts:
        cell = min(int(y / table.depth * rows), rows - 1), min(int(x / table.width * columns), columns - 1)
        sums[cell] = sums.get(cell, 0) + amount
    layer = np.zeros(GRID, np.float32)
    for cell, amount in sums.items():
        layer[cell] = squashed(amount, 1)
    return layer
