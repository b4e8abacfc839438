"""Sets up a city from a seed: a grid of streets, a ruin on most blocks, and wreckage between them.

Each block and each piece of wreckage has a twin opposite it through the centre, so that no quarter is favoured.
"""

from collections.abc import Iterator
from itertools import accumulate, product
from random import Random

from msgspec.structs import replace

from wartable.table import pieces, walls
from wartable.table.measure import Point, rectangle
from wartable.table.terrain import Floor, Kind, Table, Terrain, check_size

STREET = 6.0
_BLOCK = 12.0
"""The length of a block, roughly."""
_PAVEMENT = 0.5
_NAMES = (
    *("Basilica", "Manufactorum", "Sanctum", "Administratum", "Hab-block", "Shrine", "Precinct", "Librarium"),
    *("Foundry", "Scholam", "Guildhall", "Granary", "Barracks", "Exchange", "Tenement", "Depot"),
)
_WRECKAGE = (pieces.barricade, 3.4, 0.8), (pieces.crater, 4.5, 4.0), (pieces.tank_traps, 3.0, 1.4)
_Span = tuple[float, float]


def generate_city(seed: int, width: float = 72, depth: float = 48) -> Table:
    """A city that fills a table. One seed gives one city."""
    check_size(width, depth)
    random, table = Random(seed), Table(float(width), float(depth))
    columns, rows = _blocks(random, table.width), _blocks(random, table.depth)
    avenues, streets = _between(columns), _between(rows)
    roads = [rectangle(0.0, south, table.width, north) for south, north in streets]
    roads += [rectangle(west, south, east, north) for (west, east), (south, north) in product(avenues, rows)]
    terrain = [Terrain(Kind.ROAD, outline, "Street") for outline in roads]
    terrain += _buildings(random, list(product(columns, rows)))
    for spot, degrees in _kerbs(random, columns, rows):
        draw, length, breadth = random.choice(_WRECKAGE)
        for at, turned in ((spot, degrees), ((table.width - spot[0], table.depth - spot[1]), degrees + 180)):
            terrain.append(pieces.stood_at(draw(random, length, breadth), at, turned + random.uniform(-12, 12)))
    return replace(table, terrain=tuple(terrain))


def _blocks(random: Random, inches: float) -> list[_Span]:
    """Where each block along an edge begins and ends. They are the same from either end."""
    count = max(1, round((inches + STREET) / (_BLOCK + STREET)))
    half = [random.uniform(0.85, 1.15) for _ in range((count + 1) // 2)]
    shares = half + half[: count // 2][::-1]
    lengths = [share / sum(shares) * (inches - STREET * (count - 1)) for share in shares]
    starts = accumulate((length + STREET for length in lengths), initial=0.0)
    return [(round(start, 2), round(start + length, 2)) for start, length in zip(starts, lengths, strict=False)]


def _between(blocks: list[_Span]) -> list[_Span]:
    return [(blocks[at][1], blocks[at + 1][0]) for at in range(len(blocks) - 1)]


def _buildings(random: Random, plots: list[tuple[_Span, _Span]]) -> Iterator[Terrain]:
    names = random.sample(_NAMES, len(_NAMES))
    designs = random.sample([_tower, pieces.tall_ruin, pieces.shell] * 2, 6)
    turns = [random.randrange(4) for _ in plots]
    for number, ((west, east), (south, north)) in enumerate(plots):
        pair = min(number, len(plots) - 1 - number)
        size = [east - west - 2 * _PAVEMENT, north - south - 2 * _PAVEMENT][:: -1 if turns[pair] % 2 else 1]
        lap, name = divmod(number, len(names))
        ruin = replace(designs[pair % len(designs)](random, *size), name=names[name] + f" {lap + 1}" * bool(lap))
        yield pieces.stood_at(ruin, ((west + east) / 2, (south + north) / 2), 90 * turns[pair] + 180 * (pair != number))


def _tower(random: Random, length: float, breadth: float) -> Terrain:
    """A ruined hall, with a corner of its second floor."""
    hall, height = pieces.tall_ruin(random, length, breadth), 2 * pieces.STOREY
    x, y = length / 2 - pieces.WALL_INSET, breadth / 2 - pieces.WALL_INSET
    corner = (-x, -0.1 * y), (-x, -y), (0.1 * x, -y)
    parapet = (replace(each, bottom=height) for each in walls.sections(corner, height + pieces.PARAPET))
    top = Floor((*corner, (0.1 * x, -0.4 * y), (-0.3 * x, -0.1 * y)), height)
    return replace(hall, solids=(*hall.solids, *parapet), floors=(*hall.floors, top))


def _kerbs(random: Random, columns: list[_Span], rows: list[_Span]) -> Iterator[tuple[Point, float]]:
    """A spot in most of the stretches of street in one half of the city, with the way that the street runs."""
    along = [(x, y, 0.0) for x, y in product(columns, _between(rows))]
    across = [(x, y, 90.0) for x, y in product(_between(columns), rows)]
    for (west, east), (south, north), degrees in (*along[: len(along) // 2], *across[: len(across) // 2]):
        if random.random() < 0.75:
            shift = random.uniform(-2, 2)
            x, y = (west + east) / 2 + shift * (not degrees), (south + north) / 2 + shift * bool(degrees)
            yield (x, y), degrees + random.choice((0, 180))
