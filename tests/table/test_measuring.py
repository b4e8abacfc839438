import math

import pytest
import shapely
from hypothesis import given
from hypothesis import strategies as st

from tests.table import oracle
from tests.table.scenes import (
    BARE,
    COHERENCY,
    INCH,
    MARINE,
    RUIN,
    block,
    concave_outlines,
    examples,
    footprints,
    inches,
    positions,
    stand,
    table_of,
)
from wartable.table import kernels
from wartable.table.battlefield import rows_of
from wartable.table.crossing import terrain_entered
from wartable.table.measure import Position, closer_than, offset, path_length, point_along, rectangle, within
from wartable.table.zones import Edge, Zone


def assert_gap(measured, one, other):
    assert max(measured, 0.0) == pytest.approx(oracle.gap(one, other), abs=2 * oracle.ROUGHLY)
    assert measured < -0.005 or not oracle.overlap(one, other, depth=0.04)


@pytest.mark.rule("hh2.core.measuring-distances")
@examples(150)
@given(footprints, positions, footprints, positions)
def test_models_are_measured_between_the_nearest_points_of_their_bases(one, here, other, there):
    field = stand(BARE, (one, here), (other, there))

    gaps = field.gaps([0, 1], [0, 1])

    assert_gap(gaps[0, 1], oracle.base(field, 0), oracle.base(field, 1))
    assert gaps[1, 0] == pytest.approx(gaps[0, 1])
    assert field.distance([0], [1]) == gaps[0, 1]


@pytest.mark.rule("hh2.core.measuring-distances")
def test_units_are_measured_between_their_closest_models():
    field = stand(BARE, (INCH, (5, 5), 0), (INCH, (8, 5), 0), (INCH, (20, 5), 1), (INCH, (15, 5), 1))

    assert field.distance([0, 1], [2, 3]) == 6
    assert field.distance([0, 1], []) == math.inf


@pytest.mark.rule("hh2.core.measuring-distances")
def test_a_distance_to_another_level_is_measured_on_the_slant():
    field = stand(table_of(RUIN), (INCH, (21, 24, 3)), (INCH, (16, 24)), (INCH, (21, 24)))

    assert field.distances([0], [1, 2]).tolist() == [[5, 3]]
    assert field.distances_to((16.5, 24), 0.0, [0, 1]).tolist() == [5, 0]


@pytest.mark.rule("hh2.core.measuring-distances")
@examples(150)
@given(positions, st.floats(0, 360))
def test_a_model_placed_exactly_twelve_inches_away_is_within_twelve_and_no_closer(here, degrees):
    def placed_at(distance):
        there = Position(*offset(here.point, degrees, distance + MARINE.length)).rounded()
        return stand(BARE, (MARINE, here), (MARINE, there)).distance([0], [1])

    assert within(placed_at(12), 12)
    assert not closer_than(placed_at(12), 12)
    assert not within(placed_at(12.01), 12)
    assert closer_than(placed_at(11.99), 12)


@examples(150)
@given(footprints, positions, concave_outlines())
def test_gaps_to_concave_terrain(footprint, at, outline):
    field = stand(table_of(block(outline)), (footprint, at))
    gap = field.gaps([0], field.terrain_rows([0]))[0, 0]

    assert_gap(gap, oracle.base(field, 0), oracle.area(outline))
    assert field.gaps_to(outline, [0])[0] == pytest.approx(gap)
    assert field.in_terrain([0], [0])[0, 0] == (gap < -0.005)


@examples(150)
@given(footprints, positions, positions, footprints, positions, concave_outlines())
def test_swept_gaps_are_the_least_along_the_leg(mover, start, end, other, there, outline):
    field, end = stand(table_of(block(outline)), (mover, start), (other, there)), end._replace(facing=start.facing)
    ground = oracle.swept(mover, start, end)

    gaps = kernels.swept_gaps(field.shapes, field.points, 0, end.x - start.x, end.y - start.y, rows_of([1, 2]))

    assert_gap(gaps[0], ground, oracle.base(field, 1))
    assert_gap(gaps[1], ground, oracle.area(outline))
    assert terrain_entered(field, 0, (start, end), [0]) == (gaps[1] < -0.005)
    assert field.position(0) == start


def test_a_path_of_one_position_enters_the_terrain_that_it_stands_in():
    field = stand(table_of(RUIN), (INCH, (5, 5)))

    assert terrain_entered(field, 0, (Position(25.0, 25.0),), [0])
    assert not terrain_entered(field, 0, (Position(5.0, 5.0),), [0])


@examples(100)
@given(concave_outlines(), st.lists(positions, min_size=1, max_size=8))
def test_points_over_a_concave_outline(outline, spots):
    field, polygon = stand(table_of(block(outline))), shapely.Polygon(outline)
    points = shapely.points([spot.point for spot in spots])

    over = kernels.over(field.shapes, field.points, 0, shapely.get_coordinates(points))

    assert ((over == shapely.contains(polygon, points)) | shapely.dwithin(polygon.exterior, points, 1e-9)).all()


@examples(60)
@given(st.lists(st.tuples(inches(10, 20), inches(10, 20)), min_size=1, max_size=10))
def test_coherent_groups_are_the_bases_that_run_together(spots):
    field = stand(BARE, *((INCH, spot, 0) for spot in spots))

    groups = COHERENCY.groups(field, range(len(spots)))

    assert sorted(model for group in groups for model in group) == list(range(len(spots)))
    assert all(oracle.in_coherency(field, group, COHERENCY) for group in groups)
    assert all(field.distance(one, other) > 2 for one in groups for other in groups if one is not other)
    assert len(groups[0]) == max(map(len, groups))


def test_coherency_has_a_vertical_limit():
    field = stand(BARE, (INCH, (5, 5), 0), (INCH, (5, 8, 6), 0), (INCH, (5, 5, 12.1), 0))

    assert COHERENCY.groups(field, [0, 1, 2]) == [[0, 1], [2]]


def test_a_copy_of_a_battlefield_leaves_the_first_alone():
    field = stand(BARE, (INCH, (5, 5)), (INCH, (9, 5)))
    copy = field.copy()

    copy.place(0, Position(1.0, 5.0))
    copy.remove(1)

    assert (field.distance([0], [1]), field.standing().tolist(), copy.standing().tolist()) == (3, [0, 1], [0])


def test_a_path_is_as_long_as_its_legs_and_climbs():
    path = Position(0, 0), Position(3, 4), Position(3, 4, 3), Position(5, 4, 3)

    assert path_length(path) == 10
    assert [point_along(path, far) for far in (2.5, 7, 9, 20)] == [(1.5, 2), (3, 4), (4, 4), (5, 4)]


def test_a_zone_turned_about_the_centre_has_the_opposite_edges():
    turned = Zone("A", rectangle(0, 0, 36, 24), (Edge.WEST, Edge.SOUTH)).turned(BARE, "B")

    assert shapely.Polygon(turned.outline).equals(shapely.box(36, 24, 72, 48))
    assert [(edge, edge.distance(BARE, (70, 40))) for edge in turned.edges] == [(Edge.EAST, 2), (Edge.NORTH, 8)]
