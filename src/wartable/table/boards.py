"""Sets up a Zone Mortalis board from a seed: walls, then doors, debris and barricades, as the players would.

The board is the same when it is turned half round, so whichever edge one player chooses, the other's is its match.
"""

import math
from collections.abc import Callable, Iterator
from random import Random

import numpy as np

from wartable.errors import BadInputError
from wartable.table import bulkheads, fittings
from wartable.table.deck_plans import Gap, blocks_of_four, draw_plan, gaps_in, is_passable
from wartable.table.measure import Point, centre_of
from wartable.table.pieces import stood_at
from wartable.table.terrain import Table, Terrain, check_size
from wartable.table.tiles import SECTOR, Squares, in_inches

USUAL_EDGE = 48.0
SMALLEST_EDGE = 24.0
LARGEST_AREA = 72 * 72
_SECTORS_A_PAIR_OF_DOORS = 5
"""Of each width."""
_SECTORS_A_PAIR_OF_BARRICADES = 4
_DOORS_APART = 6.0
_FITTINGS_APART = 6.0
_CLEAR_SQUARES = 2
"""Along each edge, and on each side of the centre."""


def generate_board(seed: int, width: float = USUAL_EDGE, depth: float = USUAL_EDGE, *, ceiling: bool = True) -> Table:
    """A board of corridors and chambers. One seed gives one board."""
    check_size(width, depth)
    if width % SECTOR or depth % SECTOR or min(width, depth) < SMALLEST_EDGE or width * depth > LARGEST_AREA:
        raise BadInputError(
            f'a Zone Mortalis cannot be generated at {width:g} by {depth:g}. It is made of 4 to 36 whole 12" tiles, '
            "at least two each way: try 48 by 48, 24 by 24 or 72 by 48."
        )
    random, size = Random(seed), (float(width), float(depth))
    plan = draw_plan(random, int(width // SECTOR), int(depth // SECTOR))
    walls = [wall for (x, y), tile in plan.tiles.items() for wall in tile.walls((x * SECTOR, y * SECTOR))]
    doors = _doors(random, gaps_in(plan.walls), size)
    loose = [*map(_door_in, doors), *_Fitter(random, plan.walls, doors, size).fit_out(len(plan.tiles))]
    twinned = (each for piece in loose for each in (piece, stood_at(piece, size, 180)))
    return Table(*size, (*walls, *twinned), ceiling=ceiling)


def _doors(random: Random, gaps: list[Gap], size: Point) -> list[Gap]:
    """Where to put one door of each pair: as many standard as wide, and none beside another."""
    by_width: dict[int, list[Gap]] = {1: [], 2: []}
    wanted = math.ceil(size[0] * size[1] / SECTOR**2 / _SECTORS_A_PAIR_OF_DOORS - 0.25)
    taken: list[Point] = []
    gaps = sorted(random.sample(gaps, len(gaps)), key=lambda gap: -gap.jambs)
    for _ in range(wanted):
        for width, doors in by_width.items():
            for gap in (gap for gap in gaps if gap.width == width):
                at = centre_of(_door_in(gap).outline)
                twin = _opposite(at, size)
                if all(math.dist(at, other) >= _DOORS_APART for other in (twin, *taken)):
                    doors.append(gap)
                    taken += at, twin
                    break
    return [door for both in zip(*by_width.values(), strict=False) for door in both]


def _door_in(gap: Gap) -> Terrain:
    x, y, width = gap.x, gap.y, gap.width
    start, end = ((x, y + 0.5), (x + width, y + 0.5)) if gap.along_x else ((x + 0.5, y), (x + 0.5, y + width))
    return bulkheads.door(in_inches(start), in_inches(end))


def _opposite(at: Point, size: Point) -> Point:
    return size[0] - at[0], size[1] - at[1]


class _Fitter:
    """Finds places for loose terrain that block no route, doorway or edge, and leave the centre clear."""

    def __init__(self, random: Random, walls: Squares, doors: list[Gap], size: Point) -> None:
        self._random, self._size, self._walls = random, size, walls
        self._blocked = walls.copy()
        self._taken: list[Point] = []
        self._spare = np.zeros_like(walls)
        inner = slice(_CLEAR_SQUARES, -_CLEAR_SQUARES)
        self._spare[inner, inner] = ~walls[inner, inner]
        x, y = (extent // 2 for extent in walls.shape)
        self._spare[x - _CLEAR_SQUARES : x + _CLEAR_SQUARES, y - _CLEAR_SQUARES : y + _CLEAR_SQUARES] = False
        for gap in doors:
            lines, (along, across) = (self._spare, gap[:2]) if gap.along_x else (self._spare.T, gap[1::-1])
            lines[along : along + gap.width, across - 1 : across + 2] = False
        self._spare &= self._spare[::-1, ::-1].copy()

    def fit_out(self, sectors: int) -> Iterator[Terrain]:
        """One piece of each pair."""
        yield from self._debris()
        for draw in (fittings.silo, fittings.container, fittings.generator)[: max(1, sectors // 5)]:
            yield from self._stand(draw, against_a_wall=True)
        for _ in range(sectors // _SECTORS_A_PAIR_OF_BARRICADES):
            yield from self._stand(fittings.barricade, against_a_wall=False)

    def _debris(self) -> Iterator[Terrain]:
        for x, y in self._shuffled(blocks_of_four(self._spare)):
            if self._take(x, y, (2, 2), blocks=False):
                yield stood_at(fittings.debris(self._random), in_inches((x + 1, y + 1)), 0)
                return

    def _stand(self, draw: Callable[[], Terrain], *, against_a_wall: bool) -> Iterator[Terrain]:
        """A piece with its back to a wall; or else facing the centre, and with a way past it."""
        piece = draw()
        length = math.ceil(max(x for x, _ in piece.outline))
        for x, y in self._shuffled(self._spare):
            east, north = np.abs(np.subtract((x, y), np.divide(self._walls.shape, 2)))
            degrees = self._random.choice((0, 90)) if against_a_wall else 90 * int(east > north)
            along, across = (1, length) if degrees else (length, 1)
            around = self._walls[x - 1 : x + along + 1, y - 1 : y + across + 1]
            ends, sides = around[[0, -1], 1:-1], around[1:-1, [0, -1]]
            backed, butted = (each.sum() for each in ((ends, sides) if degrees else (sides, ends)))
            if (backed if against_a_wall else butted < 2 and not backed) and self._take(x, y, (along, across)):
                yield stood_at(piece, in_inches((x + along / 2, y + across / 2)), degrees)
                return

    def _shuffled(self, squares: Squares) -> list[list[int]]:
        places = np.argwhere(squares).tolist()
        return self._random.sample(places, len(places))

    def _take(self, x: int, y: int, extent: tuple[int, int], *, blocks: bool = True) -> bool:
        """Fill some squares and those opposite, if they can be spared."""
        plot = slice(x, x + extent[0]), slice(y, y + extent[1])
        at = in_inches((x + extent[0] / 2, y + extent[1] / 2))
        twin = _opposite(at, self._size)
        if not self._spare[plot].all() or any(math.dist(at, each) < _FITTINGS_APART for each in (twin, *self._taken)):
            return False
        blocked = self._blocked.copy()
        blocked[plot] = blocked[::-1, ::-1][plot] = blocks
        if not is_passable(blocked):
            return False
        self._blocked = blocked
        self._spare[plot] = self._spare[::-1, ::-1][plot] = False
        self._taken += at, twin
        return True
