"""Ranges among the walls and Closed doors of a Zone Mortalis. On a table that has none, all are straight lines."""

from collections.abc import Sequence

import numpy as np
import shapely

from wartable.table.battlefield import Battlefield
from wartable.table.footprints import Shape
from wartable.table.kernels.layout import Floats, X, Y
from wartable.table.labyrinth import Labyrinth, labyrinth
from wartable.table.measure import Outline, Point, centre_of, placed, towards, within

_CLEARANCE = 0.01
"""How far inside a base its rim is taken to be, and how far short of a wall a marker stops."""


def round_walls(field: Battlefield, some: Sequence[int], others: Sequence[int]) -> Floats:
    """The range between each of some models and each of some others; infinite where a Ceiling leaves no way round."""
    straight = field.distances(some, others)
    if not is_roofed(field):
        return straight
    starts, ends = (field.shapes[list(models)][:, [X, Y]] for models in (some, others))
    detours = _bulkheads(field).distances(starts, ends) - np.linalg.norm(starts[:, None] - ends, axis=2)
    ranges: Floats = straight + detours.round(3)
    return ranges


def is_roofed(field: Battlefield) -> bool:
    """Whether a table has walls, and a Ceiling over them."""
    return field.table.ceiling and bool(field.scenery.bulkheads)


def reached(field: Battlefield, sources: Sequence[int], models: Sequence[int], inches: float) -> list[int]:
    """The models that an effect with a range reaches from any source: in range, and with a straight line to it."""
    if not (sources and models):
        return []
    columns = zip(models, field.distances(sources, models).T.tolist(), strict=True)
    return [
        model
        for model, apart in columns
        if any(
            within(gap, inches) and _reaches(field, it, model, inches) for it, gap in zip(sources, apart, strict=True)
        )
    ]


def reaches(field: Battlefield, sources: Sequence[int], models: Sequence[int], inches: float) -> bool:
    """Whether it reaches any of them."""
    if not within(field.distance(sources, models), inches):
        return False
    return not field.scenery.bulkheads or any(reached(field, sources, [model], inches) for model in models)


def reached_from(field: Battlefield, point: Point, models: Sequence[int], inches: float) -> list[int]:
    """The models that an effect with a range reaches from a point on the ground."""
    apart = field.distances_to(point, 0.0, models).tolist()
    return exposed_to(field, (point,), [model for model, gap in zip(models, apart, strict=True) if within(gap, inches)])


def exposed_to(field: Battlefield, points: Outline, models: Sequence[int]) -> list[int]:
    """The models with a straight line from their base to any of some points that passes no wall or Closed door."""
    if not field.scenery.bulkheads:
        return list(models)
    clear = _bulkheads(field).clear
    return [model for model in models if _is_aloft(field, model) or clear(points, rim(field, model)).any()]


def under_blast(field: Battlefield, centre: Point, diameter: float) -> list[int]:
    """The models beneath a round marker that no wall or Closed door shelters from its centre."""
    return exposed_to(field, (centre,), field.under_blast(centre, diameter))


def is_in_a_wall(field: Battlefield, point: Point) -> bool:
    """Whether a point is inside a wall or a Closed door."""
    return bool(field.scenery.bulkheads) and field.crosses(point, point, field.scenery.bulkheads)


def halted(field: Battlefield, start: Point, end: Point) -> Point:
    """The end of a straight line, or the point at which it first meets a wall or a Closed door."""
    pieces = field.scenery.bulkheads
    if not pieces or start == end or _bulkheads(field).clear([start], [end])[0, 0]:
        return end
    walls = [shapely.Polygon(field.table.terrain[piece].outline).buffer(_CLEARANCE / 2) for piece in pieces]
    met = shapely.distance(shapely.Point(start), shapely.intersection(shapely.LineString([start, end]), walls))
    x, y = towards(start, end, max(0.0, float(np.nanmin(met)) - _CLEARANCE))
    return round(x, 3), round(y, 3)


def rim(field: Battlefield, model: int) -> Outline:
    """Points all round a model's base."""
    return field.measured(_rim, model)


def _rim(field: Battlefield, model: int) -> Outline:
    footprint, at = field.bodies[model].footprint, field.position(model)
    corners = footprint.corners(_CLEARANCE)
    if footprint.shape is Shape.HULL:
        corners += tuple(centre_of([one, other]) for one, other in zip(corners, corners[1:] + corners, strict=False))
    return placed(corners, at.point, at.facing)


def _reaches(field: Battlefield, source: int, model: int, inches: float) -> bool:
    """For two models that are in range as the crow flies."""
    if not field.scenery.bulkheads or source == model or _is_aloft(field, source):
        return True
    ends = field.position(source).point, field.position(model).point
    if not field.crosses(*ends, field.scenery.bulkheads):
        return True
    if not exposed_to(field, rim(field, source), [model]):
        return False
    return within(float(round_walls(field, [source], [model])[0, 0]), inches)


def _is_aloft(field: Battlefield, model: int) -> bool:
    return within(field.scenery.wall_top, field.position(model).z)


def _bulkheads(field: Battlefield) -> Labyrinth:
    return field.measured(_labyrinth)


def _labyrinth(field: Battlefield) -> Labyrinth:
    return labyrinth(field.table, field.scenery.bulkheads)
