import math

import pytest

from tests.table import oracle
from tests.table.scenes import (
    BARE,
    COHERENCY,
    INCH,
    MARINE,
    RUIN,
    TANK,
    any_unit,
    assert_legal,
    block,
    club_table,
    deployed,
    impassable,
    in_random_scenes,
    near,
    stand,
    table_of,
)
from wartable.table.freedom import Freedom
from wartable.table.marching import March
from wartable.table.measure import centre_of, offset, rectangle


def march_of(field, models, allowance=7.0):
    freedom = Freedom(1.0, closed=impassable(field.table))
    return March(field, models, dict.fromkeys(models, allowance), freedom, COHERENCY)


def advance(field, models, goal, level=0.0):
    march = march_of(field, models)
    field = assert_legal(march, march.toward(goal, level))
    assert oracle.in_coherency(field, models, COHERENCY)
    return field


def distance_left(field, models, goal):
    return math.dist(centre_of([field.position(model).point for model in models]), goal)


def levels(field, models):
    return [field.position(model).z for model in models]


@in_random_scenes(40)
def test_a_march_through_a_crowd_is_legal_and_ends_in_coherency(random):
    table, middle = club_table(random), near(random, (36, 24), 36)
    spots = [near(random, middle, 9) for _ in range(3)]
    field, (models, *_) = deployed(random, table, [any_unit(random) for _ in spots], spots)

    for _ in range(2):
        field = advance(field, models, near(random, middle, 14))


@in_random_scenes(15)
def test_a_unit_crosses_a_table_of_terrain_in_good_time(random):
    start, goal = near(random, (16, 24), 10), near(random, (56, 24), 10)
    field, (models,) = deployed(random, club_table(random), [any_unit(random)], [start])

    for _ in range(math.ceil(1.3 * distance_left(field, models, goal) / 7)):
        field = advance(field, models, goal)

    assert distance_left(field, models, goal) < 6


@in_random_scenes(15)
def test_a_squad_climbs_to_a_floor_and_comes_down_again(random):
    table = club_table(random)
    upstairs = centre_of(table.terrain[0].floors[0].outline)
    field, (models,) = deployed(random, table, [[MARINE] * random.choice((5, 10))], [near(random, upstairs, 6)])

    for _ in range(3):
        field = advance(field, models, upstairs, 3.0)
    assert levels(field, models).count(3) >= 0.8 * len(models)

    for _ in range(2):
        field = advance(field, models, (36, 24))
    assert set(levels(field, models)) == {0}


@in_random_scenes(10)
def test_in_the_open_a_squad_makes_its_whole_move(random):
    field, (models,) = deployed(random, BARE, [[MARINE] * 10], [(36, 24)])
    goal = offset((36, 24), random.uniform(0, 360), 20)

    gained = distance_left(field, models, goal) - distance_left(advance(field, models, goal), models, goal)

    assert 6.8 < gained < 7.005


def test_a_squad_goes_round_a_long_wall_and_not_up_against_it():
    models, goal = range(5), (30, 24)
    field = stand(table_of(block(rectangle(20, 16, 21, 32))), *((INCH, (16, 20 + 2 * k), 0) for k in models))

    for _ in range(5):
        field = advance(field, models, goal)

    assert distance_left(field, models, goal) < 1


def test_a_tank_turns_to_face_the_way_that_it_goes():
    assert advance(stand(BARE, (TANK, (10, 10))), [0], (10, 30)).position(0) == (10, 17, 0, 90)


@in_random_scenes(40)
def test_a_squad_split_by_casualties_gathers_again(random):
    field, (models,) = deployed(random, club_table(random), [[MARINE] * 15], [near(random, (36, 24), 30)])
    survivors = sorted(random.sample(models, 4))
    for model in set(models) - set(survivors):
        field.remove(model)
    march = march_of(field, survivors)

    assert oracle.in_coherency(assert_legal(march, march.gather()), survivors, COHERENCY)


def test_a_unit_too_far_apart_to_gather_draws_together():
    march = march_of(stand(BARE, (INCH, (5, 5), 0), (INCH, (35, 5), 0)), [0, 1])

    assert assert_legal(march, march.gather()).distance([0], [1]) < 15.01


def test_a_unit_in_coherency_or_with_no_move_stays_where_it_is():
    field = stand(table_of(RUIN), (INCH, (21, 24, 3), 0), (INCH, (19, 24), 0))

    assert march_of(field, [0, 1]).gather() == ()
    assert march_of(field, [0, 1], allowance=0.0).toward((40, 24)) == ()


def test_models_below_make_room_for_one_that_climbs_down():
    field = stand(table_of(RUIN), (INCH, (20.1, 24, 3), 0), (INCH, (20.6, 24), 0), (INCH, (18, 24), 0))

    after = advance(field, [0, 1, 2], (5, 24))

    assert after.position(0).z == 0
    assert all(after.position(model).x < field.position(model).x - 2.5 for model in range(3))


def test_scatter_is_what_the_gaps_between_groups_must_shrink_by():
    field = stand(BARE, *((INCH, (x, 10), 0) for x in (10, 12, 17, 24)))

    groups, inches = march_of(field, [0, 1, 2, 3]).scatter_after(())

    assert (groups, inches) == (3, pytest.approx(2 + 4))
