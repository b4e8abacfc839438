import pytest

from tests.rulesets.hh2.manoeuvres import (
    FAIL,
    PASS,
    blows,
    charge_sub_phase,
    why_not,
    xs,
)
from tests.rulesets.hh2.troops import squad
from wartable.rulesets.hh2.terms import CHARGED, FALLING_BACK, LOCKED


def two_chargers(scene):
    pieces = scene.muster([squad(), squad()], [squad()])
    for piece, x in zip(pieces, (20, 32, 26), strict=True):
        scene.line_up(piece, x)
    return pieces


@pytest.mark.rule("hh2.reaction.hold-the-line", "hh2.assault.disordered-charge")
def test_holding_against_a_charge_that_arrives_disorders_that_charge_alone(scene):
    first, second, enemy = two_chargers(scene)

    scene.dice(charge=[3, 3], leadership=PASS).charge(first, enemy, reaction="Hold the Line")
    scene.dice(charge=[3, 3]).charge(second, enemy)
    scene.dice(hit=[1] * 4).fight()

    assert blows(scene)[:2] == [(first.id, 4, 1), (second.id, 4, 2)]
    assert "Hold the Line" in why_not(scene, "Charge Bonus")


@pytest.mark.rule("hh2.reaction.hold-the-line")
def test_holding_against_a_charge_that_fails_disorders_the_later_ones(scene):
    first, second, enemy = two_chargers(scene)

    scene.dice(charge=[1, 1], leadership=PASS).charge(first, enemy, reaction="Hold the Line")
    scene.dice(charge=[3, 3]).charge(second, enemy)

    assert (second.has(LOCKED), second.has(CHARGED)) == (True, False)


@pytest.mark.rule("hh2.reaction.hold-the-line")
def test_it_does_not_outlast_the_phase(scene):
    first, second, enemy = two_chargers(scene)
    scene.dice(charge=[1, 1], leadership=PASS).charge(first, enemy, reaction="Hold the Line")
    scene.next_turn()
    scene.next_turn()

    scene.dice(charge=[3, 3]).charge(second, enemy)

    assert second.has(CHARGED)


@pytest.mark.rule("hh2.reaction.hold-the-line", "hh2.special.fearless")
def test_a_fearless_unit_holds_without_a_roll(scene):
    unit, enemy = scene.face_off(squad(), squad(rules=["Fearless"]), inches=5)

    scene.dice(charge=[3, 3]).charge(unit, enemy, reaction="Hold the Line")

    assert (unit.has(LOCKED), unit.has(CHARGED)) == (True, False)


@pytest.mark.rule("hh2.reaction.hold-the-line")
def test_a_unit_that_fails_falls_back_and_may_so_escape_the_charge(scene):
    unit, enemy = scene.face_off(squad(), squad(), inches=5)

    scene.dice(charge=[3, 3], leadership=FAIL, fall_back=[2, 2]).charge(unit, enemy, reaction="Hold the Line")

    assert (xs(unit), xs(enemy), enemy.has(FALLING_BACK)) == ([23], [30], True)


@pytest.mark.rule("hh2.reaction.hold-the-line", "hh2.morale.regrouping-when-assaulted")
@pytest.mark.parametrize(("dice", "survivors"), [(PASS, 1), (FAIL, 0)])
def test_one_that_is_still_in_reach_must_regroup_or_be_run_down(scene, dice, survivors):
    unit, enemy = scene.face_off(squad(), squad(), inches=5)
    scene.dice(charge=[5, 5], leadership=FAIL + dice, fall_back=[2, 2]).answer("Reactions", "Hold the Line")

    charge_sub_phase(scene, "Charge")

    assert (xs(unit), unit.has(CHARGED), len(enemy)) == ([29], True, survivors)


@pytest.mark.rule("hh2.reaction.hold-the-line", "hh2.assault.surge-move")
def test_there_is_no_surge_after_a_target_that_has_left_the_table(scene):
    unit, enemy = scene.muster([squad()], [squad()])
    scene.place(unit, (60, 20))
    scene.place(enemy, (70, 20))

    scene.dice(charge=[2, 2], leadership=FAIL, fall_back=[2, 2]).charge(unit, enemy, reaction="Hold the Line")

    assert (len(enemy), xs(unit)) == (0, [60])
