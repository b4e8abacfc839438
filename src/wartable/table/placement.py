"""Sets a unit down in formation and in coherency, wholly inside a zone."""

import math
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache

import numpy as np

from wartable.table import kernels
from wartable.table.battlefield import Battlefield, rows_of
from wartable.table.coherency import Coherency
from wartable.table.freedom import Freedom
from wartable.table.kernels.layout import BOTTOM, BOUND, RADIUS, TOP, Floats
from wartable.table.marching import March, Step, Steps
from wartable.table.measure import Outline, Point, Position, rectangle
from wartable.table.rehearsal import Rehearsal
from wartable.table.scenery import SKY

_ELBOW_ROOM = 0.35
"""The share of the coherency distance left between models, so that one casualty seldom splits the unit."""
_FRONTAGE = 1.6
"""How much wider than deep a formation is."""
_SQUEEZED = 0.5
"""Inches between the spots tried for a model that has no place in the formation."""
_PITCH = 0.2
"""Inches between the spots that are tried beside an outline."""
_FILES = 75
_ANCHORS_TRIED = 40


def set_down(
    field: Battlefield,
    unit: int,
    models: Sequence[int],
    *,
    near: Point,
    facing: float,
    zone: Outline,
    freedom: Freedom,
    coherency: Coherency,
) -> Steps | None:
    """A place for each of a unit's models, as near a point as they fit; None if there is no room for them all."""
    radius = max(map(field.radius, models))
    ranks = _turned_to(facing)
    boundary = np.array(zone, dtype=np.float64)
    anchors = _moved(ranks, np.clip(near, boundary.min(axis=0), boundary.max(axis=0)))
    formation = ranks[: 12 * len(models) + 40] * (2 * radius + _ELBOW_ROOM * coherency.horizontal)
    for _ in range(_ANCHORS_TRIED):
        rehearsal = Rehearsal(field, field.bodies[models[0]].team, freedom)
        steps: list[Step] = []
        spots = anchors
        for model in models:
            rehearsal.set_down(model, Position(*near, 0.0, facing).rounded(), unit)
            spot = _first_free(rehearsal, model, spots, boundary, steps, coherency)
            if spot is None and steps:
                spot = _first_free(rehearsal, model, _moved(ranks * _SQUEEZED, spots[0]), boundary, steps, coherency)
            if spot is None:
                break
            position = Position(*spot, 0.0, facing).rounded()
            rehearsal.set_down(model, position)
            if not steps:
                spots = (formation + spot).round(3)
            steps.append(Step(model, (position,)))
        if len(steps) == len(models):
            return tuple(steps)
        if not steps:
            return None
        anchors = anchors[kernels.squared_distances(anchors, *steps[0].path[0].point) > 9]
    return None


def widened(field: Battlefield, berths: Mapping[int, float]) -> Battlefield:
    """A battlefield to plan on, where some models fill so many more inches all round, on every level."""
    wide, rows, inches = field.copy(), list(berths), list(berths.values())
    wide.shapes[rows, RADIUS] += inches
    wide.shapes[rows, BOUND] += inches
    wide.shapes[rows, BOTTOM], wide.shapes[rows, TOP] = 0.0, SKY
    return wide


@lru_cache(maxsize=32)
def spots_by(outlines: tuple[Outline, ...], reach: float) -> Floats:
    """Points within some inches of the edge of any of some outlines, nearest first, and then most central."""
    corners = np.array([corner for outline in outlines for corner in outline])
    (left, bottom), (right, top) = corners.min(axis=0) - reach, corners.max(axis=0) + reach
    spots = np.mgrid[left:right:_PITCH, bottom:top:_PITCH].reshape(2, -1).T.round(3).copy()
    inches = np.min([kernels.to_edges(np.array(outline), spots) for outline in outlines], axis=0)
    spots, inches = spots[inches <= reach], inches[inches <= reach]
    from_the_middle = kernels.squared_distances(spots, *corners.mean(axis=0).tolist())
    ordered: Floats = spots.take(np.lexsort((from_the_middle, inches.round(1))), axis=0)
    return ordered


def file_out(
    move: March, unit: int, models: Sequence[int], tiers: Sequence[tuple[float, Floats]], facing: float
) -> Steps:
    """Places, in coherency, for as many of some models of a unit as fit on some spots, which are listed by level."""
    rehearsal, steps = move.rehearse(), list[Step]()
    tiers = [(level, spots[rehearsal.over_a_floor(level, spots)] if level else spots) for level, spots in tiers]
    for model in models:
        for level, spots in tiers:
            rehearsal.set_down(model, Position(0.0, 0.0, level, facing).rounded(), unit)
            if spot := first_free(rehearsal, model, spots, steps, move.coherency):
                steps.append(Step(model, (Position(*spot, level, facing).rounded(),)))
                rehearsal.set_down(model, steps[-1].path[0])
                break
        else:
            break
    return tuple(steps)


def first_free(
    rehearsal: Rehearsal, model: int, spots: Floats, placed: list[Step], coherency: Coherency
) -> Point | None:
    """The first of some spots on the table at which a model fits, in coherency with one of any already placed."""
    table = rehearsal.field.table
    whole_table = np.array(rectangle(0.0, 0.0, float(table.width), float(table.depth)))
    return _first_free(rehearsal, model, spots, whole_table, placed, coherency)


def _first_free(
    rehearsal: Rehearsal, model: int, spots: Floats, zone: Floats, placed: list[Step], coherency: Coherency
) -> Point | None:
    """The first of some spots at which a model fits, in coherency with those already placed."""
    field, companions = rehearsal.field, rows_of([step.model for step in placed])
    size, reach = (float(field.table.width), float(field.table.depth)), float(coherency.horizontal)
    keep = rehearsal.stopping
    while (
        found := kernels.first_free(field.shapes, field.points, model, keep, spots, zone, size, companions, reach)
    ) >= 0:
        spot = float(spots[found, 0]), float(spots[found, 1])
        if not (placed and coherency.walls):
            return spot
        field.place(model, field.position(model)._replace(x=spot[0], y=spot[1]))
        if coherency.links(field, [model, *companions])[0, 1:].any():
            return spot
        spots = spots[found + 1 :]
    return None


def _moved(spots: Floats, by: Floats) -> Floats:
    """Points are added as complex numbers, which is ten times as fast as adding a row to each row."""
    moved: Floats = (spots.view(np.complex128) + complex(*by)).view(np.float64).round(3)
    return moved


@lru_cache(maxsize=4)
def _turned_to(facing: float) -> Floats:
    cos, sin = math.cos(math.radians(facing)), math.sin(math.radians(facing))
    turned: Floats = _ranks() @ np.array([[cos, sin], [-sin, cos]])
    return turned


@cache
def _ranks() -> Floats:
    """A honeycomb of unit pitch facing along x, in the order in which a formation fills it."""
    rank, file = np.mgrid[-_FILES : _FILES + 1, -_FILES : _FILES + 1].reshape(2, -1)
    spots = np.column_stack([rank * math.sqrt(3) / 2, file + rank % 2 / 2])
    ordered: Floats = spots[np.argsort((spots[:, 0] * _FRONTAGE) ** 2 + spots[:, 1] ** 2, kind="stable")]
    return ordered
