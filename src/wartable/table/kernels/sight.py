"""Line of sight and the share of a model that is obscured, from rays to sample points on its body.

`units` gives each shape's unit, TERRAIN for an opaque part of the terrain, or CLEAR for what never blocks a ray.
"""

import math
from typing import TypeAlias

import numpy as np

from wartable.table.kernels.compiler import kernel, leaf_kernel
from wartable.table.kernels.layout import (
    BOTTOM,
    BOUND,
    CLEAR,
    COUNT,
    FIRST,
    RADIUS,
    TERRAIN,
    TOP,
    Flags,
    Floats,
    Ints,
    X,
    Y,
)
from wartable.table.kernels.measuring import distance, least_distance
from wartable.table.kernels.planar import crossing, inside, length, nearest_share, point_to_segment, squared_to_segment

FIGURE = 0.65
"""The share of a round base's width that the figure on it fills."""
EYE = 0.9
"""The share of a model's height at which it looks out."""
WIDEST_GAP = 4.0
"""Inches. Models of one unit stand to both sides of a shot through its gaps within this distance of it."""
_ACROSS = (-2.0 / 3.0, 0.0, 2.0 / 3.0)
_UP = (0.125, 0.375, 0.625, 0.875)
GLIMPSED = (1.0, 0.5, 0.1, 0.1)
"""The heights at which a model that is hidden at all of those may yet be seen. There must be as many."""
EVERY_RAY = 0b1111
Heights: TypeAlias = tuple[float, float, float, float]
_SAMPLES = len(_ACROSS) * len(_UP)


@leaf_kernel
def flank_of(shapes: Floats, points: Floats, row: int, nx: float, ny: float) -> tuple[float, float]:
    """The way from a model's centre to the part of its body that is furthest in a direction."""
    first, count = int(shapes[row, FIRST]), int(shapes[row, COUNT])
    x, y = FIGURE * shapes[row, RADIUS] * nx, FIGURE * shapes[row, RADIUS] * ny
    for corner in range(first, first + count):
        dx, dy = points[corner, 0] - shapes[row, X], points[corner, 1] - shapes[row, Y]
        if dx * nx + dy * ny > x * nx + y * ny:
            x, y = dx, dy
    return float(x), float(y)


@leaf_kernel
def height_of(shapes: Floats, row: int, share: float) -> float:
    """How far above the table a share of a model's height is."""
    return float(shapes[row, BOTTOM] + share * (shapes[row, TOP] - shapes[row, BOTTOM]))


@leaf_kernel
def heights_of(shapes: Floats, row: int, shares: Heights) -> Heights:
    """The same for four shares."""
    a, b, c, d = shares
    return height_of(shapes, row, a), height_of(shapes, row, b), height_of(shapes, row, c), height_of(shapes, row, d)


@leaf_kernel
def rays_blocked(
    shapes: Floats, points: Floats, row: int, eye: tuple[float, float, float], bx: float, by: float, heights: Heights
) -> int:
    """Which of the rays from an eye to some heights over one spot a shape blocks, as one bit for each."""
    (ax, ay, az), bottom, top = eye, shapes[row, BOTTOM], shapes[row, TOP]
    first, count = int(shapes[row, FIRST]), int(shapes[row, COUNT])
    if count == 1:
        share = nearest_share(shapes[row, X], shapes[row, Y], ax, ay, bx, by)
        miss = length(ax + share * (bx - ax) - shapes[row, X], ay + share * (by - ay) - shapes[row, Y])
        return _level_with(az, heights, share, bottom, top) if miss < FIGURE * shapes[row, RADIUS] else 0
    rays, previous = 0, first + count - 1
    for corner in range(first, first + count):
        share = crossing(ax, ay, bx, by, points[previous, 0], points[previous, 1], points[corner, 0], points[corner, 1])
        if share >= 0.0:
            rays |= _level_with(az, heights, share, bottom, top)
        previous = corner
    for ray, bz in enumerate(heights):
        for face in (bottom, top):
            if (az < face) != (bz < face):
                share = (face - az) / (bz - az)
                rays |= inside(ax + share * (bx - ax), ay + share * (by - ay), points, first, count) << ray
    return rays


@leaf_kernel
def _level_with(az: float, heights: Heights, share: float, bottom: float, top: float) -> int:
    """Which of those rays are between two levels, at a share of their way."""
    rays = 0
    for ray, bz in enumerate(heights):
        rays |= (bottom <= az + share * (bz - az) <= top) << ray
    return rays


@leaf_kernel
def _tally(rays: int) -> int:
    return (rays & 1) + (rays >> 1 & 1) + (rays >> 2 & 1) + (rays >> 3 & 1)


@leaf_kernel
def in_corridor(shapes: Floats, rows: Ints, viewer: int, target: int, margin: float, found: Ints) -> int:
    """Fill `found` with those of some shapes that are near the line between two models, and return how many."""
    ax, ay, bx, by = shapes[viewer, X], shapes[viewer, Y], shapes[target, X], shapes[target, Y]
    left, right, near, far = min(ax, bx), max(ax, bx), min(ay, by), max(ay, by)
    count = 0
    for row in rows:
        x, y, reach = shapes[row, X], shapes[row, Y], shapes[row, BOUND] + margin
        in_box = left - reach <= x <= right + reach and near - reach <= y <= far + reach
        if in_box and squared_to_segment(x, y, ax, ay, bx, by) <= reach * reach:
            found[count] = row
            count += 1
    return count


@leaf_kernel
def _bounds(shapes: Floats, models: Ints) -> tuple[float, float, float]:
    """The centre and the radius of a circle that holds some models."""
    x, y, radius = 0.0, 0.0, 0.0
    for model in models:
        x, y = x + shapes[model, X] / len(models), y + shapes[model, Y] / len(models)
    for model in models:
        radius = max(radius, length(shapes[model, X] - x, shapes[model, Y] - y) + shapes[model, BOUND])
    return x, y, radius


@leaf_kernel
def _widest(shapes: Floats, models: Ints) -> float:
    widest = 0.0
    for model in models:
        widest = max(widest, shapes[model, BOUND])
    return widest


@kernel
def shapes_between(shapes: Floats, units: Ints, viewers: Ints, targets: Ints, margin: float) -> Ints:
    """The opaque shapes that may be within a margin of the ground between two groups of models, terrain first."""
    ax, ay, own = _bounds(shapes, viewers)
    bx, by, other = _bounds(shapes, targets)
    widest = max(_widest(shapes, viewers), _widest(shapes, targets))
    found, count = np.empty(len(shapes), np.int64), 0
    for row in range(len(shapes) - 1, -1, -1):
        reach = shapes[row, BOUND] + max(own, other) + max(margin, widest)
        if units[row] != CLEAR and point_to_segment(shapes[row, X], shapes[row, Y], ax, ay, bx, by) <= reach:
            found[count] = row
            count += 1
    return found[:count]


@leaf_kernel
def of_others(units: Ints, rows: Ints, one: int, other: int, found: Ints) -> int:
    """Fill `found` with those of some shapes that belong to neither of two units, and return how many."""
    count = 0
    for row in rows:
        if units[row] != one and units[row] != other:
            found[count] = row
            count += 1
    return count


@leaf_kernel
def sideways(shapes: Floats, viewer: int, target: int) -> tuple[float, float]:
    """The direction across the line between two models."""
    dx, dy = shapes[target, X] - shapes[viewer, X], shapes[target, Y] - shapes[viewer, Y]
    apart = length(dx, dy)
    return (-dy / apart, dx / apart) if apart > 0.0 else (1.0, 0.0)


@leaf_kernel
def _glimpses(shapes: Floats, points: Floats, viewer: int, target: int, blockers: Ints) -> bool:
    """Whether any part of one model's body has a clear line to any part of another's."""
    nx, ny = sideways(shapes, viewer, target)
    own, other = flank_of(shapes, points, viewer, nx, ny), flank_of(shapes, points, target, nx, ny)
    az, heights = height_of(shapes, viewer, EYE), heights_of(shapes, target, GLIMPSED)
    for lean in (0.0, -1.0, 1.0):
        eye = shapes[viewer, X] + lean * own[0], shapes[viewer, Y] + lean * own[1], az
        for side in (0.0, -1.0, 1.0):
            bx, by, blocked = shapes[target, X] + side * other[0], shapes[target, Y] + side * other[1], 0
            for row in blockers:
                blocked |= rays_blocked(shapes, points, row, eye, bx, by, heights)
                if blocked == EVERY_RAY:
                    break
            if blocked != EVERY_RAY:
                return True
    return False


@leaf_kernel
def _obscured(shapes: Floats, points: Floats, units: Ints, viewer: int, target: int, blockers: Ints) -> tuple[int, int]:
    """How many sample points terrain hides from the viewer, and how many more models hide."""
    if len(blockers) == 0:
        return 0, 0
    nx, ny = sideways(shapes, viewer, target)
    fx, fy = flank_of(shapes, points, target, nx, ny)
    eye, heights = (
        (shapes[viewer, X], shapes[viewer, Y], height_of(shapes, viewer, EYE)),
        heights_of(shapes, target, _UP),
    )
    by_terrain, by_models = 0, 0
    for across in _ACROSS:
        bx, by, blocked = shapes[target, X] + across * fx, shapes[target, Y] + across * fy, 0
        for row in blockers:
            rays = rays_blocked(shapes, points, row, eye, bx, by, heights) & ~blocked
            if units[row] == TERRAIN:
                by_terrain += _tally(rays)
            else:
                by_models += _tally(rays)
            blocked |= rays
            if blocked == EVERY_RAY:
                break
    return by_terrain, by_models


@leaf_kernel
def _chief_cover(
    shapes: Floats, points: Floats, units: Ints, pieces: Ints, viewer: int, target: int, blockers: Ints, hidden: int
) -> int:
    """The piece of terrain that hides most of a target, of whose sample points all the terrain hides `hidden`."""
    models = len(shapes) - len(pieces)
    chief, most, start = -1, 0, 0
    while start < len(blockers) and blockers[start] >= models and most < hidden:
        piece, stop = pieces[blockers[start] - models], start + 1
        for i in range(stop, len(blockers)):  # bring the piece's other parts alongside
            if blockers[i] >= models and pieces[blockers[i] - models] == piece:
                blockers[i], blockers[stop] = blockers[stop], blockers[i]
                stop += 1
        if most == 0 and (stop == len(blockers) or blockers[stop] < models):
            return int(piece)
        count = _obscured(shapes, points, units, viewer, target, blockers[start:stop])[0]
        if count > most:
            chief, most = piece, count
        start = stop
    return int(chief)


@leaf_kernel
def _through_a_gap(shapes: Floats, units: Ints, viewer: int, target: int, rows: Ints) -> bool:
    """Whether the line between two models passes between two models of a third unit, and not over their heads."""
    ax, ay, bx, by = shapes[viewer, X], shapes[viewer, Y], shapes[target, X], shapes[target, Y]
    az, bz = height_of(shapes, viewer, EYE), height_of(shapes, target, 0.5)
    for i, one in enumerate(rows):
        if units[one] < 0:
            continue
        for other in rows[i + 1 :]:
            if units[other] != units[one]:
                continue
            cx, cy, dx, dy = shapes[one, X], shapes[one, Y], shapes[other, X], shapes[other, Y]
            share = crossing(ax, ay, bx, by, cx, cy, dx, dy)
            low, high = min(shapes[one, BOTTOM], shapes[other, BOTTOM]), min(shapes[one, TOP], shapes[other, TOP])
            if share >= 0.0 and low <= az + share * (bz - az) <= high:
                return True
    return False


@kernel
def sight_lines(
    shapes: Floats, points: Floats, units: Ints, pieces: Ints, viewers: Ints, targets: Ints
) -> tuple[Flags, Floats, Ints, Flags]:
    """Four tables of each viewer against each target.

    They say whether it is seen; the share of it that terrain hides; the piece that hides most of that, or -1; and
    whether models of a third unit are in the way. `pieces` gives the piece of each of the scenery's rows.
    """
    size = len(viewers), len(targets)
    seen, screened = np.zeros(size, np.bool_), np.zeros(size, np.bool_)
    obscured, behind = np.zeros(size), np.full(size, -1, np.int64)
    between = shapes_between(shapes, units, viewers, targets, WIDEST_GAP)
    others, near, found = np.empty_like(between), np.empty_like(between), np.empty_like(between)
    pair, count = (CLEAR - 1, CLEAR - 1), 0
    for i, viewer in enumerate(viewers):
        for j, target in enumerate(targets):
            if pair != (units[viewer], units[target]):
                pair = units[viewer], units[target]
                count = of_others(units, between, pair[0], pair[1], others)
            margin = max(shapes[viewer, BOUND], shapes[target, BOUND])
            beside = near[: in_corridor(shapes, others[:count], viewer, target, max(margin, WIDEST_GAP), near)]
            blockers = found[: in_corridor(shapes, beside, viewer, target, margin, found)]
            by_terrain, by_models = _obscured(shapes, points, units, viewer, target, blockers)
            if by_terrain > 0:
                behind[i, j] = _chief_cover(shapes, points, units, pieces, viewer, target, blockers, by_terrain)
            obscured[i, j] = by_terrain / _SAMPLES
            seen[i, j] = by_terrain + by_models < _SAMPLES or _glimpses(shapes, points, viewer, target, blockers)
            if by_models == 0 and margin > WIDEST_GAP:
                beside = found[: in_corridor(shapes, beside, viewer, target, WIDEST_GAP, found)]
            screened[i, j] = by_models > 0 or _through_a_gap(shapes, units, viewer, target, beside)
    return seen, obscured, behind, screened


@kernel
def terrain_lines(shapes: Floats, points: Floats, units: Ints, viewers: Ints, targets: Ints) -> tuple[Flags, Floats]:
    """The first two of those tables, where nothing but terrain is in the way."""
    size = len(viewers), len(targets)
    seen, obscured = np.zeros(size, np.bool_), np.zeros(size)
    for j, target in enumerate(targets):
        between = shapes_between(shapes, units, viewers, targets[j : j + 1], 0.0)
        found = np.empty_like(between)
        for i, viewer in enumerate(viewers):
            margin = max(shapes[viewer, BOUND], shapes[target, BOUND])
            blockers = found[: in_corridor(shapes, between, viewer, target, margin, found)]
            hidden = _obscured(shapes, points, units, viewer, target, blockers)[0]
            obscured[i, j] = hidden / _SAMPLES
            seen[i, j] = hidden < _SAMPLES or _glimpses(shapes, points, viewer, target, blockers)
    return seen, obscured


@kernel
def any_in_sight(shapes: Floats, points: Floats, units: Ints, viewers: Ints, targets: Ints, limit: float) -> bool:
    """Whether any viewer sees any target that is no further away than a limit."""
    if limit < math.inf and least_distance(shapes, points, viewers, targets) > limit:
        return False
    between = shapes_between(shapes, units, viewers, targets, 0.0)
    near, found = np.empty_like(between), np.empty_like(between)
    for viewer in viewers:
        for target in targets:
            if limit < math.inf and distance(shapes, points, viewer, target) > limit:
                continue
            margin = max(shapes[viewer, BOUND], shapes[target, BOUND])
            beside = near[: in_corridor(shapes, between, viewer, target, margin, near)]
            blockers = found[: of_others(units, beside, units[viewer], units[target], found)]
            if _glimpses(shapes, points, viewer, target, blockers):
                return True
            by_terrain, by_models = _obscured(shapes, points, units, viewer, target, blockers)
            if by_terrain + by_models < _SAMPLES:
                return True
    return False
