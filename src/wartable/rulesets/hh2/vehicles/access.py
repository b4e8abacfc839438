"""Access Points, and the ground beside them."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from wartable.engine.state import Unit
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.movement.limits import march
from wartable.rulesets.hh2.profiles import Stat
from wartable.rulesets.hh2.vehicles.terms import Carriage
from wartable.table import kernels
from wartable.table.battlefield import Battlefield, rows_of
from wartable.table.footprints import Shape
from wartable.table.kernels.layout import Floats
from wartable.table.marching import Step, Steps
from wartable.table.measure import Outline, Point, Position, centre_of, rectangle

_PITCH = 0.2
"""Inches between the spots that are tried."""


class Door(NamedTuple):
    """An Access Point: one side of a hull, or all of its outline."""

    name: str
    outline: Outline

    @property
    def middle(self) -> Point:
        """Its centre."""
        return centre_of(self.outline)


def doors(battle: HeresyBattle, transport: int, at: Position) -> list[Door]:
    """The Access Points of a Transport that stands somewhere. A base is one, all round."""
    profile = battle.profiles[transport]
    outline = profile.footprint.outline(at)
    if profile.footprint.shape is not Shape.HULL or battle.allows(transport, Carriage.OPEN_ALL_ROUND):
        return [Door("its base", outline)]
    rear_right, front_right, front_left, rear_left = outline
    sides = (
        (Stat.FRONT, Door("the front", (front_right, front_left))),
        (Stat.SIDE, Door("the left side", (front_left, rear_left))),
        (Stat.SIDE, Door("the right side", (rear_right, front_right))),
        (Stat.REAR, Door("the rear", (rear_left, rear_right))),
    )
    return [door for facing, door in sides if facing in profile.access]


def gaps_to(field: Battlefield, ways_in: Sequence[Door], models: Sequence[int]) -> Floats:
    """How far each of some models is from the nearest of some doors."""
    gaps: Floats = np.min([field.gaps_to(door.outline, models) for door in ways_in], axis=0)
    return np.maximum(gaps, 0.0)


def spots_by(ways_in: Sequence[Door], reach: float) -> Floats:
    """Points within some inches of the edge of any of some doors, nearest first, and then most central."""
    return _spots_by(tuple(door.outline for door in ways_in), reach)


@lru_cache(maxsize=32)
def _spots_by(outlines: tuple[Outline, ...], reach: float) -> Floats:
    corners = np.array([corner for outline in outlines for corner in outline])
    (left, bottom), (right, top) = corners.min(axis=0) - reach, corners.max(axis=0) + reach
    spots = np.mgrid[left:right:_PITCH, bottom:top:_PITCH].reshape(2, -1).T.round(3).copy()
    inches = np.min([kernels.to_edges(np.array(outline), spots) for outline in outlines], axis=0)
    spots, inches = spots[inches <= reach], inches[inches <= reach]
    from_the_middle = kernels.squared_distances(spots, *corners.mean(axis=0).tolist())
    ordered: Floats = spots.take(np.lexsort((from_the_middle, inches.round(1))), axis=0)
    return ordered


def file_out(battle: HeresyBattle, unit: Unit, models: Sequence[int], spots: Floats, facing: float) -> Steps:
    """Places, in coherency, for as many of some models of a unit as fit on some spots."""
    move, table = march(battle, unit, 0.0), battle.setup.table
    rehearsal, steps = move.rehearse(), list[Step]()
    field, size = rehearsal.field, (float(table.width), float(table.depth))
    whole_table, coherency = np.array(rectangle(0.0, 0.0, *size)), move.coherency.horizontal
    for model in models:
        rehearsal.set_down(model, Position(0.0, 0.0, 0.0, facing).rounded(), unit.id)
        placed = rows_of([step.model for step in steps])
        found = kernels.first_free(
            field.shapes, field.points, model, rehearsal.stopping, spots, whole_table, size, placed, coherency
        )
        if found < 0:
            break
        position = Position(float(spots[found, 0]), float(spots[found, 1]), 0.0, facing).rounded()
        rehearsal.set_down(model, position)
        steps.append(Step(model, (position,)))
    return tuple(steps)


def set_out(battle: HeresyBattle, unit: Unit, steps: Steps) -> Battlefield:
    """The battlefield as it would be with some of a unit's models set down."""
    field = battle.field.copy()
    for model, path in steps:
        field.place(model, path[-1], unit.id)
    return field
