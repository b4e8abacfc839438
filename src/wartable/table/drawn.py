"""Shapes as a page draws them."""

import shapely
from shapely.geometry.base import BaseGeometry

from wartable.table.measure import Outline


def outlines_of(shape: BaseGeometry) -> list[Outline]:
    """The outer edge of each part of a shape, with no more corners than can be seen."""
    polygons = (part for part in shapely.get_parts(shape.simplify(0.02)) if isinstance(part, shapely.Polygon))
    return [tuple((round(x, 2), round(y, 2)) for x, y in each.exterior.coords[:-1]) for each in polygons if each.area]
