"""Chooses the tiles of a Zone Mortalis, so that their walls make connected corridors and chambers.

A plan starts bare. Tiles are swapped in at random, each with its twin opposite the centre, and a swap stands if the
plan can still be fought over and is hardly worse.
"""

import math
from collections.abc import Iterator
from functools import cache
from random import Random
from typing import NamedTuple

import numpy as np

from wartable.table.tiles import SQUARES_A_SIDE, TILES, Squares, Tile, stretches

_SWAPS_A_SECTOR = 22
_FIRST_SLACK = 12
"""How much worse a swap may make a plan at first, so that it does not settle too soon."""
_DETOUR = 0.15
_WALLED_SHARE = 0.22
_LONGEST_VIEW = 9
"""In squares. A straight view that is longer counts against a plan."""
_DOORWAYS_A_SECTOR = 0.4
"""Of each width."""


class Plan(NamedTuple):
    """Tiles, by the column and row of their sectors, and the squares that their walls fill."""

    tiles: dict[tuple[int, int], Tile]
    walls: Squares


class Gap(NamedTuple):
    """One or two squares between two walls, which a door could fill."""

    x: int
    y: int
    width: int
    along_x: bool
    jambs: int
    """How many of the two walls are in line with it."""


def draw_plan(random: Random, columns: int, rows: int) -> Plan:
    """A plan that is the same when it is turned half round."""
    tiles = {(column, row): Tile("open") for column in range(columns) for row in range(rows)}
    walls = np.zeros((columns * SQUARES_A_SIDE, rows * SQUARES_A_SIDE), dtype=np.bool_)
    paired = list(tiles)[: len(tiles) // 2]
    swaps, least = _SWAPS_A_SECTOR * len(tiles), math.inf
    for swap in range(swaps):
        column, row = random.choice(paired)
        tile, squares = random.choice(_choices(column == 0, row == 0, row == rows - 1))
        tried = walls.copy()
        for side in (tried, tried[::-1, ::-1]):
            side[_span(column), _span(row)] = squares
        bar = least + _FIRST_SLACK * (1 - swap / swaps) ** 2
        if (flaws := _flaws(tried)) <= bar and is_passable(tried) and (flaws := flaws + _detours(tried)) <= bar:
            walls, least = tried, flaws
            tiles[column, row] = tile
            tiles[columns - 1 - column, rows - 1 - row] = Tile(tile.name, (tile.quarter_turns + 2) % 4)
    return Plan(tiles, walls)


def is_passable(blocked: Squares) -> bool:
    """Whether, from the centre, a man can reach every free square, and a Dreadnought every space that would hold it."""
    return all(sum(_rings(squares)) == np.count_nonzero(squares) for squares in (blocks_of_four(~blocked), ~blocked))


def blocks_of_four(squares: Squares) -> Squares:
    """The first square of each block of two by two that is wholly among some."""
    return squares[:-1, :-1] & squares[1:, :-1] & squares[:-1, 1:] & squares[1:, 1:]


def gaps_in(walls: Squares) -> list[Gap]:
    """Every place for a door: it has a wall's end on at least one hand, and free squares before and behind."""
    gaps = []
    for along_x, lines in ((True, walls.T), (False, walls)):
        for index in range(1, len(lines) - 1):
            beside = lines[index - 1] | lines[index + 1]
            for start, width in stretches(~lines[index]):
                end = start + width
                if width <= 2 and start > 0 and end < len(beside) and not beside[start:end].any():
                    jambs = 2 - int(beside[start - 1]) - int(beside[end])
                    x, y = (start, index) if along_x else (index, start)
                    gaps += [Gap(x, y, width, along_x, jambs)] if jambs else []
    return gaps


def _rings(squares: Squares, start: tuple[int, int] | None = None) -> Iterator[int]:
    """How many squares each step of a flood reaches, from the middle one unless another is given.

    Each square is a bit of an integer, with a blank one between the columns.
    """
    x, y = start or (extent // 2 for extent in squares.shape)
    stride = squares.shape[1] + 1
    spaced = np.column_stack((squares, np.zeros(len(squares), dtype=np.bool_)))
    left = int.from_bytes(np.packbits(spaced, bitorder="little").tobytes(), "little")
    ring = 1 << (x * stride + y)
    while ring := ring & left:
        yield ring.bit_count()
        left ^= ring
        ring = ring << 1 | ring >> 1 | ring << stride | ring >> stride


def _detours(walls: Squares) -> float:
    """How much further than on a bare deck a Dreadnought must walk, from the centre and from two corners."""
    roomy, extra = blocks_of_four(~walls), 0
    xs, ys = np.nonzero(roomy)
    for x, y in ((0, 0), (0, roomy.shape[1] - 1), (len(roomy) // 2, roomy.shape[1] // 2)):
        walked = sum(steps * squares for steps, squares in enumerate(_rings(roomy, (x, y))))
        extra += walked - int(np.abs(xs - x).sum() + np.abs(ys - y).sum())
    return _DETOUR * extra / math.sqrt(len(xs))


def _span(sector: int) -> slice:
    return slice(sector * SQUARES_A_SIDE, (sector + 1) * SQUARES_A_SIDE)


@cache
def _choices(west: bool, south: bool, north: bool) -> list[tuple[Tile, Squares]]:
    """The tiles with walls that leave no crawlway along those of the board's edges that they touch."""
    laid = [(tile, tile.squares) for name in TILES for tile in (Tile(name, turns) for turns in range(4))]
    return [
        (tile, squares)
        for tile, squares in laid
        if squares.any()
        and not any(
            (lines[1] & ~lines[0]).any()
            for lines, at_the_edge in ((squares, west), (squares.T, south), (squares.T[::-1], north))
            if at_the_edge
        )
    ]


def _flaws(walls: Squares) -> float:
    """How far a plan is from having walls in every sector that meet at corners, and a hall at the centre."""
    x, y = (extent // 2 for extent in walls.shape)
    sectors = walls.reshape(-1, SQUARES_A_SIDE, 2 * y // SQUARES_A_SIDE, SQUARES_A_SIDE).any(axis=(1, 3))
    corners = walls[1:-1, 1:-1] & (walls[:-2, 1:-1] | walls[2:, 1:-1]) & (walls[1:-1, :-2] | walls[1:-1, 2:])
    both_ways = zip(_features(walls), _features(walls.T), strict=True)
    views, hatches, gates, crawlways, loose_ends, at_edges = (one + other for one, other in both_ways)
    doorways = _DOORWAYS_A_SECTOR * sectors.size
    return float(
        100 * np.count_nonzero(~sectors)
        + (0.3 + 4 / sectors.size) * abs(np.count_nonzero(walls) - _WALLED_SHARE * walls.size)
        - 2 * np.count_nonzero(corners)
        + sectors.size / 8 * np.count_nonzero(walls[x - 2 : x + 2, y - 2 : y + 2])
        + 0.2 * views
        + 5 * abs(hatches - doorways)
        + 3 * max(0, doorways - gates)
        + 8 * crawlways
        + 0.5 * loose_ends
        + 2 * at_edges
    )


def _features(walls: Squares) -> Iterator[int]:
    """Along x, the long views, gaps for standard and wide doors, crawlways, walls that end and walls at an edge."""
    free, walled = ~walls, walls.cumsum(axis=0)
    narrow = walls[:-2] & free[1:-1] & walls[2:]
    ends = walls[:-3] & walls[1:-2] & free[2:-1] & free[3:]
    views = walled[_LONGEST_VIEW + 1 :] == walled[: -_LONGEST_VIEW - 1]
    gates = ends[:-2] & walls[4:-1] & walls[5:]
    return (
        int(np.count_nonzero(each)) for each in (views, narrow, gates, narrow[:, 1:] & narrow[:, :-1], ends, walls[0])
    )
