"""Where every model stands among the terrain, held in arrays, and the distances between them."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple, Self, TypeAlias, TypeVar

import numpy as np

from wartable.table import kernels
from wartable.table.footprints import Footprint, Shape
from wartable.table.kernels.layout import (
    BOTTOM,
    BOUND,
    CLEAR,
    COLUMNS,
    COUNT,
    FIRST,
    RADIUS,
    TOP,
    Flags,
    Floats,
    Ints,
    X,
    Y,
)
from wartable.table.measure import TOLERANCE, Outline, Point, Position, centre_of, placed
from wartable.table.scenery import scenery_of
from wartable.table.terrain import Table

Models: TypeAlias = Sequence[int] | Ints
"""Models by their ids, which are also their rows in the arrays."""

_Measure = TypeVar("_Measure")

SKIN = 0.02
"""Ovals and hulls are a polygon widened by this radius, so that two that overlap have a negative gap."""


class Body(NamedTuple):
    """A model as the table knows it."""

    footprint: Footprint
    team: int


class Disc(NamedTuple):
    """A round marker that lies on the table."""

    centre: Point
    radius: float


def rows_of(models: Models) -> Ints:
    """Ids as the kernels take them."""
    return np.asarray(models, np.int64)


class Battlefield:
    """A table with models on it. Rows of its arrays are the models, by id, and then the scenery."""

    def __init__(self, table: Table, bodies: Sequence[Body]) -> None:
        self.table = table
        self.bodies = tuple(bodies)
        self.scenery = scenery_of(table)
        self.positions: list[Position | None] = [None] * len(bodies)
        self.teams = np.array([body.team for body in bodies], dtype=np.int64)
        self._cores = [_core(body.footprint) for body in bodies]

        shapes = np.zeros((len(bodies), COLUMNS))
        shapes[:, BOUND] = [body.footprint.radius for body in bodies]
        shapes[:, RADIUS] = [each.radius if each.shape is Shape.ROUND else SKIN for each, _ in bodies]
        shapes[:, COUNT] = [len(core) for core in self._cores]
        shapes[:, FIRST] = np.cumsum(shapes[:, COUNT]) - shapes[:, COUNT]
        corners = sum(len(core) for core in self._cores)
        self.shapes = np.vstack([shapes, self.scenery.shapes])
        self.shapes[len(bodies) :, FIRST] += corners
        self.points = np.vstack([np.zeros((corners, 2)), self.scenery.points])
        self.units = np.concatenate([np.full(len(bodies), CLEAR, dtype=np.int64), self.scenery.units])
        self._measured: dict[object, Any] = {}
        self._first_corner = [int(first) for first in shapes[:, FIRST]]

    def copy(self) -> Self:
        """A battlefield on which models can be moved without moving these."""
        other = object.__new__(type(self))
        other.__dict__.update(self.__dict__, _measured={})
        other.positions, other.units = self.positions.copy(), self.units.copy()
        other.shapes, other.points = self.shapes.copy(), self.points.copy()
        return other

    def without_solids(self, pieces: Sequence[int]) -> Self:
        """A battlefield to plan on, where the solids of some pieces of terrain are in no model's way."""
        other = self.copy()
        other.shapes[self.terrain_rows([row for piece in pieces for row in self.scenery.solids_of[piece]]), TOP] = 0.0
        return other

    def add_discs(self, discs: tuple[Disc, ...]) -> None:
        """Lay markers on the table, in rows after the scenery's. They block no sight."""
        if discs:
            shapes, centres = _as_shapes(discs, len(self.points))
            self.shapes, self.points = np.concatenate((self.shapes, shapes)), np.concatenate((self.points, centres))
            self.units = np.concatenate((self.units, [CLEAR] * len(discs)))

    def place(self, model: int, position: Position, unit: int | None = None) -> None:
        """Stand a model somewhere. A model that is not yet on the table needs its unit."""
        self._measured.clear()
        x, y, z, facing = self.positions[model] = position
        shapes, first, core = self.shapes, self._first_corner[model], self._cores[model]
        shapes[model, X], shapes[model, Y] = x, y
        shapes[model, BOTTOM], shapes[model, TOP] = z, z + self.bodies[model].footprint.height
        if len(core) == 1:
            self.points[first, 0], self.points[first, 1] = x, y
        else:
            self.points[first : first + len(core)] = placed(core, (x, y), facing)
        if unit is not None:
            self.units[model] = unit

    def remove(self, model: int) -> None:
        """Take a model off the table."""
        self._measured.clear()
        self.positions[model] = None
        self.units[model] = CLEAR

    def measured(self, measure: Callable[..., _Measure], *terms: Hashable) -> _Measure:
        """`measure(self, *terms)`, which is worked out once for as long as no model moves. It must not be changed."""
        key = measure, terms
        found: _Measure | None = self._measured.get(key)
        if found is None:
            found = self._measured[key] = measure(self, *terms)
        return found

    def position(self, model: int) -> Position:
        """Where a model on the table stands."""
        position = self.positions[model]
        assert position is not None, f"model {model} is not on the table"
        return position

    def middle_of(self, models: Iterable[int]) -> Point:
        """The mean of the places where some models stand."""
        return centre_of([self.position(model).point for model in models])

    def radius(self, model: int) -> float:
        """The radius of the circle that holds a model's footprint."""
        return self.bodies[model].footprint.radius

    @property
    def present(self) -> Flags:
        """For each model, whether it is on the table."""
        return self.units[: len(self.bodies)] >= 0

    def standing(self) -> Ints:
        """The models on the table."""
        return np.flatnonzero(self.present)

    def terrain_rows(self, rows: Models) -> Ints:
        """The rows here of some rows of the scenery. Those of the terrain's outlines are the pieces' own indices."""
        return rows_of(rows) + len(self.bodies)

    def gaps(self, some: Models, others: Models) -> Floats:
        """The horizontal gap between each of some models and each of some others; negative where they overlap."""
        return kernels.gaps(self.shapes, self.points, rows_of(some), rows_of(others))

    def distances(self, some: Models, others: Models) -> Floats:
        """The distance, base to base, between each of some models and each of some others."""
        return kernels.distances(self.shapes, self.points, rows_of(some), rows_of(others))

    def distance(self, some: Models, others: Models) -> float:
        """The distance between the closest models of two groups."""
        return kernels.least_distance(self.shapes, self.points, rows_of(some), rows_of(others))

    def gaps_to(self, outline: Outline, models: Models) -> Floats:
        """The horizontal gap between a polygon, or a single point, and each of some models."""
        return kernels.gaps_to_outline(self.shapes, self.points, np.array(outline, dtype=np.float64), rows_of(models))

    def gaps_along(self, routes: Sequence[tuple[Point, Point]], rows: Models, *, within: float) -> Floats:
        """The gap between each of some straight lines and each of some shapes. It is exact only `within` a limit."""
        lines = np.array([(*start, *end) for start, end in routes], np.float64).reshape(-1, 4)
        return kernels.route_gaps(self.shapes, self.points, lines, rows_of(rows), float(within))

    def distances_to(self, point: Point, height: float, models: Models) -> Floats:
        """The distance from a point at a height to the base of each of some models."""
        x, y = point
        return kernels.distances_to_point(self.shapes, self.points, float(x), float(y), float(height), rows_of(models))

    def units_near(self, models: Models, inches: float) -> set[int]:
        """The units that have a model within a horizontal distance of one of some models; their own among them."""
        return set(kernels.units_near(self.shapes, self.points, self.units, rows_of(models), inches + TOLERANCE))

    def under_blast(self, centre: Point, diameter: float) -> list[int]:
        """The models that are fully or partly beneath a round marker, on any level."""
        standing = self.standing()
        return [int(model) for model in standing[self.gaps_to((centre,), standing) < diameter / 2 - TOLERANCE]]

    def under_template(self, outline: Outline) -> list[int]:
        """The models that are fully or partly beneath a template, on any level."""
        standing = self.standing()
        return [int(model) for model in standing[self.gaps_to(outline, standing) < -TOLERANCE]]

    def in_terrain(self, models: Models, pieces: Models) -> Flags:
        """For each of some models and each of some pieces of terrain, whether any of the base is inside its outline."""
        return self.gaps(models, self.terrain_rows(pieces)) < -TOLERANCE

    def crosses(self, start: Point, end: Point, pieces: Models) -> bool:
        """Whether the line between two points meets one of some pieces of terrain, seen from above."""
        return bool((self.gaps_to((start, end), self.terrain_rows(pieces)) <= 0).any())

    def contains(self, point: Point) -> bool:
        """Whether a point is on the table."""
        return 0 <= point[0] <= self.table.width and 0 <= point[1] <= self.table.depth


@lru_cache(maxsize=32)
def _as_shapes(discs: tuple[Disc, ...], first: int) -> tuple[Floats, Floats]:
    rows = [(*centre, radius, radius, 0.0, SKIN, first + number, 1) for number, (centre, radius) in enumerate(discs)]
    return np.array(rows, np.float64), np.array([disc.centre for disc in discs], np.float64)


def _core(footprint: Footprint) -> Outline:
    return ((0.0, 0.0),) if footprint.shape is Shape.ROUND else footprint.corners(inset=SKIN)
