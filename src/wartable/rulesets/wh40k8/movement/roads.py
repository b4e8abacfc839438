"""Streets and roads, which speed the models that keep to them."""

from functools import lru_cache

import shapely
from shapely.geometry.base import BaseGeometry

from wartable.rulesets.wh40k8.battle import Battle40k
from wartable.rulesets.wh40k8.keywords import Keyword
from wartable.table.measure import TOLERANCE, Path
from wartable.table.terrain import Kind, Table

RULE = "Streets and Roads"
FURTHER, FURTHER_IF_ADVANCING = 2, 4


def keeps_to_the_road(battle: Battle40k, model: int, path: Path) -> bool:
    """Whether a model that cannot FLY has the centre of its base on roads for the whole of a path."""
    if battle.has(model, Keyword.FLY) or any(at.z for at in path):
        return False
    points = list(dict.fromkeys(at.point for at in path))
    return bool(_paving(battle.table).covers(shapely.LineString(points) if points[1:] else shapely.Point(points[0])))


@lru_cache(maxsize=16)
def _paving(table: Table) -> BaseGeometry:
    roads = [shapely.Polygon(piece.outline) for piece in table.terrain if piece.kind is Kind.ROAD]
    paving = shapely.union_all(roads).buffer(TOLERANCE)
    shapely.prepare(paving)
    return paving
