"""The table's geometry worked out again, slowly, with Shapely."""

import heapq
import math
from itertools import pairwise

import shapely
from shapely import LineString, Point, Polygon

from wartable.table.footprints import Shape
from wartable.table.measure import TOLERANCE

ROUGHLY = 0.015
"""How far a hull or an oval in the kernels may be from its outline: its corners are rounded off."""


def core(footprint, at):
    """A shape, and the radius by which it is widened to make the base."""
    if footprint.shape is Shape.ROUND:
        return Point(at.point), footprint.radius
    return Polygon(footprint.outline(at)), 0.0


def base(field, model):
    return core(field.bodies[model].footprint, field.position(model))


def area(outline):
    return Polygon(outline), 0.0


def swept(footprint, start, end):
    """The ground covered along a straight leg."""
    (before, radius), (after, _) = core(footprint, start._replace(facing=end.facing)), core(footprint, end)
    return shapely.GeometryCollection([before, after]).convex_hull, radius


def gap(one, other):
    """The gap between two shapes, which is 0 if they overlap."""
    return max(0.0, one[0].distance(other[0]) - one[1] - other[1])


def overlap(one, other, depth=TOLERANCE + ROUGHLY):
    """Whether two shapes overlap by more than a depth."""
    (shape, radius), (another, widened) = one, other
    if radius + widened > depth:
        return shape.distance(another) < radius + widened - depth
    return shape.buffer(-depth).intersects(another)


def wholly_inside(shape, outline):
    return Polygon(outline).buffer(TOLERANCE + ROUGHLY).covers(shape[0].buffer(shape[1]))


def blocked(start, end, prism, bottom, top):
    """Whether a ray between two points in space passes through a prism."""
    rise = end[2] - start[2]
    if rise == 0:
        return bottom <= start[2] <= top and prism.intersects(LineString([start[:2], end[:2]]))
    first, last = sorted(((bottom - start[2]) / rise, (top - start[2]) / rise))
    first, last = max(first, 0.0), min(last, 1.0)
    ends = [[a + share * (b - a) for a, b in zip(start[:2], end[:2], strict=True)] for share in (first, last)]
    return first <= last and prism.intersects(LineString(ends))


def shortest_way(start, end, forbidden, room):
    """The length of the shortest line within `room` that keeps out of `forbidden`; infinite if there is none."""
    free = room - forbidden
    roomy = free.buffer(1e-6)
    shapely.prepare(roomy)
    corners = [end, *map(tuple, shapely.get_coordinates(free))]
    queue, done = [(math.dist(start, end), 0.0, start)], set()
    while queue:
        _, cost, here = heapq.heappop(queue)
        if here == end:
            return cost
        if here not in done:
            done.add(here)
            in_view = shapely.covers(roomy, shapely.linestrings([(here, corner) for corner in corners]))
            for corner in (corner for corner, seen in zip(corners, in_view, strict=True) if seen):
                further = cost + math.dist(here, corner)
                heapq.heappush(queue, (further + math.dist(corner, end), further, corner))
    return math.inf


def faults(field, model, path, freedom, depth=TOLERANCE + ROUGHLY):
    """All that is wrong with a path by more than a depth, other than its pivots."""
    footprint, team = field.bodies[model]
    terrain, found = field.table.terrain, set()
    start, end = core(footprint, path[0]), core(footprint, path[-1])
    legs = [(swept(footprint, a, b), b.z) for a, b in pairwise(path)]

    def level_with(z, bottom, top):
        return bottom < z + footprint.height and z < top

    for other in set(field.standing().tolist()) - {model}:
        shape, bottom, body = base(field, other), field.position(other).z, field.bodies[other]
        keep = freedom.keep_away if body.team != team and other not in freedom.may_touch else 0.0
        on_the_way = [] if other in freedom.through else [(*leg, min(keep, gap(start, shape))) for leg in legs]
        for ground, z, least in [*on_the_way, (end, path[-1].z, keep)]:
            if level_with(z, bottom, bottom + body.footprint.height):
                if overlap(ground, shape, depth):
                    found.add("model")
                elif gap(ground, shape) < least - depth:
                    found.add("enemy")
    checks = {
        "closed": (overlap(leg, area(terrain[piece].outline), depth) for piece in freedom.closed for leg, _ in legs),
        "crossed": (overlap(end, area(terrain[piece].outline), depth) for piece in freedom.crossed),
        "solid": (
            level_with(path[-1].z, solid.bottom, solid.top) and overlap(end, area(solid.outline), depth)
            for piece in terrain
            for solid in piece.solids
        ),
        "edge": (_overhang(field.table, *core(footprint, at)) > depth for at in path),
        "air": (not _supported(terrain, a, b) for a, b in [*pairwise(path), (path[-1], path[-1])]),
    }
    return found | {fault for fault, cases in checks.items() if any(cases)}


def _overhang(table, shape, radius):
    left, bottom, right, top = shape.bounds
    return radius + max(-left, -bottom, right - table.width, top - table.depth)


def _supported(terrain, start, end):
    if start.z != end.z:
        return start.point == end.point
    floors = [Polygon(floor.outline) for piece in terrain for floor in piece.floors if floor.height == start.z]
    return start.z == 0 or shapely.union_all(floors).buffer(1e-6).covers(LineString([start.point, end.point]))


def in_coherency(field, models, coherency):
    """Whether the bases, each widened by half the coherency distance, run together into one."""
    reach = (coherency.horizontal + TOLERANCE + ROUGHLY) / 2
    blobs = [shape.buffer(radius + reach) for shape, radius in (base(field, model) for model in models)]
    return shapely.union_all(blobs).geom_type == "Polygon"
