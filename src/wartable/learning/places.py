"""A few places that stand for a continuous table: the goals of a move, and the regions of a crowd of points."""

import math
from collections.abc import Iterator, Sequence

import numpy as np
import shapely

from wartable.engine.decisions import Intent, MoveModels, Option
from wartable.engine.views import SeenUnit, View
from wartable.learning.candidates import Act, Candidate
from wartable.table.measure import Outline, Point, centre_of, offset, towards

_BEARINGS = range(0, 360, 45)
_STRIDES = (1.0, 0.5)
_SPOTS = 32
"""How many places are offered in an area where models are set down."""
_LATTICE = 24
_ASIDE = 6.0
"""How far from the suggested place the others are, for models that are set down in no particular area."""


def goals(view: View, decision: MoveModels) -> list[Candidate]:
    """The suggested move, and then the others. A goal beyond the models' reach is drawn in to it."""
    mover = next((unit for unit in view.units() if unit.id == decision.unit), None)
    ends = [path[-1] for _, path in decision.suggest().steps]
    here = mover.centre if mover else (view.table.width / 2, view.table.depth / 2)
    point, level = (centre_of([end.point for end in ends]), ends[0].z) if ends else (here, mover.level if mover else 0)
    option = Option("As suggested", Intent.PASS, decision.unit)
    suggestion = Candidate(Act.GO, option, suggested=True, point=point, level=level)
    if decision.plan is None:
        return [suggestion]
    if decision.allowance is None or mover is None:
        spots = _spots_in(decision.area) if decision.area else [offset(point, each, _ASIDE) for each in _BEARINGS]
        others = [Candidate(Act.GO, Option("Here", Intent.MOVE, decision.unit), point=spot) for spot in spots]
    else:
        others = [*_strides(mover, decision.allowance), *_landmarks(view, mover, decision.allowance)]
    return [suggestion, *(goal for goal in others if _is_on_table(view, goal))]


def regions(points: Sequence[Point], most: int) -> list[list[Point]]:
    """Different points in compact groups, each led by the one that stands for it. The first point leads the first."""
    at = np.array(points)
    leaders, nearest = [0], np.zeros(len(points), int)
    gaps = np.linalg.norm(at - at[0], axis=1)
    while len(leaders) < most and gaps.any():
        leaders.append(int(gaps.argmax()))
        from_newest = np.linalg.norm(at - at[leaders[-1]], axis=1)
        nearest[from_newest < gaps] = len(leaders) - 1
        gaps = np.minimum(gaps, from_newest)
    order = gaps.argsort(kind="stable")
    return [[points[index] for index in order[nearest[order] == group]] for group in range(len(leaders))]


def _strides(mover: SeenUnit, allowance: float) -> Iterator[Candidate]:
    for inches in (share * allowance for share in _STRIDES):
        for bearing in _BEARINGS:
            option = Option(f'{inches:g}" at {bearing} degrees', Intent.MOVE, mover.id, inches=inches)
            yield Candidate(Act.GO, option, point=offset(mover.centre, bearing, inches))


def _landmarks(view: View, mover: SeenUnit, allowance: float) -> Iterator[Candidate]:
    """Towards each prize, each enemy and each ride, and onto each level of the terrain that is within reach."""

    def toward(name: str, point: Point, level: float = 0.0, target: int | None = None) -> Candidate:
        inches = min(allowance, math.dist(mover.centre, point))
        intent = Intent.MOVE if target is None else Intent.APPROACH
        option = Option(f"Towards {name}", intent, mover.id, target, inches=inches)
        return Candidate(Act.GO, option, point=towards(mover.centre, point, inches), level=level)

    for point in dict.fromkeys(prize.point for prize in view.prizes() if prize.point):
        yield toward("an objective", point)
    for unit in view.units():
        is_wanted = view.is_enemy(unit.player) or (unit != mover and view.analyst.may_board(mover.id, unit.id))
        if is_wanted and unit.aboard is None:
            yield toward(view.unit_cards[unit.id].name, unit.centre, unit.level, unit.id)
    for piece in view.table.terrain:
        for outline, level in [(piece.outline, 0.0), *((floor.outline, floor.height) for floor in piece.floors)]:
            if min(math.dist(mover.centre, point) for point in (centre_of(outline), *outline)) <= allowance:
                yield toward(f'{piece.kind.noun}, {level:g}" up', centre_of(outline), level)


def _spots_in(area: Outline) -> list[Point]:
    """Points spread evenly over an area."""
    shape = shapely.Polygon(area)
    left, bottom, right, top = shape.bounds
    steps = (np.arange(_LATTICE) + 0.5) / _LATTICE
    x, y = np.meshgrid(left + steps * (right - left), bottom + steps * (top - bottom))
    inside = shapely.contains_xy(shape, x, y)
    lattice = [centre_of(area), *zip(x[inside].tolist(), y[inside].tolist(), strict=True)]
    return [region[0] for region in regions(lattice, _SPOTS)]


def _is_on_table(view: View, goal: Candidate) -> bool:
    return goal.point is not None and 0 <= goal.point[0] <= view.table.width and 0 <= goal.point[1] <= view.table.depth
