import math

import pytest

from tests.rulesets.hh2.troops import tactical_squad, vehicle
from tests.web.staging import staged
from wartable.errors import BadInputError
from wartable.table.marching import Step
from wartable.table.measure import Position
from wartable.web.asking import queries
from wartable.web.asking.queries import reply

WALKING = (0, 0)


def plan(game, kind, *fields):
    return reply(game.view(0), kind(*fields, after=WALKING))


def ends(found):
    return [pytest.approx(position.point, abs=0.05) for _, position in found.standing]


def test_a_unit_keeps_its_formation():
    found = plan(staged(), queries.PlanUnit, (16, 16.5))

    assert ends(found) == [(16, 15), (16, 16.5), (16, 18)]
    assert (found.inches, found.faults, found.strays) == (4, (), ())
    assert {(0, 1), (1, 2)} <= set(found.links)


def test_a_unit_that_is_sent_too_far_goes_as_far_as_it_may():
    found = plan(staged(), queries.PlanUnit, (24, 16.5))

    assert (found.inches, found.faults) == (pytest.approx(7, abs=0.02), ())


def test_a_model_goes_round_an_obstacle():
    game = staged([(tactical_squad(), (4, 6))])

    found = plan(game, queries.PlanModel, (), 0, (8, 6))

    assert (ends(found), found.faults) == ([(8, 6)], ())
    assert found.inches > 5


def test_a_model_climbs_to_a_floor():
    game = staged([(tactical_squad(), (29, 25))], [(tactical_squad(), (10, 15))])

    found = plan(game, queries.PlanUnit, (30, 25), 3)

    assert (found.standing[0][1].z, found.faults) == (3, ())


def test_one_model_is_moved_and_the_others_keep_their_steps():
    game = staged()
    together = plan(game, queries.PlanUnit, (16, 16.5))

    found = plan(game, queries.PlanModel, together.steps, 2, (17, 18))

    assert (ends(found), found.faults) == ([(16, 15), (16, 16.5), (17, 18)], ())


def test_a_model_that_is_dropped_too_far_stays_there_with_the_rule_that_it_breaks():
    found = plan(staged([(tactical_squad(), (12, 15))]), queries.PlanModel, (), 0, (22, 15))

    assert (ends(found), found.inches, [fault.rule for fault in found.faults]) == (
        [(22, 15)],
        10,
        ["Movement Distance"],
    )


def test_a_model_that_is_dropped_out_of_coherency_is_a_stray():
    found = plan(staged(), queries.PlanModel, (), 2, (12, 23))

    assert (found.strays, [fault.rule for fault in found.faults]) == ((2,), ["Unit Coherency"])


def test_a_formation_wheels_about_its_centre():
    found = plan(staged(), queries.PlanTurn, (), 90)

    assert (ends(found), found.faults) == ([(13.5, 16.5), (12, 16.5), (10.5, 16.5)], ())


def test_a_hull_pivots_where_it_ends_and_a_second_turn_replaces_the_first():
    game = staged([(vehicle(), (12, 15))])
    moved = plan(game, queries.PlanUnit, (15, 15))

    once = plan(game, queries.PlanTurn, moved.steps, 15)
    twice = plan(game, queries.PlanTurn, once.steps, 15)

    end, turned = moved.standing[0][1], twice.standing[0][1]
    assert (math.dist(end.point, turned.point), (turned.facing - end.facing) % 360) == (0, 30)
    assert (len(twice.steps[0].path), twice.faults) == (len(once.steps[0].path), ())


@pytest.mark.parametrize("step", [Step(3, (Position(1, 1),)), Step(0, ())])
def test_a_path_that_is_empty_or_for_another_units_model_is_refused(step):
    with pytest.raises(BadInputError, match="Only models"):
        plan(staged(), queries.Judge, (step,))
