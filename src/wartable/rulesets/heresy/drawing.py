"""A hull's facings and a weapon's reach, as they are drawn on the table."""

from collections.abc import Iterator, Sequence

import shapely

from wartable.engine.picture import Overlay
from wartable.rulesets.heresy.hulls import Sector, outlines
from wartable.table.battlefield import Battlefield
from wartable.table.drawn import outlines_of
from wartable.table.measure import Outline

_FACING_DEPTH = 3.5
"""How far from a hull its facings are drawn."""


def facing_overlays(field: Battlefield, model: int, front: int, side: int, rear: int) -> Iterator[Overlay]:
    """The four quadrants about a hull, each with its Armour Value."""
    hull, flank = _base(field, model), f"Side {side}"
    labels = {Sector.FRONT: f"Front {front}", Sector.LEFT: flank, Sector.RIGHT: flank, Sector.REAR: f"Rear {rear}"}
    for arc, label in zip(outlines(field, model, labels), labels.values(), strict=True):
        shape = hull.buffer(_FACING_DEPTH).intersection(shapely.Polygon(arc)).difference(hull)
        yield from (Overlay("facing", outline, label) for outline in outlines_of(shape))


def reach_overlays(field: Battlefield, model: int, label: str, inches: float, arc: Sequence[Outline]) -> list[Overlay]:
    """The ground within a distance of a model and within an arc. An arc of no polygons goes all round."""
    reach = _base(field, model).buffer(inches)
    shape = reach.intersection(shapely.union_all([shapely.Polygon(each) for each in arc])) if arc else reach
    return [Overlay("reach", outline, label) for outline in outlines_of(shape)]


def _base(field: Battlefield, model: int) -> shapely.Polygon:
    return shapely.Polygon(field.bodies[model].footprint.outline(field.position(model)))
