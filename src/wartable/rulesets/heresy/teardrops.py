"""Pointing a template from the edge of a model's base."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from wartable.table.battlefield import Battlefield
from wartable.table.measure import Point, bearing, offset

_SWINGS = (0.0, -4.0, 4.0, -9.0, 9.0)


def gap_from(field: Battlefield, model: int, point: Point) -> float:
    """The distance from a model's base to a point."""
    return float(field.gaps_to((point,), [model])[0])


def in_thousandths(point: Point) -> Point:
    """A point as it is stored."""
    return round(point[0], 3), round(point[1], 3)


def beyond(field: Battlefield, model: int, degrees: float, inches: float) -> Point:
    """The point in a direction from a model's centre that is up to so many inches from its base."""
    point = offset(field.position(model).point, degrees, field.radius(model) + inches)
    return offset(point, degrees, inches - gap_from(field, model, point))


def from_the_base(field: Battlefield, model: int, targets: Sequence[int]) -> Iterator[tuple[Point, float]]:
    """The ways worth pointing a template: at each model, a little to either side, and between neighbours."""
    start = field.position(model).point
    bearings = [bearing(start, field.position(other).point) for other in targets]
    turns = sorted((each - bearings[0] + 180) % 360 - 180 for each in bearings)
    between = [bearings[0] + (one + other) / 2 for one, other in pairwise(turns)]
    for degrees in [each + swing for each in bearings for swing in _SWINGS] + between:
        yield beyond(field, model, degrees, 0.0), degrees
