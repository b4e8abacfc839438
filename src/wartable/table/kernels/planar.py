"""Points, segments and polygons in the plane."""

import math

from wartable.table.kernels.compiler import leaf_kernel
from wartable.table.kernels.layout import Floats


@leaf_kernel
def length(dx: float, dy: float) -> float:
    """The length of a vector. Unlike `hypot`, a square root is the same on every platform, and faster."""
    return math.sqrt(dx * dx + dy * dy)


@leaf_kernel
def nearest_share(px: float, py: float, ax: float, ay: float, bx: float, by: float) -> float:
    """How far from a to b, from 0 to 1, the segment comes nearest to p."""
    dx, dy = bx - ax, by - ay
    squared = dx * dx + dy * dy
    along = (px - ax) * dx + (py - ay) * dy
    return 0.0 if along <= 0.0 else 1.0 if along >= squared else along / squared


@leaf_kernel
def squared_to_segment(px: float, py: float, ax: float, ay: float, bx: float, by: float) -> float:
    """The square of the distance from p to the segment ab."""
    share = nearest_share(px, py, ax, ay, bx, by)
    dx, dy = ax + share * (bx - ax) - px, ay + share * (by - ay) - py
    return dx * dx + dy * dy


@leaf_kernel
def point_to_segment(px: float, py: float, ax: float, ay: float, bx: float, by: float) -> float:
    """The distance from p to the segment ab."""
    return math.sqrt(squared_to_segment(px, py, ax, ay, bx, by))


@leaf_kernel
def crossing(ax: float, ay: float, bx: float, by: float, cx: float, cy: float, dx: float, dy: float) -> float:
    """How far from a to b, from 0 to 1, the segment crosses cd; -1 if it does not."""
    turn = (bx - ax) * (dy - cy) - (by - ay) * (dx - cx)
    if abs(turn) < 1e-12:
        return -1.0
    sign, size = math.copysign(1.0, turn), abs(turn)
    along = sign * ((cx - ax) * (dy - cy) - (cy - ay) * (dx - cx))
    across = sign * ((cx - ax) * (by - ay) - (cy - ay) * (bx - ax))
    return along / size if 0.0 <= along <= size and 0.0 <= across <= size else -1.0


@leaf_kernel
def inside(px: float, py: float, points: Floats, first: int, count: int) -> bool:
    """Whether p is inside a polygon, which may be concave."""
    result = False
    previous = first + count - 1
    for corner in range(first, first + count):
        ax, ay, bx, by = points[previous, 0], points[previous, 1], points[corner, 0], points[corner, 1]
        if (ay > py) != (by > py) and px < ax + (py - ay) * (bx - ax) / (by - ay):
            result = not result
        previous = corner
    return result


@leaf_kernel
def segment_to_edges(ax: float, ay: float, bx: float, by: float, points: Floats, first: int, count: int) -> float:
    """The distance from the segment ab to the boundary of a polygon."""
    nearest = math.inf
    previous = first + count - 1
    for corner in range(first, first + count):
        cx, cy, dx, dy = points[previous, 0], points[previous, 1], points[corner, 0], points[corner, 1]
        if crossing(ax, ay, bx, by, cx, cy, dx, dy) >= 0.0:
            return 0.0
        nearest = min(nearest, squared_to_segment(dx, dy, ax, ay, bx, by), squared_to_segment(ax, ay, cx, cy, dx, dy))
        nearest = min(nearest, squared_to_segment(bx, by, cx, cy, dx, dy))
        previous = corner
    return math.sqrt(nearest)


@leaf_kernel
def segment_to_core(ax: float, ay: float, bx: float, by: float, points: Floats, first: int, count: int) -> float:
    """The distance from the segment ab to a point or a filled polygon."""
    if count == 1:
        return point_to_segment(points[first, 0], points[first, 1], ax, ay, bx, by)
    return 0.0 if inside(ax, ay, points, first, count) else segment_to_edges(ax, ay, bx, by, points, first, count)
