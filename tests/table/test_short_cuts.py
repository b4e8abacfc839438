"""Each quick way to measure gives what the plain way does."""

import numpy as np
import pytest
import shapely

from tests.table.scenes import BARE, INCH, any_unit, club_table, deployed, in_random_scenes, near, stand
from wartable.table.battlefield import Battlefield
from wartable.table.footprints import Footprint
from wartable.table.measure import Position
from wartable.table.scouting import scout
from wartable.table.sight import look

MIDDLE = 36, 24


def three_units(random):
    table = club_table(random)
    return deployed(random, table, [any_unit(random) for _ in range(3)], [near(random, MIDDLE, 15) for _ in range(3)])


@in_random_scenes(30)
def test_the_distance_between_units_is_the_least_between_their_models(random):
    field, (one, other, _) = three_units(random)

    assert field.distance(one, other) == field.distances(one, other).min()


@in_random_scenes(30)
def test_the_units_near_one_are_those_with_a_model_within_the_gap(random):
    field, units = three_units(random)
    inches = random.uniform(0, 15)

    expected = {int(field.units[each[0]]) for each in units if field.gaps(units[0], each).min() <= inches}

    assert field.units_near(units[0], inches) == expected


@in_random_scenes(30)
def test_a_route_s_gap_from_terrain_is_exact_within_its_limit_and_beyond_it_outside(random):
    field = stand(club_table(random))
    route, pieces = (near(random, MIDDLE, 20), near(random, MIDDLE, 20)), field.table.terrain

    (gaps,) = field.gaps_along([route], field.terrain_rows(range(len(pieces))), within=3)

    true = [shapely.LineString(route).distance(shapely.Polygon(piece.outline)) for piece in pieces]
    assert np.minimum(gaps, 3).tolist() == pytest.approx(np.minimum(true, 3).tolist())


@in_random_scenes(30)
def test_a_scout_sees_what_a_model_of_its_size_would(random):
    table, figure = club_table(random), Footprint.round(1.25, 1.5)
    places = [Position(*near(random, MIDDLE, 22), random.choice((0.0, 3.0))) for _ in range(8)]
    field = stand(table, *((figure, place, int(number >= 4)) for number, place in enumerate(places)))

    scouting, sight = scout(table, places[:4], places[4:], within=1), look(field, range(4), range(4, 8))

    assert (scouting.seen.tolist(), scouting.obscured.tolist()) == (sight.seen.tolist(), sight.obscured.tolist())


@pytest.mark.parametrize("change", [lambda field: field.place(1, Position(9, 5)), lambda field: field.remove(1)])
def test_a_measure_is_kept_only_until_a_model_moves_or_goes(change):
    field, taken = stand(BARE, (INCH, (5, 5)), (INCH, (8, 5))), []

    def measure(field):
        taken.append(field)
        return len(taken)

    kept = [field.measured(measure), field.measured(measure)]
    change(field)

    assert [*kept, field.measured(measure)] == [1, 1, 2]


def test_a_copy_keeps_its_own_measures():
    field = stand(BARE, (INCH, (5, 5)), (INCH, (8, 5)))
    other = field.copy()
    other.place(1, Position(9, 5))

    assert [each.measured(Battlefield.distance, (0,), (1,)) for each in (field, other)] == [2, 3]
