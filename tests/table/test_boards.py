"""Generated Zone Mortalis boards, measured with Shapely."""

from functools import cache
from itertools import combinations, product

import pytest
import shapely
from shapely import Point, Polygon, box

from wartable.errors import BadInputError
from wartable.table.boards import generate_board
from wartable.table.bulkheads import is_open, is_wide
from wartable.table.pieces import stood_at
from wartable.table.table_file import table_in
from wartable.table.table_writer import table_as_toml
from wartable.table.terrain import Kind

BOARDS = [(1, 48, 48), (2, 48, 48), (3, 48, 48), (4, 24, 24), (5, 24, 24), (6, 72, 48), (7, 36, 36)]
MM = 1 / 25.4

board_of = cache(generate_board)


@pytest.fixture(params=BOARDS, ids=str)
def board(request):
    return board_of(*request.param)


def of(board, *kinds):
    return [piece for piece in board.terrain if piece.kind in kinds]


def sides(piece):
    west, south, east, north = Polygon(piece.outline).bounds
    return sorted((east - west, north - south))


def room_for(board, base):
    """Where the centre of a base can be, with every door open."""
    blocks = [Polygon(piece.outline) for piece in of(board, Kind.WALL, Kind.MACHINERY, Kind.BARRICADE)]
    return (box(0, 0, board.width, board.depth) - shapely.union_all(blocks)).buffer(-base / 2)


@pytest.mark.rule("hh2.zone-mortalis.place-terrain")
def test_a_board_has_the_quantities_of_the_guide(board):
    corners = product(range(0, int(board.width), 12), range(0, int(board.depth), 12))
    sectors = [box(x, y, x + 12, y + 12) for x, y in corners]
    walls, doors, debris = (of(board, kind) for kind in (Kind.WALL, Kind.DOOR, Kind.DEBRIS))

    walled = [sector for sector in sectors if any(sector.covers(Polygon(wall.outline)) for wall in walls)]
    assert len(walled) >= len(sectors) * 3 / 4
    assert all(thickness == 2 <= length <= 12 for thickness, length in map(sides, walls))
    assert 2 * sum(map(is_wide, doors)) == len(doors) <= len(sectors)
    assert doors or len(sectors) == 4
    assert len(of(board, Kind.BARRICADE, Kind.MACHINERY)) <= 2 * len(sectors)
    assert len(debris) <= 2
    assert all(max(sides(heap)) <= 6 and not heap.solids for heap in debris)


@pytest.mark.rule("hh2.zone-mortalis.place-terrain")
def test_nothing_overlaps_or_overhangs_and_each_door_is_shut_between_two_walls(board):
    bases = [Polygon(piece.outline) for piece in board.terrain]
    walls = [Polygon(wall.outline) for wall in of(board, Kind.WALL)]

    assert box(0, 0, board.width, board.depth).covers(shapely.union_all(bases))
    assert not any(one.intersects(other) and (one & other).area > 1e-6 for one, other in combinations(bases, 2))
    for door in of(board, Kind.DOOR):
        assert shapely.touches(walls, Polygon(door.outline)).sum() == 2
        assert (is_open(door), door.control) == (False, "")


def test_a_man_can_go_anywhere_and_a_dreadnought_from_the_centre_to_each_edge(board):
    room = room_for(board, 80 * MM)
    routes = max(shapely.get_parts(room), key=shapely.area)
    edges = box(0, 0, board.width, board.depth).buffer(-1.7).exterior

    assert room_for(board, 40 * MM).geom_type == "Polygon"
    assert routes.area > 0.98 * room.area
    assert routes.contains(Point(board.width / 2, board.depth / 2))
    for edge in map(shapely.LineString, zip(edges.coords, edges.coords[1:], strict=False)):
        assert (routes & edge).length > edge.length / 5


def test_a_board_is_the_same_from_either_side(board):
    for kind in {piece.kind for piece in board.terrain}:
        pieces = of(board, kind)
        turned = [stood_at(piece, (board.width, board.depth), 180) for piece in pieces]
        near, far = (shapely.union_all([Polygon(piece.outline) for piece in each]) for each in (pieces, turned))

        assert (near ^ far).area < 0.01


def test_a_board_reads_back_the_same_with_or_without_its_ceiling():
    for board in (board_of(1, 48, 48), generate_board(4, 24, 24, ceiling=False)):
        assert table_in(table_as_toml(board).encode(), "board.toml") == board


def test_one_seed_gives_one_board():
    assert generate_board(4, 24, 24) == board_of(4, 24, 24) != board_of(5, 24, 24)


@pytest.mark.parametrize("size", [(50, 48), (48, 12), (240, 240)])
def test_a_board_is_made_of_a_few_whole_tiles(size):
    with pytest.raises(BadInputError, match='whole 12" tiles'):
        generate_board(1, *size)
