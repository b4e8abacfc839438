import pytest

from tests.rulesets.hh2.manoeuvres import (
    FAIL,
    PASS,
    alone,
    leaderships,
    minefield,
)
from tests.rulesets.hh2.troops import gun, squad
from wartable.rulesets.hh2.terms import FALLING_BACK

GUN = gun("Assault 1", ap=1)


def kill_one(scene, firer, target):
    scene.dice(hit=[6], wound=[6]).shoot(firer, target)


@pytest.mark.rule("hh2.morale.casualties")
@pytest.mark.parametrize(("models", "checks"), [(4, 1), (5, 0)])
def test_a_quarter_lost_calls_for_a_check_at_the_end_of_the_phase(scene, models, checks):
    firer, target = scene.face_off(squad(1, GUN), squad(models), inches=10)
    kill_one(scene, firer, target)
    assert leaderships(scene) == []

    scene.dice(leadership=PASS * checks).end_phase()

    assert leaderships(scene) == [7] * checks


@pytest.mark.rule("hh2.morale.casualties")
def test_losses_to_several_attacks_add_up_to_one_check(scene):
    firer, target = scene.face_off(squad(1, GUN), squad(8), inches=10)
    kill_one(scene, firer, target)
    kill_one(scene, firer, target)

    scene.dice(leadership=FAIL, fall_back=[1, 1]).end_phase()

    assert (leaderships(scene), target.has(FALLING_BACK)) == ([7], True)


@pytest.mark.rule("hh2.morale.casualties")
def test_each_phase_is_judged_by_the_models_that_began_it(scene):
    firer, target = scene.face_off(squad(1, GUN), squad(5), inches=10)
    kill_one(scene, firer, target)
    scene.next_turn()
    scene.next_turn()
    kill_one(scene, firer, target)

    scene.dice(leadership=PASS).end_phase()

    assert leaderships(scene) == [7]


@pytest.mark.rule("hh2.morale.casualties")
def test_losses_in_the_movement_phase_count(scene):
    unit = alone(scene, squad(2), terrain=[minefield(21, 15, 23, 25)])
    scene.dice(dangerous=[1, 2]).move(unit, by=(2, 0))

    scene.dice(leadership=PASS).end_phase()

    assert leaderships(scene) == [7]


@pytest.mark.rule("hh2.morale.casualties")
def test_losses_in_the_assault_phase_do_not(scene):
    unit, enemy = scene.face_off(squad(2), squad(2), inches=11, terrain=[minefield(21, 15, 23, 25)])
    scene.dice(charge=[3, 3], dangerous=[1, 2]).charge(unit, enemy)

    scene.end_phase()

    assert (len(unit), leaderships(scene)) == (1, [])


@pytest.mark.rule("hh2.morale.casualties", "hh2.reaction.shooting-and-moving")
def test_losses_to_a_reaction_do_not(scene):
    firers, target = scene.face_off(squad(2, GUN), squad(1, GUN), inches=10)
    scene.dice(hit=[1, 1, 6], wound=[6]).shoot(firers, target, reaction="Return Fire")

    scene.end_phase()

    assert (len(firers), leaderships(scene)) == (1, [])
