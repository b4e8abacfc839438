"""A table and its terrain, as data. What a kind of terrain does to models is each ruleset's business."""

from collections.abc import Iterable, Mapping
from enum import StrEnum
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from wartable.errors import BadInputError
from wartable.table.measure import Outline

ALLEGIANCES = ("Loyalist", "Traitor")
BUILDING_SIZES = ("small", "medium", "large")
DENSITIES = ("light", "medium", "heavy")
DOOR_CONTROLS = ("locked", "attacker", "defender")
SHORTEST_EDGE = 12.0
LONGEST_EDGE = 240.0


class Kind(StrEnum):
    """What a piece of terrain is."""

    RUINS = "ruins"
    CRATER = "crater"
    WOODS = "woods"
    RUBBLE = "rubble"
    """Area terrain of no special kind."""
    ROUGH = "rough"
    """Ground that slows and gives no cover: a stream, a bog, wire."""
    BARRICADE = "barricade"
    DEBRIS = "debris"
    STATUARY = "statuary"
    IMPASSABLE = "impassable"
    HILL = "hill"
    """Raised ground. Each of its tiers is a solid with a floor on top."""
    BATTLESCAPE = "battlescape"
    """Blasted woods, strewn with wreckage and mines."""
    FUEL_PIPES = "fuel pipes"
    TANK_TRAPS = "tank traps"
    TANGLEWIRE = "tanglewire"
    ROAD = "road"
    """A street of a city."""
    WALL = "wall"
    """A bulkhead of a Zone Mortalis."""
    DOOR = "door"
    """It has a solid while it is Closed, and none while it is Open."""
    DOORWAY = "doorway"
    """What is left of a door that has been destroyed."""
    LADDER = "ladder"
    """A ladder, a stairway or a hatch."""
    MACHINERY = "machinery"
    """A Zone Mortalis Terrain Piece with no rules of its own: a platform, pipes, a railing."""
    PROMETHIUM_TANK = "promethium tank"
    GRAV_MINE = "grav-mine"
    """Its outline is the ground within its pull."""
    DROPSHIP_HULK = "dropship hulk"
    SUNKEN_BASTION = "sunken bastion"
    """A hatch that lies flush with the ground, and hinders no one."""

    @property
    def noun(self) -> str:
        """As it reads after 'in' or 'behind'."""
        if self in (Kind.ROUGH, Kind.IMPASSABLE):
            return f"{self} terrain"
        return f"a {self}" if self in _COUNTABLE else self.value


PLACED_BY_MISSIONS = Kind.GRAV_MINE, Kind.DROPSHIP_HULK, Kind.SUNKEN_BASTION
"""The kinds that players place during a mission, and that are no part of a table's layout."""
_COUNTABLE = (
    *PLACED_BY_MISSIONS,
    Kind.CRATER,
    Kind.BARRICADE,
    Kind.HILL,
    Kind.ROAD,
    Kind.WALL,
    Kind.DOOR,
    Kind.DOORWAY,
    Kind.LADDER,
    Kind.PROMETHIUM_TANK,
)


class Solid(Struct, frozen=True, omit_defaults=True):
    """A prism that blocks sight and in which no model can stand: a wall, a rock. The outline may be concave."""

    outline: Outline
    top: float
    bottom: float = 0.0


class Floor(Struct, frozen=True, omit_defaults=True):
    """A level surface above the table. Models stand on it and climb through it, and it blocks sight."""

    outline: Outline
    height: float
    ledge: float = 0.0
    """For a roof, how far outside it a model may climb its walls. None can stop out there."""


class Terrain(Struct, frozen=True, omit_defaults=True):
    """One piece of terrain. `outline` is its base or boundary; all its outlines are in the table's coordinates."""

    kind: Kind
    outline: Outline
    name: str = ""
    solids: tuple[Solid, ...] = ()
    floors: tuple[Floor, ...] = ()
    dangerous: bool = False
    allegiance: str = ""
    """The cause to which statuary is dedicated."""
    building: str = ""
    """The size of the Building that covers a ruin until it is destroyed, in a ruleset that has such things."""
    density: str = ""
    """How thick an area is, if not as usual for its kind, in a ruleset that grades them."""
    control: str = ""
    """For a door that is not Accessible to all as the battle begins, one of `DOOR_CONTROLS`."""
    rules: str = ""
    """What it does, in a sentence or two for players, if a mission has placed it."""


class Table(Struct, frozen=True, cache_hash=True):
    """A battlefield. Its origin is a corner, and x runs along `width`, the long edge."""

    width: float = 72.0
    depth: float = 48.0
    terrain: tuple[Terrain, ...] = ()
    name: str = ""
    """What its player calls a layout that is kept."""
    ceiling: bool = False
    """Whether nothing can be seen, measured or moved over its walls and Closed doors."""

    def pieces(self, *kinds: Kind) -> tuple[int, ...]:
        """The indices of its pieces of some kinds."""
        return _pieces(self, kinds)

    def changed(self, altered: Mapping[int, Terrain], added: Iterable[Terrain]) -> "Table":
        """The table with other pieces in the place of some of its own, and with more after those."""
        own = (altered.get(index, piece) for index, piece in enumerate(self.terrain))
        return replace(self, terrain=(*own, *added))


def check_size(width: float, depth: float) -> None:
    """Refuse a size that no table has."""
    if not all(SHORTEST_EDGE <= edge <= LONGEST_EDGE for edge in (width, depth)):
        raise BadInputError(
            f"a table cannot be {width:g} by {depth:g}. Give each edge in inches, from {SHORTEST_EDGE:g} to "
            f"{LONGEST_EDGE:g}."
        )


@lru_cache(maxsize=256)
def _pieces(table: Table, kinds: tuple[Kind, ...]) -> tuple[int, ...]:
    return tuple(index for index, piece in enumerate(table.terrain) if piece.kind in kinds)
