"""Gaps between shapes, standing and moving. A gap is measured from above, and is negative where shapes overlap."""

import math

import numpy as np

from wartable.table.kernels.compiler import kernel, leaf_kernel
from wartable.table.kernels.layout import BOTTOM, BOUND, COUNT, FIRST, MARGIN, RADIUS, Flags, Floats, Ints, X, Y
from wartable.table.kernels.planar import inside, length, point_to_segment, segment_to_core
from wartable.table.measure import TOLERANCE


@leaf_kernel
def _between_cores(
    own: Floats, start: int, size: int, dx: float, dy: float, points: Floats, first: int, count: int
) -> float:
    """The distance from a core in `own`, shifted by dx and dy, to a core in `points`."""
    if size == 1 and count == 1:
        return length(own[start, 0] + dx - points[first, 0], own[start, 1] + dy - points[first, 1])
    if size > 1 and inside(points[first, 0] - dx, points[first, 1] - dy, own, start, size):
        return 0.0
    nearest = math.inf
    previous = start + size - 1
    for corner in range(start, start + size):
        ax, ay, bx, by = own[previous, 0] + dx, own[previous, 1] + dy, own[corner, 0] + dx, own[corner, 1] + dy
        nearest = min(nearest, segment_to_core(ax, ay, bx, by, points, first, count))
        previous = corner
    return nearest


@leaf_kernel
def _clearance(shapes: Floats, one: int, other: int) -> float:
    """A quick measure that is never more than the gap between two shapes."""
    apart = length(shapes[one, X] - shapes[other, X], shapes[one, Y] - shapes[other, Y])
    return float(apart - shapes[one, BOUND] - shapes[other, BOUND] - MARGIN)


@leaf_kernel
def gap_at(shapes: Floats, points: Floats, mover: int, dx: float, dy: float, other: int) -> float:
    """The gap between two shapes, were the first shifted by dx and dy."""
    start, size = int(shapes[mover, FIRST]), int(shapes[mover, COUNT])
    cores = _between_cores(points, start, size, dx, dy, points, int(shapes[other, FIRST]), int(shapes[other, COUNT]))
    return float(cores - shapes[mover, RADIUS] - shapes[other, RADIUS])


@leaf_kernel
def swept_gap(
    shapes: Floats, points: Floats, mover: int, ax: float, ay: float, bx: float, by: float, other: int
) -> float:
    """The least gap between two shapes while the first slides from the shift a to the shift b."""
    start, size = int(shapes[mover, FIRST]), int(shapes[mover, COUNT])
    first, count = int(shapes[other, FIRST]), int(shapes[other, COUNT])
    nearest = math.inf
    for corner in range(start, start + size):
        x, y = points[corner, 0], points[corner, 1]
        nearest = min(nearest, segment_to_core(x + ax, y + ay, x + bx, y + by, points, first, count))
    if size > 1:
        nearest = min(nearest, _between_cores(points, start, size, ax, ay, points, first, count))
        for corner in range(first, first + count):
            x, y = points[corner, 0], points[corner, 1]
            nearest = min(nearest, segment_to_core(x - ax, y - ay, x - bx, y - by, points, start, size))
    return float(nearest - shapes[mover, RADIUS] - shapes[other, RADIUS])


@leaf_kernel
def distance(shapes: Floats, points: Floats, one: int, other: int) -> float:
    """The distance between the nearest points of two bases, on whichever levels they stand."""
    gap = gap_at(shapes, points, one, 0.0, 0.0, other)
    rise = shapes[one, BOTTOM] - shapes[other, BOTTOM]
    return gap if rise == 0.0 else length(max(gap, 0.0), rise)


@kernel
def gaps(shapes: Floats, points: Floats, rows: Ints, columns: Ints) -> Floats:
    """The gap between each of some shapes and each of some others."""
    result = np.empty((len(rows), len(columns)))
    for i in range(len(rows)):
        for j in range(len(columns)):
            result[i, j] = gap_at(shapes, points, rows[i], 0.0, 0.0, columns[j])
    return result


@kernel
def distances(shapes: Floats, points: Floats, rows: Ints, columns: Ints) -> Floats:
    """The distance between each of some bases and each of some others."""
    result = np.empty((len(rows), len(columns)))
    for i in range(len(rows)):
        for j in range(len(columns)):
            result[i, j] = distance(shapes, points, rows[i], columns[j])
    return result


@leaf_kernel
def least_distance(shapes: Floats, points: Floats, rows: Ints, columns: Ints) -> float:
    """The least of the distances between some bases and some others."""
    least = math.inf
    for row in rows:
        for column in columns:
            if _clearance(shapes, row, column) <= least:
                least = min(least, distance(shapes, points, row, column))
    return least


@kernel
def units_near(shapes: Floats, points: Floats, units: Ints, rows: Ints, limit: float) -> list[int]:
    """The unit of each model whose gap from one of some bases is no more than a limit."""
    found = []
    for other in range(len(units)):
        if units[other] >= 0:
            for row in rows:
                if _clearance(shapes, row, other) <= limit and gap_at(shapes, points, row, 0.0, 0.0, other) <= limit:
                    found.append(int(units[other]))
                    break
    return found


@kernel
def links(shapes: Floats, points: Floats, rows: Ints, across: float, up: float) -> Flags:
    """For each pair of some bases, whether they are within a gap and a height of each other."""
    result = np.empty((len(rows), len(rows)), np.bool_)
    for i, one in enumerate(rows):
        for j, other in enumerate(rows):
            near = gap_at(shapes, points, one, 0.0, 0.0, other) <= across
            result[i, j] = near and abs(shapes[one, BOTTOM] - shapes[other, BOTTOM]) <= up
    return result


@kernel
def distances_to_point(shapes: Floats, points: Floats, x: float, y: float, z: float, rows: Ints) -> Floats:
    """The distance from a point in space to each of some bases."""
    result = np.empty(len(rows))
    for i, row in enumerate(rows):
        core = segment_to_core(x, y, x, y, points, int(shapes[row, FIRST]), int(shapes[row, COUNT]))
        result[i] = length(max(core - shapes[row, RADIUS], 0.0), shapes[row, BOTTOM] - z)
    return result


@kernel
def gaps_to_outline(shapes: Floats, points: Floats, outline: Floats, rows: Ints) -> Floats:
    """The gap between a point or a polygon and each of some shapes."""
    result = np.empty(len(rows))
    for i, row in enumerate(rows):
        first, count = int(shapes[row, FIRST]), int(shapes[row, COUNT])
        result[i] = _between_cores(outline, 0, len(outline), 0.0, 0.0, points, first, count) - shapes[row, RADIUS]
    return result


@leaf_kernel
def comes_within(
    shapes: Floats, points: Floats, mover: int, ax: float, ay: float, bx: float, by: float, other: int, gap: float
) -> bool:
    """Whether a shape comes nearer than a gap to another, as it slides from the shift a to the shift b."""
    x, y = shapes[other, X] - shapes[mover, X], shapes[other, Y] - shapes[mover, Y]
    near = point_to_segment(x, y, ax, ay, bx, by) < shapes[other, BOUND] + shapes[mover, BOUND] + gap + MARGIN
    return near and swept_gap(shapes, points, mover, ax, ay, bx, by, other) < gap


@leaf_kernel
def enters(shapes: Floats, points: Floats, mover: int, ax: float, ay: float, bx: float, by: float, rows: Ints) -> bool:
    """Whether any of a base is inside one of some shapes, as its centre goes from the point a to the point b."""
    x, y = shapes[mover, X], shapes[mover, Y]
    for row in rows:  # noqa: SIM110 - Numba's `any` takes no generator
        if comes_within(shapes, points, mover, ax - x, ay - y, bx - x, by - y, row, -TOLERANCE):
            return True
    return False


@kernel
def route_gaps(shapes: Floats, points: Floats, routes: Floats, rows: Ints, limit: float) -> Floats:
    """The gap between each of some straight lines, given as x, y, x, y, and each of some shapes.

    Where it is more than a limit, it may be given as less than it is, but still as more than the limit.
    """
    result = np.empty((len(routes), len(rows)))
    for i in range(len(routes)):
        ax, ay, bx, by = routes[i, 0], routes[i, 1], routes[i, 2], routes[i, 3]
        for j, row in enumerate(rows):
            result[i, j] = point_to_segment(shapes[row, X], shapes[row, Y], ax, ay, bx, by) - shapes[row, BOUND]
            if result[i, j] <= limit:
                core = segment_to_core(ax, ay, bx, by, points, int(shapes[row, FIRST]), int(shapes[row, COUNT]))
                result[i, j] = core - shapes[row, RADIUS]
    return result


@kernel
def swept_gaps(shapes: Floats, points: Floats, mover: int, dx: float, dy: float, rows: Ints) -> Floats:
    """The least gap to each of some shapes while one slides by dx and dy."""
    result = np.empty(len(rows))
    for i, row in enumerate(rows):
        result[i] = swept_gap(shapes, points, mover, 0.0, 0.0, dx, dy, row)
    return result
