"""Ways for a point among barriers, which turn only at the barriers' outer corners.

A barrier is a row of `boxes`: the bounds of its outline, and the first and the number of its `points`. A corner is a
row of `bends`: its place, and the directions of the two sides that meet there.
"""

import math

import numpy as np

from wartable.table.kernels.compiler import kernel, leaf_kernel
from wartable.table.kernels.layout import Flags, Floats
from wartable.table.kernels.planar import length, segment_to_core

_SKIRTING = -1e-3


@leaf_kernel
def _is_free(boxes: Floats, points: Floats, ax: float, ay: float, bx: float, by: float, keep: float) -> bool:
    """Whether a line is more than `keep` from every barrier."""
    left, right, low, high = min(ax, bx) - keep, max(ax, bx) + keep, min(ay, by) - keep, max(ay, by) + keep
    dx, dy = bx - ax, by - ay
    margin = keep * length(dx, dy)
    for row in range(len(boxes)):
        x0, y0, x1, y1 = boxes[row, 0], boxes[row, 1], boxes[row, 2], boxes[row, 3]
        if x1 < left or right < x0 or y1 < low or high < y0:
            continue
        aside = abs(dx * (y0 + y1 - 2 * ay) - dy * (x0 + x1 - 2 * ax)) - abs(dx) * (y1 - y0) - abs(dy) * (x1 - x0)
        if aside > 2 * margin:  # the whole box is to one side of the line
            continue
        if segment_to_core(ax, ay, bx, by, points, int(boxes[row, 4]), int(boxes[row, 5])) <= keep:
            return False
    return True


@leaf_kernel
def _to_corner(
    boxes: Floats, points: Floats, bends: Floats, corner: int, x: float, y: float, keep: float, close: float
) -> float:
    """The line from a point to a corner; infinite if it is blocked, or comes from afar and does not skirt it."""
    cx, cy = bends[corner, 0], bends[corner, 1]
    dx, dy = x - cx, y - cy
    sides = (dx * bends[corner, 3] - dy * bends[corner, 2]) * (dx * bends[corner, 5] - dy * bends[corner, 4])
    inches = length(dx, dy)
    is_useful = sides >= _SKIRTING or inches < close
    return inches if is_useful and _is_free(boxes, points, x, y, cx, cy, keep) else math.inf


@kernel
def free_lines(boxes: Floats, points: Floats, starts: Floats, ends: Floats, keep: float) -> Flags:
    """For each of some lines, whether it is more than `keep` from every barrier."""
    free = np.empty(len(starts), np.bool_)
    for i in range(len(starts)):
        free[i] = _is_free(boxes, points, starts[i, 0], starts[i, 1], ends[i, 0], ends[i, 1], keep)
    return free


@kernel
def to_corners(boxes: Floats, points: Floats, bends: Floats, starts: Floats, keep: float, close: float) -> Floats:
    """The line from each of some points to each corner, if a shortest way could take it."""
    lines = np.empty((len(starts), len(bends)))
    for i in range(len(starts)):
        for corner in range(len(bends)):
            lines[i, corner] = _to_corner(boxes, points, bends, corner, starts[i, 0], starts[i, 1], keep, close)
    return lines


@kernel
def ways_round(
    boxes: Floats,
    points: Floats,
    bends: Floats,
    between: Floats,
    starts: Floats,
    ends: Floats,
    keep: float,
    close: float,
) -> Floats:
    """The length of the shortest way from each start to each end, given that `between` each two corners."""
    ways, first_legs = np.empty((len(starts), len(ends))), np.full((len(starts), len(bends)), -1.0)
    onward = np.empty(len(bends))
    for j in range(len(ends)):
        ex, ey, is_mapped = ends[j, 0], ends[j, 1], False
        for i in range(len(starts)):
            x, y = starts[i, 0], starts[i, 1]
            if _is_free(boxes, points, x, y, ex, ey, keep):
                ways[i, j] = length(ex - x, ey - y)
                continue
            if not is_mapped:
                _fill_onward(boxes, points, bends, between, ex, ey, keep, close, onward)
                is_mapped = True
            best = math.inf
            for corner in range(len(bends)):
                if onward[corner] + length(bends[corner, 0] - x, bends[corner, 1] - y) < best:
                    if first_legs[i, corner] < 0:
                        first_legs[i, corner] = _to_corner(boxes, points, bends, corner, x, y, keep, close)
                    best = min(best, first_legs[i, corner] + onward[corner])
            ways[i, j] = best
    return ways


@leaf_kernel
def _fill_onward(
    boxes: Floats,
    points: Floats,
    bends: Floats,
    between: Floats,
    x: float,
    y: float,
    keep: float,
    close: float,
    onward: Floats,
) -> None:
    """Write down the length of the shortest way from each corner to a point."""
    for corner in range(len(bends)):
        onward[corner] = math.inf
    for last in range(len(bends)):
        leg = _to_corner(boxes, points, bends, last, x, y, keep, close)
        for corner in range(len(bends) if leg < math.inf else 0):
            onward[corner] = min(onward[corner], leg + between[last, corner])
