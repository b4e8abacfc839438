"""The shapes of a map's territories, from their centres and their borders."""

from collections.abc import Mapping, Set
from itertools import combinations
from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray

_REACH = 0.64
"""How far land goes from its centre, in units."""
_SHORTEST_BORDER = 0.25
_STRAIT = 0.07


class Land(NamedTuple):
    """Each territory's shape, and the pairs that share an edge."""

    cells: dict[str, shapely.Geometry]
    touching: set[frozenset[str]]


def land_of(centres: Mapping[str, tuple[float, float]], borders: Set[frozenset[str]], unit: float) -> Land:
    """Each territory is the land nearest its centre. Water parts any two that meet and have no border."""
    points = shapely.MultiPoint(list(centres.values()))
    coast = points.buffer((_REACH + 0.3) * unit).buffer(-0.3 * unit)
    nearest = shapely.voronoi_polygons(points, extend_to=coast, ordered=True).geoms
    regions = dict(zip(centres, nearest, strict=True))
    touching, straits = set(), []
    for one, other in combinations(regions, 2):
        edge = regions[one].intersection(regions[other]).intersection(coast)
        if frozenset((one, other)) not in borders:
            straits.append(edge.buffer(_STRAIT * unit))
        elif edge.length >= _SHORTEST_BORDER * unit:
            touching.add(frozenset((one, other)))
    dry = coast.difference(shapely.union_all(straits))

    def weathered(at: NDArray[np.float64]) -> NDArray[np.float64]:
        """Every point moves by where it is, so neighbours still fit."""
        across = at[:, ::-1] / unit
        return at + unit * (0.03 * np.sin(7 * across + 2 * at / unit) + 0.012 * np.sin(19 * across - 11 * at / unit))

    cells = {id_: region.intersection(dry).segmentize(unit / 20) for id_, region in regions.items()}
    return Land({id_: shapely.transform(cell, weathered) for id_, cell in cells.items()}, touching)
