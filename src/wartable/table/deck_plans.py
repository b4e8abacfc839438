"""Chooses the tiles of a Zone Mortalis, so that their walls make connected corridors and chambers.

A plan starts bare. Tiles are swapped in at random, each with its twin opposite the centre, and a swap stands if the
plan can still be fought over and is no worse to look at.
"""

from functools import cache
from random import Random
from typing import NamedTuple

import numpy as np

from wartable.table.tiles import SQUARES_A_SIDE, TILES, Squares, Tile, stretches

_SWAPS_A_SECTOR = 30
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
    least = _flaws(walls)
    for _ in range(_SWAPS_A_SECTOR * len(tiles) if paired else 0):
        column, row = random.choice(paired)
        tile, squares = random.choice(_choices(column == 0, row == 0, row == rows - 1))
        tried = walls.copy()
        for side in (tried, tried[::-1, ::-1]):
            side[_span(column), _span(row)] = squares
        if (flaws := _flaws(tried)) <= least and is_passable(tried):
            walls, least = tried, flaws
            tiles[column, row] = tile
            tiles[columns - 1 - column, rows - 1 - row] = Tile(tile.name, (tile.quarter_turns + 2) % 4)
    return Plan(tiles, walls)


def is_passable(blocked: Squares) -> bool:
    """Whether a man can reach every free square, and a Dreadnought the centre and every space that would hold it."""
    roomy = blocks_of_four(~blocked)
    x, y = roomy.shape
    return bool(roomy[x // 2, y // 2]) and _is_one_space(roomy) and _is_one_space(~blocked)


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


def _is_one_space(squares: Squares) -> bool:
    """Floods from one square. Each is a bit of an integer, with a blank one between the columns."""
    stride = squares.shape[1] + 1
    spaced = np.column_stack((squares, np.zeros(len(squares), dtype=np.bool_)))
    whole = int.from_bytes(np.packbits(spaced).tobytes(), "big")
    before, reached = 0, whole & -whole
    while reached != before:
        before, reached = (
            reached,
            whole & (reached | reached << 1 | reached >> 1 | reached << stride | reached >> stride),
        )
    return reached == whole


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
    """How far a plan is from long walls that join up, short views, a few hatches and a hall at the centre."""
    free, sectors = ~walls, walls.size / SQUARES_A_SIDE**2
    views = hatches = crawlways = loose_ends = at_edges = gates = 0
    for lines, clear in ((walls, free), (walls.T, free.T)):
        walled = lines.cumsum(axis=0)
        views += np.count_nonzero(walled[_LONGEST_VIEW + 1 :] == walled[: -_LONGEST_VIEW - 1])
        narrow = lines[:-2] & clear[1:-1] & lines[2:]
        hatches += np.count_nonzero(narrow)
        crawlways += np.count_nonzero(narrow[:, 1:] & narrow[:, :-1])
        loose_ends += np.count_nonzero(lines[:-3] & lines[1:-2] & clear[2:-1] & clear[3:])
        gates += np.count_nonzero(lines[:-5] & lines[1:-4] & clear[2:-3] & clear[3:-2] & lines[4:-1] & lines[5:])
        at_edges += np.count_nonzero(lines[0])
    bare = np.count_nonzero(
        ~walls.reshape(-1, SQUARES_A_SIDE, len(walls.T) // SQUARES_A_SIDE, SQUARES_A_SIDE).any(axis=(1, 3))
    )
    corners = np.count_nonzero(
        (walls[:-2, 1:-1] | walls[2:, 1:-1]) & (walls[1:-1, :-2] | walls[1:-1, 2:]) & walls[1:-1, 1:-1]
    )
    x, y = (extent // 2 for extent in walls.shape)
    return float(
        0.12 * views
        + 2 * at_edges
        - 1.5 * corners
        + 6 * crawlways
        + 0.5 * loose_ends
        + 5 * abs(hatches - _DOORWAYS_A_SECTOR * sectors)
        + 3 * max(0, _DOORWAYS_A_SECTOR * sectors - gates)
        + 100 * bare
        + 0.5 * abs(np.count_nonzero(walls) - _WALLED_SHARE * walls.size)
        + 3 * np.count_nonzero(walls[x - 2 : x + 2, y - 2 : y + 2])
    )
