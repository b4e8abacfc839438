"""Paths for hulls, which must line up with a gap to get through it."""

import math
from collections.abc import Iterator
from itertools import pairwise, starmap

from wartable.table.battlefield import Models
from wartable.table.kernels.layout import BOUND, COUNT, FIRST, RADIUS, Floats
from wartable.table.measure import Path, Point, Position, bearing, offset, path_length, point_along, within
from wartable.table.pathfinding import path_to, spots_round
from wartable.table.rehearsal import Rehearsal

_NEAR_ENOUGH = 1.0
"""A hull that gets this close to where it is heading looks for no better way."""
_CLEARANCE = 0.05
_LOOK_AHEAD = 12.0
_HALVINGS = 12


def pivot(rehearsal: Rehearsal, model: int, facing: float) -> Path:
    """Turn a model on the spot if there is room, and leave it so. The path is its turn."""
    start = rehearsal.field.position(model)
    turn = start, start._replace(facing=facing).rounded()
    if turn[1].facing != start.facing and rehearsal.follow(model, turn) is None:
        return turn
    rehearsal.set_down(model, start)
    return (start,)


def straight(rehearsal: Rehearsal, model: int, inches: float) -> Path:
    """As far as a model can go dead ahead, or astern if `inches` is negative, and leave it there."""
    start = rehearsal.field.position(model)
    best: Path = (start,)
    clear, blocked, trial = 0.0, inches, inches
    for _ in range(_HALVINGS + 1):
        leg = start, Position(*offset(start.point, start.facing, trial), start.z, start.facing).rounded()
        if rehearsal.follow(model, leg) is not None:
            blocked = trial
        elif trial == inches:
            return leg
        else:
            best, clear = leg, trial
        trial = (clear + blocked) / 2
    rehearsal.set_down(model, best[-1])
    return best


def nose_first(rehearsal: Rehearsal, model: int, spots: Floats, allowance: float) -> Path | None:
    """The route of a hull that could turn freely: that of a disc as wide as the hull."""
    field, start = rehearsal.field, rehearsal.field.position(model)
    whole = field.shapes[model].copy()
    field.shapes[model, [RADIUS, BOUND]] = field.bodies[model].footprint.width / 2 + _CLEARANCE
    field.shapes[model, COUNT] = 1
    field.points[int(whole[FIRST])] = start.point
    route = path_to(rehearsal, model, spots, allowance)
    field.shapes[model] = whole
    field.place(model, start)
    return route


def steer(
    rehearsal: Rehearsal, model: int, goal: Point, allowance: float, *, companions: Models, coherency: float
) -> Path:
    """A hull's best way towards a point on the table, with its pivots. It is left where it stood."""
    start = rehearsal.field.position(model)
    route = nose_first(rehearsal, model, spots_round(goal, start.point, math.inf), allowance + _LOOK_AHEAD)
    if route is None or math.dist(route[-1].point, goal) >= math.dist(start.point, goal):
        route = start, start._replace(x=goal[0], y=goal[1])
    aim = point_along(route, allowance)

    def drive(staging: Point, heading: float, company: Models) -> Path:
        path: Path = (start,)
        if staging != start.point:
            path = path_to(rehearsal, model, spots_round(staging, start.point, allowance), allowance) or path
            rehearsal.set_down(model, path[-1])
        path += pivot(rehearsal, model, heading)[1:]
        left = allowance - path_length(path)
        spots = spots_round(aim, path[-1].point, left)
        onward = path_to(rehearsal, model, spots, left, companions=company, coherency=coherency)
        rehearsal.set_down(model, start)
        return path + onward[1:] if onward else ()

    for company in (companions, ()) if len(companions) else ((),):
        paths = []
        for staging, heading in _approaches(route, aim, rehearsal.field.radius(model)):
            if path := drive(staging, heading, company):
                paths.append(path)
                if math.dist(path[-1].point, aim) <= _NEAR_ENOUGH:
                    break
        if paths:
            return min(paths, key=lambda path: math.dist(path[-1].point, aim))
    return (start,)


def _approaches(route: Path, aim: Point, radius: float) -> Iterator[tuple[Point, float]]:
    """Places to turn at, with the heading to turn to: on the spot, and then in line with each long leg of a route."""
    start = route[0]
    if math.dist(start.point, aim) >= _NEAR_ENOUGH:
        yield start.point, bearing(start.point, aim)
    yield start.point, start.facing
    for near, far in sorted(pairwise(route), key=path_length, reverse=True)[:3]:
        heading = bearing(near.point, far.point)
        yield offset(near.point, heading, -radius), heading


def turn_between(facing: float, other: float) -> float:
    """The shorter turn from one facing to another, in degrees anticlockwise."""
    return (other - facing + 180) % 360 - 180


def ending_on(path: Path, heading: float) -> Path:
    """A path with any turn at its end replaced by one to a heading."""
    while len(path) > 1 and path[-1][:3] == path[-2][:3]:
        path = path[:-1]
    return *path, path[-1]._replace(facing=heading).rounded()


def is_pivot_and_line(path: Path, degrees: float, sign: int = 1) -> bool:
    """Whether a path turns once, by no more than so much, and then runs dead ahead; or astern, if `sign` is -1."""
    facing = path[-1].facing

    def is_straight(start: Position, end: Position) -> bool:
        inches = math.dist(start.point, end.point)
        return end.facing == facing and math.dist(offset(start.point, facing, sign * inches), end.point) <= _CLEARANCE

    return within(abs(turn_between(path[0].facing, facing)), degrees) and all(starmap(is_straight, pairwise(path)))
