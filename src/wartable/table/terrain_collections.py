"""The collections of terrain that tables are generated from. Each ruleset chooses one."""

from collections.abc import Callable
from random import Random
from typing import NamedTuple

from wartable.table import pieces
from wartable.table.terrain import Terrain


class Design(NamedTuple):
    """A piece at its usual size. `reach` is how much of the way from the centre to the edges it may stand."""

    draw: Callable[[Random, float, float], Terrain]
    length: float
    breadth: float
    reach: float = 1.0


class Collection(NamedTuple):
    """The terrain from which tables of one sort are laid out."""

    pairs: tuple[tuple[Design, ...], ...]
    """The choices for each pair in turn. Those that block sight in the midfield go down first."""
    density: float
    """The pairs on a table of 72" by 48", on average."""


_HALL = Design(pieces.tall_ruin, 9.5, 7.0, reach=0.45)
_CORNER = Design(pieces.low_ruin, 7.0, 6.0)
_WOODS = Design(pieces.woods, 12.0, 9.0)
_THICKET = Design(pieces.thicket, 6.5, 6.0, reach=0.5)
_RUBBLE = Design(pieces.rubble, 11.0, 8.5)
_CRATER = Design(pieces.crater, 6.2, 5.8)
_MINEFIELD = Design(pieces.minefield, 7.0, 4.5, reach=0.8)
_ROCK = Design(pieces.rock, 5.0, 4.2, reach=0.55)
_BLOCKHOUSE = Design(pieces.blockhouse, 4.2, 3.6, reach=0.55)
_BARRICADE = Design(pieces.barricade, 6.5, 0.9, reach=0.65)
_DEBRIS = Design(pieces.debris, 4.0, 3.0, reach=0.85)
_STATUE = Design(pieces.statue, 2.2, 2.2, reach=0.7)
_SHELL = Design(pieces.shell, 8.5, 7.0, reach=0.45)
_HILL = Design(pieces.hill, 12.0, 9.0, reach=0.85)
_BATTLESCAPE = Design(pieces.battlescape, 10.0, 7.0)
_PIPES = Design(pieces.fuel_pipes, 7.5, 1.2, reach=0.8)
_TANK_TRAPS = Design(pieces.tank_traps, 6.5, 2.0, reach=0.7)
_TANGLEWIRE = Design(pieces.tanglewire, 6.5, 1.5, reach=0.7)

_PLAINS = (
    (_HALL,),
    (_ROCK, _BLOCKHOUSE),
    (_CORNER, _CORNER, _HALL._replace(reach=1.0)),
    (_WOODS, _WOODS, _RUBBLE),
    (_BARRICADE,),
    (_CRATER, _CRATER, _RUBBLE),
    (_DEBRIS, _DEBRIS, _STATUE, _MINEFIELD),
    (_CORNER, _WOODS, _CRATER, _ROCK._replace(reach=1.0)),
)
_WAR_ZONE = (
    (_SHELL,),
    (_HILL,),
    (_HALL._replace(reach=0.9),),
    (_SHELL._replace(reach=1.0), _CORNER),
    (_WOODS._replace(length=10.0, breadth=7.5), _BATTLESCAPE),
    (_BARRICADE._replace(reach=0.8), _PIPES),
    (_CRATER,),
    (_TANK_TRAPS, _TANGLEWIRE),
    (_STATUE,),
)
_OUTSKIRTS = (
    (_HALL._replace(length=6.5, breadth=6.0),),
    (_ROCK._replace(length=4.0, breadth=3.6, reach=0.5), _BLOCKHOUSE._replace(length=4.0, reach=0.5)),
    (_CORNER._replace(length=6.0, reach=0.5), _CORNER._replace(length=6.0, reach=0.5), _CRATER, _THICKET),
    (_WOODS._replace(length=10.0, breadth=10.0, reach=0.5), _RUBBLE._replace(length=10.0, breadth=10.0)),
    (_BARRICADE._replace(length=4.0, reach=0.55),),
    (_DEBRIS._replace(reach=0.55),),
)
_LANE_RUIN, _COPSE = _CORNER._replace(length=6.0, breadth=5.0), _THICKET._replace(reach=1.0)
_CLOSE_GROUND = (
    (_HALL._replace(length=7.0, breadth=6.0),),
    (_SHELL._replace(length=7.0, breadth=6.0, reach=0.6),),
    (_BLOCKHOUSE,),
    *[(_LANE_RUIN,), (_COPSE, _LANE_RUIN), (_DEBRIS._replace(reach=1.0),)] * 3,
)

PLAINS = Collection(_PLAINS, 7.5)
"""Ruins, rocks and broken ground, with room for tanks to drive between them."""
WAR_ZONE = Collection(_WAR_ZONE, 8.5)
"""Ruins that block sight, hills, and the works of a long siege."""
OUTSKIRTS = Collection(_OUTSKIRTS, 6)
"""Two large areas, four smaller and six features. Nothing solid is near a short edge, where Titans must stand."""
OPEN_COUNTRY = Collection(((_CRATER,), (_CORNER,), (_BARRICADE._replace(reach=0.9),)), 3)
"""Long fields of fire, with a little low cover."""
CLOSE_GROUND = Collection(_CLOSE_GROUND, 12)
"""Small ruins and thickets, as near each other as they will stand."""
NO_MANS_LAND = Collection(((_SHELL,), (_CRATER,), (_HALL._replace(reach=0.9),), (_CRATER,), (_CORNER,)), 8.5)
"""Nothing but ruins and craters."""
