"""Sets up a table from a seed.

Terrain goes down in pairs. Each piece has a twin of the same kind and size, but not the same shape, nearly opposite
it through the table's centre. Every deployment map is symmetrical about that point, so the table favours neither side.
"""

import math
from collections.abc import Iterator
from itertools import cycle, islice
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from wartable.table import pieces
from wartable.table.measure import Point, bearing, offset
from wartable.table.terrain import ALLEGIANCES, BUILDING_SIZES, Kind, Table, Terrain, check_size
from wartable.table.terrain_collections import PLAINS, WAR_ZONE, Collection, Design

_PLOTS = (4.0, 4.0), (6.0, 5.0), (9.0, 7.0)
"""The length and breadth of a Building of each size."""
LANE = 4.0
"""The least gap between impassable terrain and any other piece with solid parts, or the table's edge."""
_ELBOW_ROOM = 1.5
_CENTRE_KEPT_CLEAR = 3.0
_USUAL_AREA = 72 * 48
_FACE_THE_CENTRE = Kind.BARRICADE, Kind.FUEL_PIPES, Kind.TANK_TRAPS, Kind.TANGLEWIRE
_TWIN_STRAYS = 1.5
"""How far a twin may stand from the point exactly opposite."""
_SITES_COMPARED = 8
_SITES_TRIED = 200


class _Site(NamedTuple):
    """A piece, still drawn about the origin, with the circle on the table that is to hold it."""

    piece: Terrain
    radius: float
    at: Point


def generate_table(seed: int, width: float = 72, depth: float = 48, collection: Collection = PLAINS) -> Table:
    """A table with terrain in proportion to its area. One seed gives one table."""
    check_size(width, depth)
    random, table = Random(seed), Table(float(width), float(depth))
    pairs = max(1, int(width * depth / (_USUAL_AREA / collection.density) + random.random()))
    streets = random.uniform(-40, 40)
    sites: list[_Site] = []
    terrain: list[Terrain] = []
    for choices in islice(cycle(collection.pairs), max(pairs, len(collection.pairs))):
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
    twins = (twin for choices in PLAINS.pairs + WAR_ZONE.pairs for design in choices for twin in _twins(random, design))
    distinct = {(twin.name, twin.allegiance): twin for twin in twins}
    buildings = (
        Terrain(Kind.RUINS, pieces.box(*plot), f"{size.capitalize()} Building", building=size)
        for size, plot in zip(BUILDING_SIZES, _PLOTS, strict=True)
    )
    return [pieces.stood_at(piece, (0.0, 0.0), 0.0) for piece in (*distinct.values(), *buildings)]


def _twins(random: Random, design: Design) -> list[Terrain]:
    length, breadth = (inches * random.uniform(0.92, 1.1) for inches in (design.length, design.breadth))
    twins = [design.draw(random, length, breadth) for _ in range(2)]
    if twins[0].kind is Kind.STATUARY:
        return [replace(twin, allegiance=cause) for twin, cause in zip(twins, ALLEGIANCES, strict=True)]
    return twins


def _free_sites(random: Random, table: Table, design: Design, taken: list[_Site]) -> Iterator[tuple[_Site, _Site]]:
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
    """Defences face the centre, and all else lines the streets."""
    if site.piece.kind in _FACE_THE_CENTRE:
        return bearing(site.at, _centre(table)) + 90
    return streets + 90 * random.randrange(4)


def _gap(site: _Site, other: _Site) -> float:
    return math.dist(site.at, other.at) - site.radius - other.radius


def _gap_to_edge(table: Table, site: _Site) -> float:
    x, y = site.at
    return min(x, y, table.width - x, table.depth - y) - site.radius


def _centre(table: Table) -> Point:
    return table.width / 2, table.depth / 2
