import pytest

from tests.rulesets.hh2.manoeuvres import (
    alone,
    melee,
    xs,
)
from tests.rulesets.hh2.troops import squad
from wartable.engine import events
from wartable.rulesets.hh2.leadership import characteristic_test, leadership_test
from wartable.rulesets.hh2.morale import hold_or_fall_back
from wartable.rulesets.hh2.profiles import Stat
from wartable.rulesets.hh2.terms import FALLING_BACK, LOCKED, Fact


def strength_test(scene, troops):
    unit = alone(scene, troops)
    return scene.run(characteristic_test(scene.battle, unit.unit, Stat.S))


@pytest.mark.rule("hh2.core.characteristic-tests")
@pytest.mark.parametrize(
    ("strength", "die", "passed"), [(4, 4, True), (4, 5, False), (1, 1, True), (8, 5, True), (8, 6, False)]
)
def test_a_characteristic_test_is_passed_on_the_value_or_less_but_never_on_a_six(scene, strength, die, passed):
    assert strength_test(scene.dice(test=[die]), squad(S=strength)) is passed


@pytest.mark.rule("hh2.core.characteristic-tests")
def test_a_unit_tests_on_its_highest_value(scene):
    assert strength_test(scene.dice(test=[5]), squad(3, S=3) + squad(S=5))


@pytest.mark.rule("hh2.core.characteristic-tests")
def test_a_characteristic_of_zero_fails_without_a_roll(scene):
    unit = alone(scene, squad(I=0))

    assert not scene.run(characteristic_test(scene.battle, unit.unit, Stat.I))


@pytest.mark.rule("hh2.core.leadership-tests")
@pytest.mark.parametrize(
    ("value", "dice", "passed"), [(7, [3, 4], True), (7, [4, 4], False), (1, [1, 1], True), (12, [6, 6], False)]
)
def test_a_leadership_test_is_on_two_dice_with_doubles_at_each_end(scene, value, dice, passed):
    unit = alone(scene.dice(leadership=dice), squad(Ld=value))

    assert scene.run(leadership_test(scene.battle, unit.unit, Fact.PINNING_TEST)) is passed


@pytest.mark.rule("hh2.core.leadership-tests")
def test_a_unit_uses_its_highest_leadership(scene):
    unit = alone(scene.dice(leadership=[4, 5]), squad(4, Ld=6) + squad(Ld=9))

    assert scene.run(leadership_test(scene.battle, unit.unit, Fact.REGROUP_TEST))


@pytest.mark.rule("hh2.morale.morale-checks")
@pytest.mark.parametrize(("dice", "x"), [([3, 4], 20), ([4, 4], 15)])
def test_a_unit_that_fails_a_morale_check_falls_back_at_once(scene, dice, x):
    unit = alone(scene.dice(leadership=dice, fall_back=[] if x == 20 else [2, 3]), squad())

    scene.run(hold_or_fall_back(scene.battle, unit.unit, why="a test"))

    assert (xs(unit), unit.has(FALLING_BACK)) == ([x], x != 20)


@pytest.mark.rule("hh2.morale.morale-checks")
def test_a_double_one_holds_against_any_penalty(scene):
    _, enemy = melee(scene, squad(A=8), squad(W=9, Sv="-", A=0))

    scene.dice(hit=[6] * 8, wound=[6] * 8, leadership=[1, 1]).fight()

    assert enemy.has(LOCKED)
    assert "Insane Heroism" in scene.events(events.Tested)[0].because
