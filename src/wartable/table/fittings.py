"""The loose terrain of a Zone Mortalis. Each piece is drawn about the origin, with its length along x."""

from random import Random

from msgspec.structs import replace

from wartable.table import bulkheads, pieces, walls
from wartable.table.measure import Outline
from wartable.table.terrain import Floor, Kind, Solid, Terrain

MACHINERY_HEIGHT = 1.5
TANK_HEIGHT = 3.0
DEBRIS_SIZE = 4.0
LADDER_SIZE = 1.0, 0.5
_HAZARDOUS_SHARE = 0.4


def silo() -> Terrain:
    """A round store, which could hold promethium."""
    return _block(Kind.MACHINERY, pieces.oval(2.0, 2.0, 8), "Storage silo", TANK_HEIGHT)


def promethium_tank() -> Terrain:
    """A silo that does."""
    return _block(Kind.PROMETHIUM_TANK, silo().outline, "Promethium tank", TANK_HEIGHT)


def container() -> Terrain:
    """A shipping container."""
    return _block(Kind.MACHINERY, pieces.box(4.0, 2.0), "Container", 2.0)


def generator() -> Terrain:
    """A machine that hides a man to the shoulders."""
    return _block(Kind.MACHINERY, pieces.box(2.0, 2.0), "Generator", 1.0)


def barricade() -> Terrain:
    """A line of deck plates, stood on edge."""
    return _block(Kind.BARRICADE, pieces.box(4.0, walls.THICKNESS), "Barricade", pieces.BARRICADE_HEIGHT)


def debris(random: Random) -> Terrain:
    """An area of fallen beams, which may be Hazardous."""
    hazardous = random.random() < _HAZARDOUS_SHARE
    outline = pieces.rubble(random, DEBRIS_SIZE, DEBRIS_SIZE).outline
    return Terrain(Kind.DEBRIS, outline, "Debris", dangerous=hazardous)


def ladder() -> Terrain:
    """The foot of a ladder, which stands against what it climbs."""
    return Terrain(Kind.LADDER, pieces.box(*LADDER_SIZE), "Ladder")


def platform() -> Terrain:
    """A gantry that models can walk beneath."""
    outline = pieces.box(6.0, 4.0)
    return Terrain(Kind.MACHINERY, outline, "Platform", floors=(Floor(outline, pieces.STOREY),))


def specimens() -> list[Terrain]:
    """One of each piece that a player can add to a board."""
    lengths = {"Column": 2.0, "Wall": 6.0, "Long wall": 12.0}
    sections = [replace(bulkheads.wall((-each / 2, 0), (each / 2, 0)), name=name) for name, each in lengths.items()]
    doors = [bulkheads.door((-half, 0), (half, 0)) for half in (1.0, 2.0)]
    heap = replace(debris(Random(1)), dangerous=False)
    loose = barricade(), heap, container(), generator(), silo(), promethium_tank(), platform(), ladder()
    return [*sections, *doors, *(pieces.stood_at(piece, (0.0, 0.0), 0.0) for piece in loose)]


def _block(kind: Kind, outline: Outline, name: str, height: float) -> Terrain:
    return Terrain(kind, outline, name, (Solid(outline, height),))
