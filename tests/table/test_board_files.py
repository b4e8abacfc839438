"""A Zone Mortalis in a table file."""

import pytest
import shapely
from shapely import Polygon, box

from tests.table.test_table_file import MANUAL, pieces
from wartable.errors import BadInputError
from wartable.table import fittings
from wartable.table.bulkheads import is_open, is_wide
from wartable.table.piece_entries import read_piece
from wartable.table.table_file import table_in
from wartable.table.table_writer import piece_entry, table_as_toml
from wartable.table.terrain import Kind

GATE = 'tiles = ["gate open"]\n'
DOOR = 'kind = "door"; along = [[4, 9], [8, 9]]; '


def read(text):
    return table_in(text.encode(), "board.toml")


def test_the_manuals_board_reads_as_it_says():
    board = read(MANUAL.read_text(encoding="utf-8").split("## Zone Mortalis")[1].split("```toml")[1].split("```")[0])
    *_, wide, standard, wall, platform, ladder, tank, debris = board.terrain

    assert (board.width, board.depth, board.ceiling) == (24, 24, True)
    assert (is_wide(wide), is_open(wide), wide.control) == (True, True, "")
    assert (is_wide(standard), is_open(standard), standard.control) == (False, False, "defender")
    assert Polygon(wall.solids[0].outline).equals(box(14, 0, 16, 6))
    assert (platform.solids, platform.floors[0].height, ladder.kind) == ((), 3, Kind.LADDER)
    assert (tank.kind, debris.dangerous, debris.solids) == (Kind.PROMETHIUM_TANK, True, ())
    assert read(table_as_toml(board)) == board


def test_rows_of_tiles_are_written_as_on_a_map_and_turn_anticlockwise():
    board = read('ceiling = false\ntiles = ["Column open", "open bulkhead:90"]')

    masonry = shapely.union_all([Polygon(wall.outline) for wall in board.terrain])
    assert masonry.equals(box(2, 20, 4, 22) | box(14, 0, 16, 12))
    assert not board.ceiling


def test_debris_is_an_area_among_walls_and_a_heap_elsewhere():
    debris = pieces('kind = "debris"; at = [18, 6]')

    assert [bool(read(text).terrain[-1].solids) for text in (debris, GATE + debris)] == [True, False]


def test_every_piece_in_the_editor_can_be_written():
    assert [read_piece(piece_entry(piece)) for piece in fittings.specimens()] == fittings.specimens()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('tiles = ["gate corridoor"]', "row 1 of 'tiles'.*corridoor.*corridor"),
        ('tiles = ["gate:45"]', "turns by 90, 180 or 270"),
        ('tiles = ["gate open", "gate"]', "row 2 of 'tiles': it has 1 tiles, and row 1 has 2"),
        ('tiles = ["gate", "gate"]', "long edge"),
        ("tiles = [3]", "must name 1 to 20 tiles"),
        (GATE + "size = [48, 48]", "cover 24 by 12"),
        (GATE + 'ceiling = "yes"', "true or false"),
        (GATE + pieces('kind = "machinery"; at = [2, 9]'), r"overlaps wall 1 of tile 1 \(gate\) in row 1"),
        (GATE + pieces('kind = "door"; at = [5, 9]'), r"piece 1 \(door\).*none at \[6.0, 9.0\]"),
        (GATE + pieces(DOOR + 'open = true; control = "locked"'), "cannot be 'open'"),
        (GATE + pieces(DOOR + 'control = "red"'), "control"),
        (GATE + pieces(DOOR + "height = 2"), "Remove 'height'"),
        (GATE + pieces(DOOR + "at = [6, 9]"), "'along' is the whole"),
        (GATE + pieces('kind = "wall"; at = [18, 6]; open = true'), "only a door"),
        (GATE + pieces('kind = "wall"; at = [18, 6]; height = 0'), "a wall is solid"),
        (GATE + pieces('kind = "wall"; at = [18, 6]; floors = [3]'), "one plain block"),
        (GATE + pieces('kind = "wall"; along = [[14, 2], [20, 2], [20, 8]]'), "two ends"),
        (GATE + pieces('kind = "ladder"; at = [18, 6]'), "leads nowhere"),
        (GATE + pieces('kind = "doorway"; at = [18, 6]'), "doorway"),
    ],
)
def test_a_mistake_is_explained(text, message):
    with pytest.raises(BadInputError, match=message):
        read(text)
