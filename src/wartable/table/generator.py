"""Sets up a table from a seed.

Terrain goes down in pairs. Each piece has a twin of the same kind and size, but not the same shape, nearly opposite
it through the table's centre. Every deployment map is symmetrical about that point, so the table favours neither side.
"""

import math
from collections.abc import Callable, Iterator
from itertools import cycle, islice
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from wartable.table import pieces
from wartable.table.measure import Point, bearing, offset
from wartable.table.terrain import ALLEGIANCES, Kind, Table, Terrain, check_size

LANE = 4.0
"""The least gap between impassable terrain and any other piece with solid parts, or the table's edge."""
_ELBOW_ROOM = 1.5
_CENTRE_KEPT_CLEAR = 3.0
_SQUARE_INCHES_A_PAIR = 72 * 48 / 7.5
_TWIN_STRAYS = 1.5
"""How far a twin may stand from the point exactly opposite."""
_SITES_COMPARED = 8
_SITES_TRIED = 200


class _Design(NamedTuple):
    """A piece at its usual size. `reach` is how much of the way from the centre to the edges it may stand."""

    draw: Callable[[Random, float, float], Terrain]
    length: float
    breadth: float
    reach: float = 1.0


_HALL = _Design(pieces.tall_ruin, 9.5, 7.0, reach=0.45)
_CORNER = _Design(pieces.low_ruin, 7.0, 6.0)
_WOODS = _Design(pieces.woods, 12.0, 9.0)
_RUBBLE = _Design(pieces.rubble, 11.0, 8.5)
_CRATER = _Design(pieces.crater, 6.2, 5.8)
_MINEFIELD = _Design(pieces.minefield, 7.0, 4.5, reach=0.8)
_ROCK = _Design(pieces.rock, 5.0, 4.2, reach=0.55)
_BLOCKHOUSE = _Design(pieces.blockhouse, 4.2, 3.6, reach=0.55)
_BARRICADE = _Design(pieces.barricade, 6.5, 0.9, reach=0.65)
_DEBRIS = _Design(pieces.debris, 4.0, 3.0, reach=0.85)
_STATUE = _Design(pieces.statue, 2.2, 2.2, reach=0.7)

_COLLECTION = (
    (_HALL,),
    (_ROCK, _BLOCKHOUSE),
    (_CORNER, _CORNER, _HALL._replace(reach=1.0)),
    (_WOODS, _WOODS, _RUBBLE),
    (_BARRICADE,),
    (_CRATER, _CRATER, _RUBBLE),
    (_DEBRIS, _DEBRIS, _STATUE, _MINEFIELD),
    (_CORNER, _WOODS, _CRATER, _ROCK._replace(reach=1.0)),
)
"""The choices for each pair in turn. Those that block sight in the midfield go down first."""


class _Site(NamedTuple):
    """A piece, still drawn about the origin, with the circle on the table that is to hold it."""

    piece: Terrain
    radius: float
    at: Point


def generate_table(seed: int, width: float = 72, depth: float = 48) -> Table:
    """A table with terrain in proportion to its area: 12 to 16 pieces on 72" by 48". One seed gives one table."""
    check_size(width, depth)
    random, table = Random(seed), Table(float(width), float(depth))
    pairs = max(1, int(width * depth / _SQUARE_INCHES_A_PAIR + random.random()))
    streets = random.uniform(-40, 40)
    sites: list[_Site] = []
    terrain: list[Terrain] = []
    for choices in islice(cycle(_COLLECTION), max(pairs, len(_COLLECTION))):
        if len(sites) == 2 * pairs:
            break
        design = random.choice(choices)
        candidates = islice(_free_sites(random, table, design, sites), _SITES_COMPARED)
        if pair := max(candidates, key=lambda pair: _room(table, pair, sites), default=None):
            sites += pair
            degrees = _facing(random, table, pair[0], streets)
            for site, turned in zip(pair, (degrees, degrees + 180), strict=True):
                terrain.append(pieces.stood_at(site.piece, site.at, turned + random.uniform(-6, 6)))
    return replace(table, terrain=tuple(terrain))


def specimens(seed: int) -> list[Terrain]:
    """One of each piece that a table can be given, about the origin."""
    random = Random(seed)
    twins = (twin for choices in _COLLECTION for design in choices for twin in _twins(random, design))
    distinct = {(twin.name, twin.allegiance): twin for twin in twins}
    return [pieces.stood_at(piece, (0.0, 0.0), 0.0) for piece in distinct.values()]


def _twins(random: Random, design: _Design) -> list[Terrain]:
    length, breadth = (inches * random.uniform(0.92, 1.1) for inches in (design.length, design.breadth))
    twins = [design.draw(random, length, breadth) for _ in range(2)]
    if twins[0].kind is Kind.STATUARY:
        return [replace(twin, allegiance=cause) for twin, cause in zip(twins, ALLEGIANCES, strict=True)]
    return twins


def _free_sites(random: Random, table: Table, design: _Design, taken: list[_Site]) -> Iterator[tuple[_Site, _Site]]:
    """Random places where there is room for a pair. A pair for which there are none is left in the box."""
    piece, twin = _twins(random, design)
    radius = max(math.hypot(*corner) for corner in piece.outline + twin.outline)
    x, y = table.width / 2, table.depth / 2
    for _ in range(_SITES_TRIED):
        dx, dy = (half * design.reach * random.uniform(-1, 1) for half in (x, y))
        opposite = offset((x - dx, y - dy), random.uniform(0, 360), random.uniform(0, _TWIN_STRAYS))
        one, other = _Site(piece, radius, (x + dx, y + dy)), _Site(twin, radius, opposite)
        if _fits(table, one, taken) and _fits(table, other, [one, *taken]):
            yield one, other


def _fits(table: Table, site: _Site, taken: list[_Site]) -> bool:
    return (
        _gap_to_edge(table, site) >= (LANE if site.piece.kind is Kind.IMPASSABLE else _ELBOW_ROOM)
        and math.dist(site.at, _centre(table)) - site.radius >= (_CENTRE_KEPT_CLEAR if site.piece.solids else 0.0)
        and all(_gap(site, other) >= _least_gap(site.piece, other.piece) for other in taken)
    )


def _least_gap(piece: Terrain, other: Terrain) -> float:
    return LANE if piece.solids and other.solids and Kind.IMPASSABLE in (piece.kind, other.kind) else _ELBOW_ROOM


def _room(table: Table, pair: tuple[_Site, _Site], taken: list[_Site]) -> float:
    """How empty the part of the table is that a pair would fill. With nothing yet in place, any part will do."""
    site, twin = pair
    if not taken:
        return 0.0
    return min(2 * _gap_to_edge(table, site), *(_gap(site, other) for other in (twin, *taken)))


def _facing(random: Random, table: Table, site: _Site, streets: float) -> float:
    """Barricades face the centre, and all else lines the streets."""
    if site.piece.kind is Kind.BARRICADE:
        return bearing(site.at, _centre(table)) + 90
    return streets + 90 * random.randrange(4)


def _gap(site: _Site, other: _Site) -> float:
    return math.dist(site.at, other.at) - site.radius - other.radius


def _gap_to_edge(table: Table, site: _Site) -> float:
    x, y = site.at
    return min(x, y, table.width - x, table.depth - y) - site.radius


def _centre(table: Table) -> Point:
    return table.width / 2, table.depth / 2
