"""Moves tried out, one model at a time, on a copy of the battlefield."""

import math
from collections.abc import Iterator
from enum import Enum, auto
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from wartable.table import kernels
from wartable.table.battlefield import Battlefield
from wartable.table.footprints import Shape
from wartable.table.freedom import Freedom
from wartable.table.kernels.layout import BOTTOM, IGNORED, TOP, Flags, Floats, Ints
from wartable.table.measure import TOLERANCE, Path, Point, Position
from wartable.table.roofs import over_a_ledge

_PIVOT_STEP = 10.0
_FLOOR_STEP = 0.1


class Snag(Enum):
    """Why a path cannot be taken."""

    OFF_THE_TABLE = auto()
    UNSUPPORTED = auto()
    MODEL = auto()
    ENEMY_TOO_NEAR = auto()
    CLOSED_TERRAIN = auto()
    SOLID = auto()
    WALL = auto()
    BARRED_FLOOR = auto()
    MARKER = auto()
    NO_LADDER = auto()


class Obstruction(NamedTuple):
    """A snag, with the model or the piece of terrain that causes it."""

    snag: Snag
    by: int | None = None


class Rehearsal:
    """A scratch battlefield for one team's move. Each path is judged with the earlier ones already taken."""

    def __init__(self, field: Battlefield, team: int, freedom: Freedom) -> None:
        self.field, self.freedom = field.copy(), freedom
        count = len(field.bodies)
        self.field.add_discs(freedom.markers)
        _fill(self.field.shapes[:, BOTTOM], freedom.rooted, 0.0)
        self.passing: Floats = np.full(len(self.field.shapes), IGNORED)
        """For each shape, the gap to keep from it on the way."""
        self.passing[:count] = (field.teams != team) * freedom.keep_away
        _fill(self.passing, freedom.shunned, freedom.keep_away)
        _fill(self.passing, freedom.may_touch, 0.0)
        self.passing[:count][field.units[:count] < 0] = IGNORED
        _fill(self.passing[count:], freedom.closed, 0.0)
        self.stopping: Floats = self.passing.copy()
        """For each shape, the gap to keep from it when the move ends."""
        _fill(self.passing, freedom.brushed, 0.0)
        _fill(self.passing, freedom.through, IGNORED)
        _fill(self.passing[count:], freedom.walls, 0.0)
        _fill(self.stopping, freedom.aloof, freedom.keep_away)
        _fill(self.stopping[count:], freedom.crossed, 0.0)
        self.stopping[count + field.scenery.solids.start : count + field.scenery.solids.stop] = 0.0
        self.stopping[len(field.shapes) :] = 0.0
        self._size = float(field.table.width), float(field.table.depth)

    def set_down(self, model: int, position: Position, unit: int | None = None) -> None:
        """Stand a model somewhere, where it is in the way of those that follow."""
        if self.field.positions[model] is None:
            self.stopping[model] = self.passing[model] = 0.0
        self.field.place(model, position, unit)

    def follow(self, model: int, path: Path) -> Obstruction | None:
        """Take a path, and say what is first in its way. The model ends at the path's end either way."""
        found = next(self._along(model, path), None)
        self.set_down(model, path[-1])
        return found or self.obstruction(model)

    def obstruction(self, model: int) -> Obstruction | None:
        """Why a model may not end a move where it stands."""
        position = self.field.position(model)
        if not position.z and self._can_slide(model, 0.0, 0.0, self.stopping):
            return None
        if not self._on_table(model):
            return Obstruction(Snag.OFF_THE_TABLE)
        if not self.is_supported(position, position):
            return Obstruction(self._want_of_footing(position))
        rows = self._near(model, self.stopping, 0.0)
        return self._worst(rows, self.field.gaps([model], rows)[0], self.stopping[rows])

    def floors_at(self, level: float) -> list[int]:
        """The rows of the floors at a height, but for those that are barred."""
        rows = self.field.terrain_rows(
            [row for row in self.field.scenery.floors if row not in self.freedom.barred_floors]
        )
        return [int(row) for row in rows[np.abs(self.field.shapes[rows, TOP] - level) <= TOLERANCE]]

    def over_a_floor(self, level: float, spots: Floats) -> Flags:
        """For each of some spots, whether a floor at a height is under it."""
        held = np.zeros(len(spots), dtype=np.bool_)
        for floor in self.floors_at(level):
            held |= kernels.over(self.field.shapes, self.field.points, floor, spots.round(3))
        return held

    def ground_at(self, point: Point) -> float:
        """The height of the ground at a point: 0, unless it is on a slope."""
        return max(self._heights_over(point, self.freedom.slopes), default=0.0)

    def _heights_over(self, point: Point, floors: tuple[int, ...]) -> Iterator[float]:
        field = self.field
        for row in field.terrain_rows(floors) if floors else ():
            if kernels.over(field.shapes, field.points, row, np.array([point], np.float64))[0]:
                yield float(field.shapes[row, TOP])

    def _want_of_footing(self, at: Position) -> Snag:
        barred = self._heights_over(at.point, self.freedom.barred_floors)
        return Snag.BARRED_FLOOR if any(abs(height - at.z) <= TOLERANCE for height in barred) else Snag.UNSUPPORTED

    def is_supported(self, start: Position, end: Position, *, climbing: bool = False) -> bool:
        """Whether the table or a floor is under a model's centre all along a level leg. A ledge serves a climber."""
        if start.z == 0:
            return True
        spots = np.linspace(start.point, end.point, 1 + math.ceil(math.dist(start.point, end.point) / _FLOOR_STEP))
        held = over_a_ledge(self.field.scenery.roofs if climbing else [], start.z, spots)
        for floor in self.floors_at(start.z):
            held |= kernels.over(self.field.shapes, self.field.points, floor, spots)
        return bool(held.all())

    def _along(self, model: int, path: Path) -> Iterator[Obstruction]:
        for start, end in pairwise(path):
            for standing in self._pivot(model, start, end.facing):
                yield from self._leg(model, standing, standing, path[0])
            if start.z != end.z and start.point != end.point:
                yield Obstruction(Snag.UNSUPPORTED)
            if start.z != end.z and not self._may_climb(model, start):
                yield Obstruction(Snag.NO_LADDER)
            if start.z == end.z and not self.is_supported(start, end, climbing=True):
                yield Obstruction(self._want_of_footing(end))
            yield from self._leg(model, Position(start.x, start.y, end.z, end.facing), end, path[0])

    def _may_climb(self, model: int, at: Position) -> bool:
        if self.freedom.ladders is None:
            return True
        self.field.place(model, at)
        return bool((self.field.gaps([model], self.field.terrain_rows(self.freedom.ladders)) <= TOLERANCE).any())

    def _pivot(self, model: int, start: Position, facing: float) -> list[Position]:
        """The positions that a model which is not round passes through as it turns the shorter way."""
        if facing == start.facing or self.field.bodies[model].footprint.shape is Shape.ROUND:
            return []
        turn = (facing - start.facing + 180) % 360 - 180
        steps = int(abs(turn) // _PIVOT_STEP) + 1
        return [Position(start.x, start.y, start.z, start.facing + turn * step / steps) for step in range(1, steps + 1)]

    def _leg(self, model: int, start: Position, end: Position, origin: Position) -> Iterator[Obstruction]:
        """What is in the way of a straight leg. A model may come no nearer to what was too near at its origin."""
        field, (dx, dy) = self.field, (end.x - start.x, end.y - start.y)
        field.place(model, start)
        if self._can_slide(model, dx, dy, self.passing):
            return
        rows = self._near(model, self.passing, abs(dx) + abs(dy))
        least = kernels.swept_gaps(field.shapes, field.points, model, dx, dy, rows)
        on_table = self._on_table(model, dx, dy)
        if (least < self.passing[rows] - TOLERANCE).any():
            field.place(model, origin)
            if found := self._worst(rows, least, np.clip(field.gaps([model], rows)[0], 0.0, self.passing[rows])):
                yield found._replace(snag=Snag.WALL) if found.snag is Snag.SOLID else found
        if not on_table:
            yield Obstruction(Snag.OFF_THE_TABLE)

    def _can_slide(self, model: int, dx: float, dy: float, keep: Floats) -> bool:
        return kernels.can_slide(self.field.shapes, self.field.points, model, float(dx), float(dy), keep, *self._size)

    def _near(self, model: int, keep: Floats, reach: float) -> Ints:
        return kernels.obstacles_near(self.field.shapes, model, self.field.position(model).z, keep, reach)

    def _worst(self, rows: Ints, gaps: Floats, keep: Floats) -> Obstruction | None:
        broken = np.flatnonzero(gaps < keep - TOLERANCE)
        if not len(broken):
            return None
        worst = broken[gaps[broken].argmin()]
        row, models = int(rows[worst]), len(self.field.bodies)
        if row < models:
            return Obstruction(Snag.MODEL if gaps[worst] < -TOLERANCE else Snag.ENEMY_TOO_NEAR, row)
        if row - models >= len(self.field.scenery.pieces):
            return Obstruction(Snag.MARKER)
        snag = Snag.SOLID if row - models in self.field.scenery.solids else Snag.CLOSED_TERRAIN
        return Obstruction(snag, int(self.field.scenery.pieces[row - models]))

    def _on_table(self, model: int, dx: float = 0.0, dy: float = 0.0) -> bool:
        field, rim = self.field, TOLERANCE / 2  # the kernel allows only a planner's slack, and plans are then rounded
        width, depth = field.table.width + 2 * rim, field.table.depth + 2 * rim
        return kernels.on_table(field.shapes, field.points, model, dx + rim, dy + rim, width, depth)


def _fill(gaps: Floats, rows: tuple[int, ...], gap: float) -> None:
    if rows:
        gaps.put(rows, gap)
