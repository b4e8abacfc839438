import math
import os
import subprocess
import sys
import zlib
from itertools import combinations

import msgspec
import pytest
import shapely
from hypothesis import given
from hypothesis import strategies as st
from shapely import Polygon

from tests.table.scenes import MARINE, examples
from wartable.errors import BadInputError
from wartable.table.generator import generate_table
from wartable.table.terrain import PLACED_BY_MISSIONS, Kind, Table
from wartable.table.terrain_collections import PLAINS, WAR_ZONE
from wartable.table.venues import INDOOR_KINDS

tables = st.integers(0, 2**63).map(generate_table)


def is_convex(outline):
    return Polygon(outline).convex_hull.area - Polygon(outline).area < 0.01


@pytest.mark.rule("hh2.mission-rule.placing-terrain")
@examples(60)
@given(st.integers(0, 2**63), st.sampled_from([(72, 48), (72, 48), (48, 48), (24, 24), (96, 48)]))
def test_pieces_are_wholly_on_the_table_and_none_overlaps_another(seed, size):
    table = generate_table(seed, *size)
    bases = [Polygon(piece.outline) for piece in table.terrain]

    assert (table.width, table.depth) == size
    assert bases
    assert all(base.is_valid and shapely.box(0, 0, *size).contains(base) for base in bases)
    assert not any(one.intersects(other) for one, other in combinations(bases, 2))
    for piece, base in zip(table.terrain, bases, strict=True):
        parts = [Polygon(part.outline) for part in piece.solids + piece.floors]
        assert all(part.is_valid and base.buffer(0.002).covers(part) for part in parts)


@pytest.mark.rule("hh2.mission-rule.placing-terrain")
@examples(40)
@given(tables)
def test_the_usual_table_is_six_feet_by_four_with_area_terrain_and_sight_blockers_in_the_midfield(table):
    blockers = [Polygon(piece.outline) for piece in table.terrain if any(solid.top > 3 for solid in piece.solids)]

    assert (table.width, table.depth) == (72, 48)
    assert 12 <= len(table.terrain) <= 16
    assert sum(piece.kind in (Kind.RUINS, Kind.WOODS, Kind.CRATER, Kind.RUBBLE) for piece in table.terrain) >= 4
    assert sum(blocker.intersects(shapely.box(18, 12, 54, 36)) for blocker in blockers) >= 2


@examples(40)
@given(tables)
def test_every_piece_has_a_twin_across_the_centre(table):
    for piece, twin in zip(table.terrain[::2], table.terrain[1::2], strict=True):
        one, other = Polygon(piece.outline), Polygon(twin.outline)

        assert (piece.kind, piece.dangerous, len(piece.floors)) == (twin.kind, twin.dangerous, len(twin.floors))
        assert math.dist((72 - one.centroid.x, 48 - one.centroid.y), other.centroid.coords[0]) < 2.5
        assert one.area == pytest.approx(other.area, rel=0.25)
        assert {piece.allegiance, twin.allegiance} == ({"Loyalist", "Traitor"} if piece.kind is Kind.STATUARY else {""})


@examples(40)
@given(tables)
def test_lanes_are_left_round_impassable_terrain_and_the_centre_is_clear(table):
    solid = [piece for piece in table.terrain if piece.solids]
    for rock in (piece for piece in solid if piece.kind is Kind.IMPASSABLE):
        others = [Polygon(piece.outline) for piece in solid if piece is not rock]

        assert min(shapely.distance(Polygon(rock.outline), [*others, shapely.box(0, 0, 72, 48).exterior])) > 3.999
    assert all(Polygon(piece.outline).distance(shapely.Point(36, 24)) > 2.999 for piece in solid)


@examples(40)
@given(tables)
def test_floors_hold_a_squad_and_barricades_are_low_and_convex(table):
    for piece in table.terrain:
        masonry = shapely.union_all([Polygon(solid.outline) for solid in piece.solids])
        for floor in piece.floors:
            assert is_convex(floor.outline)
            assert (Polygon(floor.outline) - masonry).area > 10 * MARINE.length**2
        if piece.kind is Kind.BARRICADE:
            assert all(is_convex(solid.outline) and solid.top == 0.9 for solid in piece.solids)
            assert (masonry ^ Polygon(piece.outline)).area < 0.01


def test_tables_differ_and_between_them_use_every_kind_of_open_ground():
    some = [generate_table(seed, collection=each) for seed in range(20) for each in (PLAINS, WAR_ZONE)]

    assert len(set(some)) == len(some)
    assert {piece.kind for table in some for piece in table.terrain} == set(Kind) - INDOOR_KINDS - {Kind.ROAD} - set(
        PLACED_BY_MISSIONS
    )


def test_the_tables_of_released_seeds_stay_as_they_are():
    released = (msgspec.json.encode(generate_table(seed)).replace(b',"ceiling":false', b"") for seed in (1, 7, 42))
    digests = [zlib.crc32(table) for table in released]

    assert digests == [1304925675, 2504708336, 3827543038]


@pytest.mark.parametrize("seed", range(5))
def test_a_war_zone_has_hills_and_whole_walls_in_the_midfield_and_no_overlaps(seed):
    terrain = generate_table(seed, collection=WAR_ZONE).terrain
    bases = [Polygon(piece.outline) for piece in terrain]
    whole = [piece for piece in terrain if piece.kind is Kind.RUINS and all(each.top > 3 for each in piece.solids)]

    assert 14 <= len(terrain) <= 18
    assert sum(shapely.box(18, 12, 54, 36).intersects(Polygon(piece.outline)) for piece in whole) >= 2
    assert sum(piece.kind is Kind.HILL for piece in terrain) == 2
    assert all(base.is_valid and shapely.box(0, 0, 72, 48).contains(base) for base in bases)
    assert not any(one.intersects(other) for one, other in combinations(bases, 2))


def test_a_seed_gives_the_same_table_in_another_process_and_it_is_saved_exactly():
    script = (
        "import msgspec; from wartable.table.generator import generate_table;"
        "print(msgspec.json.encode(generate_table(7)).decode())"
    )
    environment = os.environ | {"PYTHONHASHSEED": "12345"}
    printed = subprocess.run([sys.executable, "-c", script], env=environment, capture_output=True, check=True).stdout

    assert msgspec.json.decode(printed, type=Table) == generate_table(7)
    assert all(round(x, 3) == x for piece in generate_table(7).terrain for corner in piece.outline for x in corner)


@pytest.mark.parametrize("width", [0, -72, 1830, math.nan, math.inf])
def test_an_absurd_size_is_refused(width):
    with pytest.raises(BadInputError, match="in inches, from 12 to 240"):
        generate_table(1, width)
