import re
from pathlib import Path

import pytest
import shapely
from hypothesis import given
from hypothesis import strategies as st
from shapely import Polygon

from tests.table.scenes import concave_outlines, examples
from wartable.errors import BadInputError
from wartable.table.piece_entries import read_piece
from wartable.table.table_file import read_table
from wartable.table.terrain import Floor, Kind, Solid, Table

SAMPLE = Path(__file__).parent / "samples" / "version-1.toml"
MANUAL = Path(__file__).parents[2] / "docs" / "tables.md"
RUINS = 'kind = "ruins"; at = [20, 20]; '


@pytest.fixture
def read(tmp_path):
    def read(text, encoding="utf-8"):
        path = tmp_path / "layout.toml"
        path.write_bytes(text.encode(encoding))
        return read_table(path)

    return read


def pieces(*entries):
    return "".join("[[piece]]\n" + entry.replace("; ", "\n") + "\n" for entry in entries)


def test_the_manuals_example_reads_as_it_says(read):
    table = read(MANUAL.read_text(encoding="utf-8").split("```toml")[1].split("```")[0])
    woods, chapel, manufactorum, barricade, minefield, statue = table.terrain

    assert (woods.kind, woods.solids) == (Kind.WOODS, ())
    assert chapel.floors == (Floor(((21.5, 15), (30.5, 15), (30.5, 21), (21.5, 21)), 3),)
    assert {solid.top for solid in chapel.solids} == {0.8, 4}
    assert {solid.top for solid in manufactorum.solids} == {0.8, 1, 4}
    assert barricade.solids == (Solid(((37, 9.8), (43, 9.8), (43, 10.2), (37, 10.2)), 0.9),)
    assert (minefield.name, minefield.dangerous, statue.allegiance) == ("Minefield", True, "Loyalist")


def test_a_version_1_file_is_still_read():
    table = read_table(SAMPLE)
    column = table.terrain[-1]

    assert (table.width, table.depth, len(table.terrain), column.name) == (72, 48, 7, "Säule")
    assert column.solids == (Solid(((6, 10), (6, 6), (10.5, 8)), 6.5),)
    assert hash(table) == hash(read_table(SAMPLE))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_saved_on_windows_is_read_the_same(read, encoding):
    assert read(SAMPLE.read_text(encoding="utf-8").replace("\n", "\r\n"), encoding) == read_table(SAMPLE)


def test_a_size_alone_is_a_bare_table(read):
    assert read("size = [48, 48]") == Table(48, 48)


@pytest.mark.parametrize(
    ("entry", "tops"),
    [
        ('kind = "Crater"', set()),
        ('kind = "debris"', {1}),
        ('kind = "impassable"', {4}),
        ('kind = "fuel pipes"; size = 9', {0.9}),
        ('kind = "battlescape"', set()),
        ('kind = "tank traps"', set()),
        ('kind = "tanglewire"', set()),
        ('kind = "impassable"; height = 0', set()),
        ('kind = "statuary"; allegiance = "traitor"', {5}),
        ('kind = "ruins"; floors = [3, 6]', {0.8, 7}),
        ('kind = "ruins"; walls = []', set()),
        ('kind = "woods"; walls = [{along = [[0, 0], [1, 0]]}]', {3}),
        ('kind = "ruins"; height = 5; walls = [{along = [[0, 0], [1, 0]], bottom = 2}]', {5}),
    ],
)
def test_each_kind_has_its_usual_solid_parts(read, entry, tops):
    (piece,) = read(pieces(f"at = [20, 20]; {entry}")).terrain

    assert {solid.top for solid in piece.solids} == tops


@pytest.mark.parametrize(
    ("keys", "heights"),
    [
        ("", [2]),
        ("; height = 1.5", [1.5]),
        ("; floors = [1, {height = 2, outline = [[0, 0], [3, 0], [0, 3]]}]", [1, 2]),
    ],
)
def test_each_tier_of_a_hill_is_a_solid_with_a_floor_on_top(read, keys, heights):
    (hill,) = read(pieces(f'kind = "hill"; at = [20, 20]{keys}')).terrain

    assert [floor.height for floor in hill.floors] == heights
    assert hill.solids == tuple(Solid(floor.outline, floor.height) for floor in hill.floors)


def test_a_wall_on_the_edge_of_its_piece_is_trimmed_to_it(read):
    (ruin,) = read(pieces(RUINS + "walls = [{along = [[-3, -3], [3, -3]], thickness = 1}]")).terrain

    assert Polygon(ruin.solids[0].outline).equals(shapely.box(17, 17, 23, 17.5))


@examples(100)
@given(concave_outlines(), st.sampled_from(["ruins", "barricade"]))
def test_solid_parts_lie_on_any_outline_and_those_of_a_barricade_are_convex(outline, kind):
    base = Polygon(outline)
    try:
        solids = read_piece({"kind": kind, "outline": [list(corner) for corner in outline]}).solids
    except BadInputError as error:
        solids, refusal = (), str(error)
    parts = [Polygon(solid.outline) for solid in solids]

    assert parts or (kind == "ruins" and "too narrow for the usual walls" in refusal)
    assert all(part.is_valid and base.buffer(0.002).covers(part) for part in parts)
    if kind == "barricade":
        assert sum(part.convex_hull.area for part in parts) == pytest.approx(base.area)


@pytest.mark.rule("hh2.mission-rule.placing-terrain")
def test_pieces_may_touch_each_other_and_the_edge_but_not_overlap_or_overhang(read):
    first = 'kind = "ruins"; name = "Chapel"; at = [3, 3]'

    assert len(read(pieces(first, 'kind = "ruins"; at = [9, 3]')).terrain) == 2
    with pytest.raises(BadInputError, match=r"piece 2 \(ruins\): it overlaps piece 1 \(Chapel\) near \[5.9, 3.0\]"):
        read(pieces(first, 'kind = "ruins"; at = [8.8, 3]'))
    with pytest.raises(BadInputError, match=r"piece 1 \(ruins\): its corner at \[72.1, 0\] is off the table"):
        read(pieces('kind = "ruins"; at = [69.1, 3]'))


@pytest.mark.parametrize(
    ("entry", "cause"),
    [
        ("at = [9, 9]", "'kind' is missing"),
        ('kind = "ruin"', "Did you mean 'ruins'?"),
        ("kind = 3", "'kind' must be text"),
        ('kind = "woods"', "it has no place"),
        ('kind = "woods"; at = [9, 9]; height = 4', "nothing solid to which 'height' could apply"),
        ('kind = "woods"; at = [9]', "'at' takes numbers in pairs"),
        ('kind = "woods"; at = [nan, 9]', "'at' takes numbers from -240 to 240, not nan"),
        ('kind = "woods"; outline = [[1, 1], [5, 5], [5, 1], [1, 5]]', "'outline' crosses itself"),
        ('kind = "woods"; outline = [[1, 1], [2, 2], [3, 3]]', "'outline' encloses nothing"),
        ('kind = "woods"; outline = []', "'outline' needs more points"),
        ('kind = "woods"; outline = [[1, 1], [5, 1], [1, 5]]; angle = 9', "'angle' turns a piece about 'at'"),
        ('kind = "statuary"; at = [9, 9]', "'allegiance' is missing. Choose from: Loyalist, Traitor"),
        ('kind = "hill"; at = [9, 9]; height = 0', "'height' takes numbers from 0.1"),
        ('kind = "hill"; at = [9, 9]; height = 2; floors = [1]', "Remove 'height'"),
        ('kind = "hill"; at = [9, 9]; walls = []', "a hill is solid up to its 'floors'"),
        ('kind = "hill"; at = [9, 9]; solids = []', "a hill is solid up to its 'floors'"),
        (RUINS + "hieght = 3", "Did you mean 'height'?"),
        (RUINS + "height = inf", "'height' takes numbers from 0 to 48, not inf"),
        (RUINS + "height = '8cm'", "with distances in inches"),
        (RUINS + "height = true", "'height' takes plain numbers"),
        (RUINS + "size = [0, 4]", "'size' takes numbers from 0.1 to 240, not 0"),
        (RUINS + "size = 0.8", "too narrow for the usual walls"),
        (RUINS + "size = 4; outline = [[1, 1], [5, 1], [1, 5]]", "both 'size' and 'outline'"),
        (RUINS + 'dangerous = "yes"', "'dangerous' must be true or false"),
        (RUINS + 'allegiance = "Traitor"', "only statuary"),
        (RUINS + 'density = "thick"', "heavy"),
        ('kind = "hill"; at = [9, 9]; density = "heavy"', "only an area has a 'density'"),
        (RUINS + "floors = 3", "'floors' must be a list"),
        (RUINS + "floors = [3, -1]", "floor 2: 'height' takes numbers from 0.1"),
        (RUINS + "floors = [{height = 3, outline = [[18, 18], [22, 18], [22, 22]]}]", "floor 1: it reaches outside"),
        (RUINS + "walls = [[[0, 0], [1, 0]]]", "wall 1: this must be a table"),
        (RUINS + "walls = [{along = [[0, 0], [9, 0]]}]", "wall 1: it reaches outside"),
        (RUINS + "walls = [{along = [[0, 0], [2, 0], [0, 0]]}]", "wall 1: it bends too tightly"),
        (RUINS + "walls = [{along = [[0, 0], [2, 0]], bottom = 5}]", "'bottom', 5, must be below its 'height', 4"),
        (RUINS + "walls = [{along = [[0, 0], [2, 0]], bottom = 1, windows = true}]", "Remove 'bottom'"),
    ],
)
def test_a_mistake_in_a_piece_names_the_file_the_piece_and_the_cause(read, entry, cause):
    with pytest.raises(BadInputError, match=r"layout\.toml: piece 2\b.*" + re.escape(cause)):
        read(pieces('kind = "crater"; at = [60, 40]', entry))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "the file is empty"),
        ("# My table", "it describes no table"),
        ("size = [72, ", "not valid TOML"),
        ("version = 2\nhills = []", "version 2 table file, and this wartable reads up to version 1"),
        ("version = 'one'", "'version' must be a whole number"),
        ("size = [6, 4]", "'size' takes numbers from 12 to 240, not 6"),
        ("size = [48, 72]", "the long edge first"),
        ("[[pieces]]", "Did you mean 'piece'?"),
        ("[piece]\nkind = 'woods'", "headed [[piece]]"),
        ("[[piece]]\n" * 201, "201 entries"),
    ],
    ids=lambda value: value[:20],
)
def test_a_mistake_in_the_file_names_it_and_the_cause(read, text, cause):
    with pytest.raises(BadInputError, match=r"layout\.toml: .*" + re.escape(cause)):
        read(text)
