import pytest

from tests.table.scenes import (
    BARE,
    COHERENCY,
    INCH,
    MARINE,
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
from wartable.table.engaging import Engaging
from wartable.table.freedom import Freedom
from wartable.table.marching import March
from wartable.table.measure import closer_than, path_length, rectangle, within


def engaging(field, models, targets, inches, nearing=None):
    freedom = Freedom(1.0, tuple(targets), closed=impassable(field.table))
    return Engaging(March(field, models, dict.fromkeys(models, inches), freedom, COHERENCY), targets, 1.0, nearing)


def two_units(random):
    here = near(random, (36, 24), 10)
    return deployed(random, club_table(random), [any_unit(random), [MARINE] * 5], [here, near(random, here, 10)])


def test_the_way_in_stops_at_the_edge_of_reach():
    field = stand(BARE, (INCH, (10, 10)), (INCH, (18, 10)))

    (way,) = engaging(field, [0], [1], 6.0).ways_in()

    assert path_length(way.path) == pytest.approx(6, abs=0.005)
    assert not list(engaging(field, [0], [1], 5.9).ways_in())


def test_the_way_in_goes_round_what_is_between():
    field = stand(table_of(block(rectangle(13, 7, 15, 13))), (INCH, (10, 10)), (INCH, (18, 10)))

    assert [len(list(engaging(field, [0], [1], inches).ways_in())) for inches in (8.0, 10.0)] == [0, 1]


@in_random_scenes(8)
def test_a_move_with_a_leader_is_legal_and_brings_it_into_reach(random):
    field, (ours, theirs) = two_units(random)
    move = engaging(field, ours, theirs, 12.0)

    steps = move.close_in(next(move.ways_in()).model)

    after = assert_legal(move.march, steps)
    assert within(after.distance([steps[0].model], theirs), 1)
    assert move.march.groups_after(steps) == 1


@in_random_scenes(8)
def test_models_that_must_near_their_marks_do(random):
    field, (ours, theirs) = two_units(random)
    marks = {model: theirs[field.distances([model], theirs).argmin()] for model in ours}
    move = engaging(field, ours, theirs, 3.0, marks)

    steps = move.close_in()

    after = assert_legal(move.march, steps)
    assert steps
    assert all(closer_than(*(at.distance([model], [marks[model]]) for at in (after, field))) for model, _ in steps)
    assert move.march.groups_after(steps) == 1
