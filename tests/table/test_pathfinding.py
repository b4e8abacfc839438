import math

import numpy as np
import pytest
import shapely

from tests.table import oracle
from tests.table.scenes import (
    BARE,
    BIKE,
    DREADNOUGHT,
    INCH,
    MARINE,
    RUIN,
    TANK,
    block,
    deployed,
    impassable,
    in_random_scenes,
    near,
    stand,
    star,
    table_of,
)
from wartable.table.freedom import Freedom
from wartable.table.measure import offset, path_length, rectangle, within
from wartable.table.pathfinding import path_to, spots_round
from wartable.table.rehearsal import Rehearsal
from wartable.table.terrain import Floor, Kind, Terrain


def way(field, goal, allowance=math.inf, *, level=0.0):
    """The first model's path to exactly one spot, checked for legality."""
    freedom = Freedom(1.0, closed=impassable(field.table))
    path = path_to(Rehearsal(field, 0, freedom), 0, np.array([goal], dtype=float), allowance, level=level)
    if path:
        assert within(path_length(path), allowance)
        assert math.dist(path[-1].point, goal) < 0.001
        assert not oracle.faults(field, 0, path, freedom)
        assert Rehearsal(field, 0, freedom).follow(0, path) is None
    return path


def obstacle_course(random, mover):
    """A model, two concave rocks and some enemies between it and its goal."""
    rocks = [block(star(near(random, (20, 9), 5), [random.uniform(1, 4.5) for _ in range(7)])) for _ in range(2)]
    spots = [near(random, (11, 9), 3), near(random, (22, 9), 6)]
    field, _ = deployed(random, table_of(*rocks), [[mover], [MARINE] * 2], spots)
    return field, near(random, (30, 9), 4)


def true_distance(field, goal, width):
    """The shortest way for a disc, found with Shapely."""
    rocks = [shapely.Polygon(piece.outline).buffer(width, 4) for piece in field.table.terrain]
    enemies = [oracle.base(field, model)[0].buffer(MARINE.radius + 1 + width, 6) for model in (1, 2)]
    room = shapely.box(width, width, 72 - width, 48 - width)
    return oracle.shortest_way(field.position(0).point, goal, shapely.union_all(rocks + enemies), room)


@in_random_scenes(50)
def test_a_round_base_takes_nearly_the_shortest_way(random):
    mover = random.choice((MARINE, DREADNOUGHT))
    field, goal = obstacle_course(random, mover)

    path = way(field, goal)

    length = path_length(path) if path else math.inf
    assert true_distance(field, goal, mover.radius - 0.01) <= length + 0.01
    assert length <= 1.02 * true_distance(field, goal, mover.radius + 0.25)
    if path:
        assert way(field, goal, length + 0.01)
        assert not way(field, goal, length - 0.05)


@in_random_scenes(40)
def test_an_oval_or_a_hull_does_as_well_as_the_circle_that_holds_it(random):
    mover = random.choice((BIKE, TANK))
    field, goal = obstacle_course(random, mover)

    path = way(field, goal)

    assert (path_length(path) if path else math.inf) <= 1.02 * true_distance(field, goal, mover.radius + 0.35)


def test_an_open_way_is_straight_and_ends_facing_forward():
    assert way(stand(BARE, (INCH, (5, 5))), (5, 11), 6) == ((5, 5, 0, 0), (5, 11, 0, 90))


def test_a_model_finds_its_way_out_of_a_dead_end():
    cup = (10, 10), (20, 10), (20, 20), (10, 20), (10, 19), (19, 19), (19, 11), (10, 11)

    path = way(stand(table_of(block(cup)), (INCH, (18, 15))), (22, 15))

    assert 26 < path_length(path) < 27.5


@pytest.mark.parametrize(("door", "passes"), [(0.9, False), (1.2, True)])
def test_a_model_passes_only_through_a_gap_as_wide_as_its_base(door, passes):
    table = table_of(block(rectangle(10, 0, 12, 20)), block(rectangle(10, 20 + door, 12, 48)))

    assert bool(way(stand(table, (INCH, (5, 15))), (17, 15))) == passes


@pytest.mark.parametrize("intrusion", [0, 0.001, 0.003, 0.0049])
def test_a_model_in_base_contact_can_walk_away(intrusion):
    field = stand(BARE, (INCH, (5, 5), 0), (INCH, (6 - intrusion, 5), 0))

    assert way(field, (2, 5), 3)
    assert way(field, (8, 5), 6)


@in_random_scenes(40)
def test_a_model_that_starts_among_enemies_leaves_by_a_legal_path(random):
    enemies = [(INCH, offset((20, 20), turn + random.uniform(0, 40), random.uniform(1, 2.5))) for turn in (0, 90)]
    field = stand(BARE, (INCH, (20, 20)), *enemies)

    assert way(field, offset((20, 20), random.uniform(0, 360), 6))


def test_climbing_counts_against_the_allowance():
    field = stand(table_of(RUIN), (INCH, (18, 24)))

    assert [position[:3] for position in way(field, (21, 24), 6, level=3)] == [(18, 24, 0), (21, 24, 0), (21, 24, 3)]
    assert not way(field, (21.1, 24), 6, level=3)
    assert not way(field, (19, 24), 6, level=3)


def test_a_model_with_a_friend_below_it_walks_along_the_floor_before_climbing_down():
    field = stand(table_of(RUIN), (INCH, (22, 24, 3), 0), (INCH, (22, 24), 0))

    assert path_length(way(field, (25, 24), 6)) == 6


def test_a_model_crosses_between_two_floors_by_way_of_the_ground():
    other = Terrain(Kind.RUINS, rectangle(32, 20, 40, 28), floors=(Floor(rectangle(32, 20, 40, 28), 3.0),))

    assert path_length(way(stand(table_of(RUIN, other), (INCH, (29, 24, 3))), (33, 24), 12, level=3)) == 10


def test_a_model_whose_goal_is_taken_stops_beside_it_and_near_its_companion():
    field = stand(BARE, (INCH, (5, 5), 0), (INCH, (10, 5), 0), (INCH, (10, 8.5), 0))

    path = path_to(Rehearsal(field, 0, Freedom()), 0, spots_round((10, 5), (5, 5), 7), 7, companions=[2], coherency=2)

    assert 1 <= math.dist(path[-1].point, (10, 5)) < 1.5
    assert math.dist(path[-1].point, (10, 8.5)) <= 3
