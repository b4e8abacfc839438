"""Line of sight where areas of terrain hide what lies more than so far into them.

Each row of `thickets` is an area's row among the shapes, its height, and the most of it that can be seen through.
"""

import numpy as np

from wartable.table.kernels.compiler import kernel, leaf_kernel
from wartable.table.kernels.layout import BOUND, COUNT, FIRST, Flags, Floats, Ints, X, Y
from wartable.table.kernels.planar import length, squared_to_segment
from wartable.table.kernels.sight import (
    EVERY_RAY,
    EYE,
    Heights,
    flank_of,
    height_of,
    heights_of,
    in_corridor,
    of_others,
    rays_blocked,
    shapes_between,
    sideways,
)
from wartable.table.measure import TOLERANCE, Point


@leaf_kernel
def _share_inside(
    points: Floats, first: int, count: int, line: tuple[float, float, float, float], start: float, stop: float
) -> float:
    """How much of a line, between two shares of its way, is inside a polygon."""
    ax, ay, bx, by = line
    dx, dy, total, previous = bx - ax, by - ay, 0.0, first + count - 1
    for corner in range(first, first + count):
        cx, cy = points[previous, 0] - ax, points[previous, 1] - ay
        ex, ey = points[corner, 0] - ax, points[corner, 1] - ay
        before, after = dx * cy - dy * cx, dx * ey - dy * ex
        if (before > 0.0) != (after > 0.0):
            share = min(max((cx * ey - cy * ex) / (after - before), start), stop)
            total += share if after > 0.0 else -share
        previous = corner
    return float(total)


@leaf_kernel
def _rays_lost(
    shapes: Floats, points: Floats, thickets: Floats, eye: tuple[float, float, float], bx: float, by: float, to: Heights
) -> int:
    """Which of the rays from an eye to some heights over one spot are lost in an area, as one bit for each."""
    (ax, ay, az), rays = eye, 0
    inches = length(bx - ax, by - ay)
    for area in range(len(thickets)):
        row, top, depth = int(thickets[area, 0]), thickets[area, 1], thickets[area, 2]
        if squared_to_segment(shapes[row, X], shapes[row, Y], ax, ay, bx, by) > shapes[row, BOUND] ** 2:
            continue
        for ray, bz in enumerate(to):
            if min(az, bz) < top:
                start = (top - az) / (bz - az) if az > top else 0.0
                stop = (top - az) / (bz - az) if bz > top else 1.0
                first, count = int(shapes[row, FIRST]), int(shapes[row, COUNT])
                share = _share_inside(points, first, count, (ax, ay, bx, by), start, stop)
                rays |= (share * inches > depth + TOLERANCE) << ray
    return rays


@leaf_kernel
def _rim(shapes: Floats, points: Floats, row: int, nx: float, ny: float) -> tuple[Point, Point, Point]:
    """Where a line from a model's centre in a direction leaves its base or hull, and its flanks to either side."""
    x, y, reach, count = shapes[row, X], shapes[row, Y], shapes[row, BOUND], int(shapes[row, COUNT])
    dx, dy = -ny * reach, nx * reach
    if count > 1:
        dx, dy = flank_of(shapes, points, row, -ny, nx)
        reach *= _share_inside(points, int(shapes[row, FIRST]), count, (x, y, x + nx * reach, y + ny * reach), 0.0, 1.0)
    return (x + nx * reach, y + ny * reach), (x + dx, y + dy), (x - dx, y - dy)


@leaf_kernel
def _is_open(
    shapes: Floats, points: Floats, thickets: Floats, blockers: Ints, viewer: int, target: int, shares: Heights
) -> bool:
    """Whether a line is open from the near edge or a flank of one model to the near edge or a flank of another."""
    nx, ny = sideways(shapes, viewer, target)
    az, heights = height_of(shapes, viewer, EYE), heights_of(shapes, target, shares)
    ends = _rim(shapes, points, target, -ny, nx)
    for ax, ay in _rim(shapes, points, viewer, ny, -nx):
        for bx, by in ends:
            blocked = _rays_lost(shapes, points, thickets, (ax, ay, az), bx, by, heights)
            for row in blockers:
                if blocked == EVERY_RAY:
                    break
                blocked |= rays_blocked(shapes, points, row, (ax, ay, az), bx, by, heights)
            if blocked != EVERY_RAY:
                return True
    return False


@kernel
def open_lines(
    shapes: Floats,
    points: Floats,
    units: Ints,
    thickets: Floats,
    viewers: Ints,
    targets: Ints,
    shares: Heights,
    mutual: bool,
) -> Flags:
    """Whether each viewer sees each target at one of some shares of its height; or, if `mutual`, is seen by it."""
    seen = np.zeros((len(viewers), len(targets)), np.bool_)
    between = shapes_between(shapes, units, viewers, targets, 0.0)
    near, found = np.empty_like(between), np.empty_like(between)
    for i, viewer in enumerate(viewers):
        for j, target in enumerate(targets):
            margin = max(shapes[viewer, BOUND], shapes[target, BOUND])
            beside = near[: in_corridor(shapes, between, viewer, target, margin, near)]
            blockers = found[: of_others(units, beside, units[viewer], units[target], found)]
            seen[i, j] = _is_open(shapes, points, thickets, blockers, viewer, target, shares) or (
                mutual and _is_open(shapes, points, thickets, blockers, target, viewer, shares)
            )
    return seen
