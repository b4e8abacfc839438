"""Access Points, and the ground beside them."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from wartable.engine.state import Unit
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.movement.limits import march
from wartable.rulesets.hh2.profiles import Stat
from wartable.rulesets.hh2.vehicles.terms import Carriage
from wartable.table import placement
from wartable.table.battlefield import Battlefield
from wartable.table.footprints import Shape
from wartable.table.kernels.layout import Floats
from wartable.table.marching import Steps
from wartable.table.measure import Outline, Point, Position, centre_of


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
    return placement.spots_by(tuple(door.outline for door in ways_in), reach)


def file_out(battle: HeresyBattle, unit: Unit, models: Sequence[int], spots: Floats, facing: float) -> Steps:
    """Places, in coherency, for as many of some models of a unit as fit on some spots."""
    return placement.file_out(march(battle, unit, 0.0), unit.id, models, [(0.0, spots)], facing)


def set_out(battle: HeresyBattle, unit: Unit, steps: Steps) -> Battlefield:
    """The battlefield as it would be with some of a unit's models set down."""
    field = battle.field.copy()
    for model, path in steps:
        field.place(model, path[-1], unit.id)
    return field
