"""Access Points, and the ground beside them."""

import math
from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np

from wartable.engine.answers import Fault
from wartable.engine.battle import Battle
from wartable.engine.moving import label
from wartable.engine.state import Unit
from wartable.table import placement
from wartable.table.battlefield import Battlefield
from wartable.table.footprints import Footprint, Shape
from wartable.table.kernels.layout import Floats
from wartable.table.marching import March, Step, Steps
from wartable.table.measure import Outline, Point, Position, centre_of, path_length, within
from wartable.table.pathfinding import nearest_first, path_to

EMBARKING = "Embarking"
REACH = 2.0
"""How near an Access Point every model must be to get in."""
OUTER_REACH = REACH + 0.1
"""The same from a hull, allowing for any gap between it and the outline that its doors are on."""
_WELL_WITHIN = 0.02


class Door(NamedTuple):
    """An Access Point: one side of a hull, or all of its outline."""

    name: str
    outline: Outline
    level: float = 0.0
    """The height of the floor that it opens on."""

    @property
    def middle(self) -> Point:
        """Its centre."""
        return centre_of(self.outline)


def doors_in(footprint: Footprint, at: Position, facings: Collection[str]) -> list[Door]:
    """The Access Points in some facings of a hull. A base is one, all round."""
    outline = footprint.outline(at)
    if footprint.shape is not Shape.HULL:
        return [Door("its base", outline)]
    rear_right, front_right, front_left, rear_left = outline
    sides = (
        ("Front", Door("the front", (front_right, front_left))),
        ("Side", Door("the left side", (front_left, rear_left))),
        ("Side", Door("the right side", (rear_right, front_right))),
        ("Rear", Door("the rear", (rear_left, rear_right))),
    )
    return [door for facing, door in sides if facing in facings]


def gaps_to(field: Battlefield, ways_in: Sequence[Door], models: Sequence[int]) -> Floats:
    """How far each of some models is from the nearest of some doors."""
    gaps: Floats = np.min([field.gaps_to(door.outline, models) for door in ways_in], axis=0)
    return np.maximum(gaps, 0.0)


def spots_by(ways_in: Sequence[Door], reach: float) -> Floats:
    """Points within some inches of the edge of any of some doors, nearest first, and then most central."""
    return placement.spots_by(tuple(door.outline for door in ways_in), reach)


def spots_outside(door: Door, centre: Point, reach: float) -> Floats:
    """The same for one door, on the side of it that is away from the middle of its Transport."""
    spots, (x, y) = spots_by([door], reach), door.middle
    return spots[(spots - door.middle) @ (x - centre[0], y - centre[1]) > 0] if len(door.outline) == 2 else spots


def nearest_the_enemy(battle: Battle, player: int, ways_out: Sequence[Door]) -> list[Door]:
    """Some doors, in the order of their distance from a player's enemies."""
    enemies = [battle.field.position(enemy.models[0]).point for enemy in battle.enemies_of(player)]
    return sorted(ways_out, key=lambda door: min((math.dist(door.middle, enemy) for enemy in enemies), default=0.0))


def set_out(battle: Battle, unit: Unit, steps: Steps) -> Battlefield:
    """The battlefield as it would be with some of a unit's models set down."""
    field = battle.field.copy()
    for model, path in steps:
        field.place(model, path[-1], unit.id)
    return field


def could_reach(move: March, ways_in: Sequence[Door]) -> bool:
    """Whether every model is near enough to get in, as the crow flies."""
    gaps = gaps_to(move.field, ways_in, move.models)
    return all(within(gap, move.allowances[each] + REACH) for each, gap in zip(move.models, gaps, strict=True))


def left_outside(battle: Battle, field: Battlefield, ways_in: Sequence[Door], models: Sequence[int]) -> list[Fault]:
    """A fault for each of some models that stands too far from some doors to get in."""
    return [
        Fault(EMBARKING, f'{label(battle, model)} would be {gap:.2f}" from an Access Point, not within {REACH:g}"')
        for model, gap in zip(models, gaps_to(field, ways_in, models), strict=True)
        if not within(gap, REACH)
    ]


def crowd_round(move: March, ways_in: Sequence[Door], *, hindmost_first: bool) -> Steps:
    """Each model goes as far in as it can, which leaves the nearer places to those behind it."""
    field, rehearsal, steps = move.field, move.rehearse(), list[Step]()
    gaps = gaps_to(field, ways_in, move.models)
    for _, model in sorted(zip(gaps, move.models, strict=True), reverse=hindmost_first):
        footprint = field.bodies[model].footprint
        places = spots_by(ways_in, REACH + min(footprint.width, footprint.length) / 2 - _WELL_WITHIN)
        if not hindmost_first:
            places = nearest_first(places, field.position(model).point)[::-1].copy()
        path = path_to(rehearsal, model, places, move.allowances[model])
        if path and path_length(path):
            steps.append(Step(model, path))
            rehearsal.set_down(model, path[-1])
    return tuple(steps)


def dearest_first(battle: Battle, unit: Unit) -> list[int]:
    """A unit's models, in the order in which they are found a place."""
    cards = battle.model_cards
    return sorted(unit.models, key=lambda model: (-cards[model].wounds, not cards[model].leader))
