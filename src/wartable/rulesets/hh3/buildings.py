"""The Buildings that stand on a table. They belong to no army, and each is a unit of one model."""

import math
from typing import NamedTuple

from wartable.rulesets.hh3.profiles import Datasheet, ModelProfile, Stat
from wartable.table.footprints import Footprint, Shape
from wartable.table.measure import Position, bearing, centre_of
from wartable.table.terrain import Table, Terrain

BUILDING = "Building"
NEUTRAL = "Neutral Building"
"""The rule of one that came with the table."""


class Size(NamedTuple):
    """A Building's profile, and how tall it is."""

    armour: int
    hull_points: int
    capacity: int
    height: float


SIZES = {"small": Size(8, 8, 6, 3.0), "medium": Size(11, 10, 12, 4.0), "large": Size(13, 12, 22, 6.0)}


def plots(table: Table) -> list[Terrain]:
    """The pieces of terrain on which Buildings stand. Each is what is left when its Building falls."""
    return [piece for piece in table.terrain if piece.building]


def datasheet_of(plot: Terrain) -> Datasheet:
    """The Building that covers a plot."""
    size, name = SIZES[plot.building], plot.name or f"{plot.building.capitalize()} {BUILDING}"
    first, second, third, _ = plot.outline
    walls = Footprint(Shape.HULL, math.dist(first, second), math.dist(second, third), size.height)
    facings = Stat.FRONT, Stat.SIDE, Stat.REAR
    printed = dict.fromkeys(Stat, 0) | dict.fromkeys(facings, size.armour) | {Stat.HP: size.hull_points}
    model = ModelProfile(name, BUILDING, (), printed, None, None, (), (NEUTRAL,), walls, capacity=size.capacity)
    return Datasheet(name, f"{BUILDING} of Armour {size.armour}, with room for {size.capacity}", 0, (model,))


def site_of(plot: Terrain) -> Position:
    """Where that Building stands."""
    return Position(*centre_of(plot.outline), 0.0, bearing(*plot.outline[:2])).rounded()
