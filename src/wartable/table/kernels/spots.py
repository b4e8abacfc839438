"""Places where a model can stand."""

import math

import numpy as np

from wartable.table.kernels.compiler import kernel, leaf_kernel
from wartable.table.kernels.layout import BOTTOM, BOUND, COUNT, FIRST, MARGIN, RADIUS, TOP, Flags, Floats, Ints, X, Y
from wartable.table.kernels.measuring import comes_within, gap_at
from wartable.table.kernels.planar import inside, length, point_to_segment, segment_to_edges
from wartable.table.measure import TOLERANCE

SLACK = 0.002
"""How far a planned move may intrude on a gap. With the rounding of positions it stays inside the tolerance."""
_TOUCHING = 0.001
_NUDGE = 1e-6
_CONTACT_DIRECTIONS = 32


@kernel
def obstacles_near(shapes: Floats, mover: int, level: float, keep: Floats, reach: float) -> Ints:
    """The shapes that a model on a level could come too near to within `reach` of where it stands."""
    height = shapes[mover, TOP] - shapes[mover, BOTTOM]
    found = np.empty(len(shapes), np.int64)
    count = 0
    for row in range(len(shapes)):
        if row != mover and keep[row] >= 0.0 and shapes[row, BOTTOM] < level + height and level < shapes[row, TOP]:
            apart = length(shapes[row, X] - shapes[mover, X], shapes[row, Y] - shapes[mover, Y])
            if apart <= reach + shapes[row, BOUND] + shapes[mover, BOUND] + keep[row] + MARGIN:
                found[count] = row
                count += 1
    return found[:count]


@leaf_kernel
def on_table(shapes: Floats, points: Floats, mover: int, dx: float, dy: float, width: float, depth: float) -> bool:
    """Whether all of a model would be on the table, were it shifted."""
    first, radius = int(shapes[mover, FIRST]), shapes[mover, RADIUS] - SLACK
    for corner in range(first, first + int(shapes[mover, COUNT])):
        x, y = points[corner, 0] + dx, points[corner, 1] + dy
        if x < radius or y < radius or x > width - radius or y > depth - radius:
            return False
    return True


@leaf_kernel
def can_slide(
    shapes: Floats, points: Floats, mover: int, dx: float, dy: float, keep: Floats, width: float, depth: float
) -> bool:
    """Whether a model plainly keeps its gap from every shape on its level as it slides, and ends on the table."""
    for row in range(len(shapes)):
        on_its_level = shapes[row, BOTTOM] <= shapes[mover, TOP] and shapes[mover, BOTTOM] < shapes[row, TOP]
        is_an_obstacle = keep[row] >= 0.0 and row != mover and on_its_level
        if is_an_obstacle and comes_within(shapes, points, mover, 0.0, 0.0, dx, dy, row, keep[row] - TOLERANCE):
            return False
    return on_table(shapes, points, mover, dx, dy, width, depth)


@leaf_kernel
def is_clear(shapes: Floats, points: Floats, mover: int, dx: float, dy: float, obstacles: Ints, keep: Floats) -> bool:
    """Whether a model would keep its gap from every obstacle, were it shifted.

    One that is in the way is moved to the front, since it is likely to be in the way of the next spot too.
    """
    for i, row in enumerate(obstacles):
        need = keep[row] + MARGIN if keep[row] > 0.0 else -SLACK
        apart = length(shapes[row, X] - shapes[mover, X] - dx, shapes[row, Y] - shapes[mover, Y] - dy)
        if (
            apart < shapes[row, BOUND] + shapes[mover, BOUND] + need
            and gap_at(shapes, points, mover, dx, dy, row) < need
        ):
            for later in range(i, 0, -1):
                obstacles[later] = obstacles[later - 1]
            obstacles[0] = row
            return False
    return True


@leaf_kernel
def is_accompanied(
    shapes: Floats, points: Floats, mover: int, dx: float, dy: float, companions: Ints, coherency: float
) -> bool:
    """Whether a model would be in coherency with one of its companions, or has none, were it shifted."""
    for row in companions:
        if gap_at(shapes, points, mover, dx, dy, row) <= coherency - MARGIN:
            return True
    return len(companions) == 0


@leaf_kernel
def _wholly_inside(shapes: Floats, points: Floats, mover: int, dx: float, dy: float, zone: Floats) -> bool:
    first, count = int(shapes[mover, FIRST]), int(shapes[mover, COUNT])
    if not inside(shapes[mover, X] + dx, shapes[mover, Y] + dy, zone, 0, len(zone)):
        return False
    previous = first + count - 1
    for corner in range(first, first + count):
        ax, ay, bx, by = points[previous, 0], points[previous, 1], points[corner, 0], points[corner, 1]
        if segment_to_edges(ax + dx, ay + dy, bx + dx, by + dy, zone, 0, len(zone)) < shapes[mover, RADIUS] - SLACK:
            return False
        previous = corner
    return not inside(zone[0, 0] - dx, zone[0, 1] - dy, points, first, count)


@kernel
def first_free(
    shapes: Floats,
    points: Floats,
    mover: int,
    keep: Floats,
    spots: Floats,
    zone: Floats,
    size: tuple[float, float],
    companions: Ints,
    coherency: float,
) -> int:
    """The index of the first spot at which a model can be set down wholly inside a zone and on the table, or -1."""
    obstacles = obstacles_near(shapes, mover, shapes[mover, BOTTOM], keep, math.inf)
    for i in range(len(spots)):
        dx, dy = spots[i, 0] - shapes[mover, X], spots[i, 1] - shapes[mover, Y]
        if not (
            on_table(shapes, points, mover, dx, dy, size[0], size[1])
            and is_accompanied(shapes, points, mover, dx, dy, companions, coherency)
            and _wholly_inside(shapes, points, mover, dx, dy, zone)
        ):
            continue
        if is_clear(shapes, points, mover, dx, dy, obstacles, keep):
            return i
    return -1


@kernel
def over(shapes: Floats, points: Floats, row: int, spots: Floats) -> Flags:
    """Which spots lie inside a polygon, seen from above."""
    result = np.empty(len(spots), np.bool_)
    for i in range(len(spots)):
        result[i] = inside(spots[i, 0], spots[i, 1], points, int(shapes[row, FIRST]), int(shapes[row, COUNT]))
    return result


@kernel
def within_reach(offsets: Floats, x: float, y: float, start_x: float, start_y: float, reach: float) -> Floats:
    """The spots at some offsets from a point that are no further than `reach` from a start."""
    spots, count = np.empty_like(offsets), 0
    for i in range(len(offsets)):
        spots[count, 0], spots[count, 1] = offsets[i, 0] + x, offsets[i, 1] + y
        count += length(spots[count, 0] - start_x, spots[count, 1] - start_y) <= reach
    return spots[:count]


@kernel
def squared_distances(spots: Floats, x: float, y: float) -> Floats:
    """The square of the distance from a point to each of some spots."""
    result = np.empty(len(spots))
    for i in range(len(spots)):
        result[i] = (spots[i, 0] - x) ** 2 + (spots[i, 1] - y) ** 2
    return result


@kernel
def to_edges(outline: Floats, spots: Floats) -> Floats:
    """The distance from each of some spots to the boundary of a polygon."""
    result = np.full(len(spots), math.inf)
    for corner in range(len(outline)):
        ax, ay, bx, by = outline[corner - 1, 0], outline[corner - 1, 1], outline[corner, 0], outline[corner, 1]
        for i in range(len(spots)):
            result[i] = min(result[i], point_to_segment(spots[i, 0], spots[i, 1], ax, ay, bx, by))
    return result


@leaf_kernel
def _slide_clear(
    shapes: Floats, points: Floats, mover: int, x: float, y: float, ux: float, uy: float, other: int
) -> float:
    """How far a model that overlaps a convex shape at x, y must go in a direction so as just to touch it."""
    short, long = 0.0, 2.0 * (shapes[mover, BOUND] + shapes[other, BOUND]) + 1.0
    while long - short > _TOUCHING / 4:
        middle = (short + long) / 2.0
        dx, dy = x + middle * ux - shapes[mover, X], y + middle * uy - shapes[mover, Y]
        if gap_at(shapes, points, mover, dx, dy, other) < _TOUCHING:
            short = middle
        else:
            long = middle
    return float(long)


@leaf_kernel
def _straight_to(shapes: Floats, points: Floats, mover: int, target: int) -> tuple[float, float]:
    """The shortest shift that makes a model touch a target: down the slope of the gap between them."""
    gap = gap_at(shapes, points, mover, 0.0, 0.0, target)
    if gap <= _TOUCHING:
        return 0.0, 0.0
    dx = gap - gap_at(shapes, points, mover, _NUDGE, 0.0, target)
    dy = gap - gap_at(shapes, points, mover, 0.0, _NUDGE, target)
    scale = (gap - _TOUCHING) / length(dx, dy)
    return dx * scale, dy * scale


@kernel
def contact_spots(
    shapes: Floats, points: Floats, mover: int, targets: Ints, walls: Ints, across: float
) -> tuple[Floats, Floats]:
    """Spots at which a model touches one of some targets, and how far it is from each.

    Where `walls[i]` is a shape, the spots that overlap it move to its far side, if that is within `across` of target i.
    """
    spots = np.empty((len(targets) * _CONTACT_DIRECTIONS, 2))
    away = np.empty(len(spots))
    count = 0
    mx, my = shapes[mover, X], shapes[mover, Y]
    for target, wall in zip(targets, walls):  # noqa: B905 - Numba's zip takes no `strict`
        tx, ty = shapes[target, X], shapes[target, Y]
        dx, dy = _straight_to(shapes, points, mover, target)
        direct = math.atan2(my + dy - ty, mx + dx - tx)
        for step in range(_CONTACT_DIRECTIONS):
            angle = direct + step * math.tau / _CONTACT_DIRECTIONS
            ux, uy = math.cos(angle), math.sin(angle)
            if shapes[mover, COUNT] == 1 and shapes[target, COUNT] == 1:
                out = shapes[mover, RADIUS] + shapes[target, RADIUS] + _TOUCHING
            else:
                out = _slide_clear(shapes, points, mover, tx, ty, ux, uy, target)
            if wall >= 0 and gap_at(shapes, points, mover, tx + out * ux - mx, ty + out * uy - my, wall) < -SLACK:
                out += _slide_clear(shapes, points, mover, tx + out * ux, ty + out * uy, ux, uy, wall)
                if gap_at(shapes, points, mover, tx + out * ux - mx, ty + out * uy - my, target) > across - MARGIN:
                    continue
            spots[count, 0], spots[count, 1] = tx + out * ux, ty + out * uy
            away[count] = length(spots[count, 0] - mx, spots[count, 1] - my)
            count += 1
    return spots[:count], away[:count]
