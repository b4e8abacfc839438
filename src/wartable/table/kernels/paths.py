"""Shortest paths round obstacles, over a graph of waypoints that skirt them.

Shifts are used throughout: the moving model stands at (0, 0).
"""

import math

import numpy as np

from wartable.table.kernels.compiler import kernel, leaf_kernel
from wartable.table.kernels.layout import BOUND, COUNT, FIRST, RADIUS, Floats, Ints, X, Y
from wartable.table.kernels.measuring import gap_at, swept_gap
from wartable.table.kernels.planar import length, point_to_segment
from wartable.table.kernels.spots import SLACK, is_accompanied, is_clear, obstacles_near, on_table
from wartable.table.measure import TOLERANCE

_TURN = math.tau / 10
"""The most that a path turns at one waypoint. Going round a base is then at most 3.5% longer than the true arc."""
_WEDGED = 0.15
"""A model that has less room than this from two obstacles is wedged between them."""
_WAYS_OUT = 12

# The columns of the waypoints' array, after X and Y
_OUT_X = 2
_OUT_Y = 3
_SPREAD = 4
_COST = 5
_PREVIOUS = 6


@leaf_kernel
def _is_open(
    shapes: Floats,
    points: Floats,
    mover: int,
    ax: float,
    ay: float,
    bx: float,
    by: float,
    obstacles: Ints,
    keep: Floats,
) -> bool:
    """Whether a model can slide from a to b. `keep` is by position in `obstacles`."""
    left, right, low, high = min(ax, bx), max(ax, bx), min(ay, by), max(ay, by)
    for i, row in enumerate(obstacles):
        x, y = shapes[row, X] - shapes[mover, X], shapes[row, Y] - shapes[mover, Y]
        reach = shapes[row, BOUND] + shapes[mover, BOUND] + keep[i]
        if x + reach < left or right < x - reach or y + reach < low or high < y - reach:
            continue
        near = point_to_segment(x, y, ax, ay, bx, by) < reach
        if near and swept_gap(shapes, points, mover, ax, ay, bx, by, row) < keep[i] - SLACK:
            return False
    return True


@leaf_kernel
def _gap_to_keep(wanted: float, gap: float) -> float:
    """The gap to keep from a shape on the way, given the gap now. Bases in contact may overlap by the tolerance."""
    return max(0.0, min(wanted, gap)) if gap > -SLACK else max(gap, -TOLERANCE) + SLACK - 1e-9


@leaf_kernel
def _corner_turn(points: Floats, first: int, count: int, corner: int) -> tuple[float, float]:
    """The outward direction of the edge into a corner, and the angle by which the outline turns there."""
    if count == 1:
        return 0.0, math.tau
    before, here, after = first + (corner - 1 + count) % count, first + corner, first + (corner + 1) % count
    ax, ay = points[here, 0] - points[before, 0], points[here, 1] - points[before, 1]
    bx, by = points[after, 0] - points[here, 0], points[after, 1] - points[here, 1]
    return math.atan2(-ax, ay), math.atan2(ax * by - ay * bx, ax * bx + ay * by)


@leaf_kernel
def _add_ways_out(
    shapes: Floats,
    points: Floats,
    mover: int,
    obstacles: Ints,
    keep: Floats,
    width: float,
    depth: float,
    nodes: Floats,
    found: int,
) -> int:
    """Add a step in each open direction for a model that is wedged in, and may have no other waypoint in view."""
    pressing = 0
    for i, row in enumerate(obstacles):
        pressing += gap_at(shapes, points, mover, 0.0, 0.0, row) < keep[i] + _WEDGED
    for way in range(_WAYS_OUT if pressing > 1 else 0):
        angle, step = way * math.tau / _WAYS_OUT, shapes[mover, BOUND]
        x, y = step * math.cos(angle), step * math.sin(angle)
        if on_table(shapes, points, mover, x, y, width, depth) and _is_open(
            shapes, points, mover, 0.0, 0.0, x, y, obstacles, keep
        ):
            nodes[found, X], nodes[found, Y], nodes[found, _COST] = x, y, math.inf
            found += 1
    return found


@kernel
def _waypoints(
    shapes: Floats,
    points: Floats,
    mover: int,
    obstacles: Ints,
    keep: Floats,
    allowance: float,
    width: float,
    depth: float,
) -> Floats:
    """The start, then every place just off an obstacle's corner at which the model fits, then its ways out."""
    most = 1 + _WAYS_OUT
    for row in obstacles:
        most += 11 if shapes[row, COUNT] == 1 else 6 * int(shapes[row, COUNT])
    nodes = np.zeros((most, 7))
    found = 1
    for i, row in enumerate(obstacles):
        first, count = int(shapes[row, FIRST]), int(shapes[row, COUNT])
        for corner in range(count):
            start, turn = _corner_turn(points, first, count, corner)
            steps = math.ceil(turn / _TURN - 1e-9)
            for step in range(steps):
                half = turn / steps / 2.0
                ux, uy = math.cos(start + (2 * step + 1) * half), math.sin(start + (2 * step + 1) * half)
                out = (shapes[row, RADIUS] + shapes[mover, BOUND] + keep[i] + SLACK) / math.cos(half)
                x = points[first + corner, 0] + out * ux - shapes[mover, X]
                y = points[first + corner, 1] + out * uy - shapes[mover, Y]
                if (
                    length(x, y) < allowance
                    and on_table(shapes, points, mover, x, y, width, depth)
                    and _is_open(shapes, points, mover, x, y, x, y, obstacles, keep)
                ):
                    nodes[found, X], nodes[found, Y], nodes[found, _COST] = x, y, math.inf
                    nodes[found, _OUT_X], nodes[found, _OUT_Y] = ux, uy
                    nodes[found, _SPREAD] = math.sin(half) + 0.05
                    found += 1
    return nodes[: _add_ways_out(shapes, points, mover, obstacles, keep, width, depth, nodes, found)]


@leaf_kernel
def _skirts(nodes: Floats, node: int, dx: float, dy: float, leg: float) -> bool:
    """Whether a leg passes along a waypoint's obstacle, and not to or from it. No other can be on a shortest path."""
    return bool(abs(dx * nodes[node, _OUT_X] + dy * nodes[node, _OUT_Y]) <= nodes[node, _SPREAD] * leg)


@kernel
def _settle(
    shapes: Floats, points: Floats, mover: int, nodes: Floats, obstacles: Ints, keep: Floats, allowance: float
) -> None:
    """Dijkstra's algorithm: fill in each waypoint's cost and the waypoint before it."""
    settled = np.zeros(len(nodes), np.bool_)
    here = 0
    while here >= 0:
        settled[here] = True
        x, y, cheapest, following = nodes[here, X], nodes[here, Y], allowance, -1
        for node in range(1, len(nodes)):
            if settled[node]:
                continue
            dx, dy = nodes[node, X] - x, nodes[node, Y] - y
            leg = length(dx, dy)
            cost = nodes[here, _COST] + leg
            if (
                cost < min(nodes[node, _COST], allowance)
                and (here == 0 or (_skirts(nodes, here, dx, dy, leg) and _skirts(nodes, node, dx, dy, leg)))
                and _is_open(shapes, points, mover, x, y, x + dx, y + dy, obstacles, keep)
            ):
                nodes[node, _COST], nodes[node, _PREVIOUS] = cost, here
            if nodes[node, _COST] < cheapest:
                cheapest, following = nodes[node, _COST], node
        here = following


@leaf_kernel
def _last_waypoint(
    shapes: Floats,
    points: Floats,
    mover: int,
    nodes: Floats,
    x: float,
    y: float,
    obstacles: Ints,
    keep: Floats,
    allowance: float,
) -> int:
    """The waypoint from which the shortest path goes straight to x, y; -1 if none is short enough."""
    best = -1
    for node in range(1, len(nodes)):
        if nodes[node, _COST] == math.inf:
            continue
        cost = nodes[node, _COST] + length(x - nodes[node, X], y - nodes[node, Y])
        if cost <= allowance and _is_open(shapes, points, mover, nodes[node, X], nodes[node, Y], x, y, obstacles, keep):
            best, allowance = node, cost
    return best


@kernel
def _trace(shapes: Floats, mover: int, nodes: Floats, last: int, x: float, y: float) -> Floats:
    """The points of a path on the table, leaving out its start."""
    count, node = 1, last
    while node > 0:
        count, node = count + 1, int(nodes[node, _PREVIOUS])
    path = np.empty((count, 2))
    for i in range(count - 1, -1, -1):
        path[i, 0], path[i, 1] = shapes[mover, X] + x, shapes[mover, Y] + y
        x, y, last = nodes[last, X], nodes[last, Y], int(nodes[last, _PREVIOUS])
    return path


@kernel
def first_reachable(
    shapes: Floats,
    points: Floats,
    mover: int,
    levels: tuple[float, float],
    passing: Floats,
    stopping: Floats,
    spots: Floats,
    allowance: float,
    size: tuple[float, float],
    companions: Ints,
    coherency: float,
) -> Floats:
    """The shortest path to the first spot that a model can reach and stop on; empty if there is none.

    It travels on `levels[0]` and climbs to `levels[1]` at the end. `passing` and `stopping` are the gaps that it keeps
    from each shape on the way and at the end; it may come no nearer to a shape that is already too near.
    """
    width, depth = size
    obstacles = obstacles_near(shapes, mover, levels[0], passing, allowance)
    keep = np.empty(len(obstacles))
    for i, row in enumerate(obstacles):
        keep[i] = _gap_to_keep(passing[row], gap_at(shapes, points, mover, 0.0, 0.0, row))
    in_the_way = obstacles_near(shapes, mover, levels[1], stopping, allowance)
    nodes = np.zeros((1, 7))
    searched = False
    for spot in range(len(spots)):
        x, y = spots[spot, 0] - shapes[mover, X], spots[spot, 1] - shapes[mover, Y]
        if not (
            length(x, y) <= allowance
            and on_table(shapes, points, mover, x, y, width, depth)
            and is_accompanied(shapes, points, mover, x, y, companions, coherency)
            and is_clear(shapes, points, mover, x, y, in_the_way, stopping)
        ):
            continue
        last = np.int64(0)
        if not _is_open(shapes, points, mover, 0.0, 0.0, x, y, obstacles, keep):
            if not searched:
                nodes = _waypoints(shapes, points, mover, obstacles, keep, allowance, width, depth)
                _settle(shapes, points, mover, nodes, obstacles, keep, allowance)
                searched = True
            last = np.int64(_last_waypoint(shapes, points, mover, nodes, x, y, obstacles, keep, allowance))
        if last >= 0:
            return _trace(shapes, mover, nodes, int(last), x, y)
    return np.empty((0, 2))
