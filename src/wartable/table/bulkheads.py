"""The walls and doors of a Zone Mortalis."""

import math

from msgspec.structs import replace

from wartable.table import walls
from wartable.table.measure import Outline, Point, within
from wartable.table.terrain import Kind, Solid, Terrain

HEIGHT = 6.0
"""More than that of any model that may enter a Zone Mortalis."""
WALL_THICKNESS = 2.0
DOOR_THICKNESS = 0.4
WIDEST_STANDARD_DOOR = 2.0


def wall(start: Point, end: Point, thickness: float = WALL_THICKNESS) -> Terrain:
    """A straight wall whose middle runs between two points."""
    outline = _footing(start, end, thickness)
    return Terrain(Kind.WALL, outline, "Wall", (Solid(outline, HEIGHT),))


def door(start: Point, end: Point, control: str = "") -> Terrain:
    """A Closed door that fills the gap between two points."""
    name = "Door" if within(math.dist(start, end), WIDEST_STANDARD_DOOR) else "Wide door"
    return closed(Terrain(Kind.DOOR, _footing(start, end, DOOR_THICKNESS), name, control=control))


def opened(door: Terrain) -> Terrain:
    """A door in the Open state."""
    return replace(door, solids=())


def closed(door: Terrain) -> Terrain:
    """A door in the Closed state."""
    return replace(door, solids=(Solid(door.outline, HEIGHT),))


def destroyed(door: Terrain) -> Terrain:
    """The gap that a door leaves."""
    return Terrain(Kind.DOORWAY, door.outline, "Destroyed door")


def is_open(door: Terrain) -> bool:
    """Whether a door is in the Open state."""
    return not door.solids


def doorway_width(door: Terrain) -> float:
    """The width of the gap that a door fills."""
    first, second, third, *_ = door.outline
    return max(math.dist(first, second), math.dist(second, third))


def is_wide(door: Terrain) -> bool:
    """Whether a door is a wide one, and not a standard one."""
    return not within(doorway_width(door), WIDEST_STANDARD_DOOR)


def _footing(start: Point, end: Point, thickness: float) -> Outline:
    return tuple((round(x, 3), round(y, 3)) for x, y in walls.footing((start, end), thickness))
