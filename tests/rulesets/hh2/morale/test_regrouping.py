import pytest

from tests.rulesets.hh2.manoeuvres import (
    FAIL,
    PASS,
    alone,
    charge_sub_phase,
    crater,
    in_contact,
    leaderships,
    may_charge,
    movement_phase,
    needed,
    refused,
    was_asked,
    xs,
)
from tests.rulesets.hh2.troops import BOLT_PISTOL, BOLTER, gun, squad
from wartable.engine import events
from wartable.engine.answers import Arranged
from wartable.rulesets.hh2.movement.moved import movement_facts
from wartable.rulesets.hh2.terms import FALLING_BACK, LOCKED, Fact


def fleeing(scene, piece):
    scene.battle.give(piece.unit, FALLING_BACK)
    return piece


@pytest.mark.rule("hh2.morale.falling-back-restrictions")
def test_a_fleeing_unit_fires_snap_shots_and_may_not_charge(scene):
    unit, enemy = scene.face_off(squad(1, BOLT_PISTOL), squad(), inches=6)

    scene.dice(hit=[5]).shoot(fleeing(scene, unit), enemy)

    assert (needed(scene, "hit"), may_charge(scene, unit, enemy)) == ([6], False)


@pytest.mark.rule("hh2.morale.falling-back-restrictions")
def test_a_fleeing_unit_does_not_react_passes_pinning_and_fails_morale_without_a_roll(scene):
    firer, target = scene.face_off(squad(1, gun("Assault 1, Pinning", ap=1)), squad(2, BOLTER), inches=9)

    scene.dice(hit=[6], wound=[6]).shoot(firer, fleeing(scene, target))
    scene.dice(fall_back=[2, 2]).end_phase()

    assert not was_asked(scene, "Reactions")
    assert [(test.rule, test.passed) for test in scene.events(events.Tested)] == [
        ("Pinning test", True),
        ("Morale check", False),
    ]
    assert xs(target) == [34]


@pytest.mark.rule("hh2.morale.regrouping", "hh2.morale.fall-back")
def test_a_unit_must_test_in_its_movement_phase_and_flees_on_if_it_fails(scene):
    unit = fleeing(scene, alone(scene, squad()))

    movement_phase(scene.dice(leadership=[4, 4], fall_back=[1, 2]))

    assert (xs(unit), unit.has(FALLING_BACK)) == ([17], True)
    assert scene.offered("The Movement Phase") == []


@pytest.mark.rule("hh2.morale.regrouping")
def test_a_unit_that_regroups_moves_its_initiative_unslowed_by_terrain(scene):
    unit = fleeing(scene, alone(scene, squad(), terrain=[crater(15, 15, 30, 25)]))

    scene.dice(leadership=[3, 4]).answer("Regrouping", scene.steps(unit, [[(24, 20)]])).move(unit)

    assert (xs(unit), unit.has(FALLING_BACK)) == ([24], False)


@pytest.mark.rule("hh2.morale.regrouping")
def test_it_moves_no_further(scene):
    unit = fleeing(scene, alone(scene, squad()))

    with refused("Movement Distance"):
        scene.dice(leadership=PASS).answer("Regrouping", scene.steps(unit, [[(24.1, 20)]])).move(unit)


@pytest.mark.rule("hh2.morale.regrouping")
def test_a_scattered_unit_must_use_that_move_to_close_ranks(scene):
    unit = fleeing(scene, alone(scene, squad(2)))
    scene.place(unit, (20, 20), (20, 26))

    with refused("Unit Coherency"):
        scene.dice(leadership=PASS).answer("Regrouping", Arranged(())).move(unit)


@pytest.mark.rule("hh2.morale.regrouping")
def test_for_that_turn_it_fires_snap_shots_and_may_not_charge_but_it_reacts_in_the_next(scene):
    unit, enemy = scene.face_off(squad(1, BOLT_PISTOL), squad(), inches=6)
    scene.dice(leadership=PASS).move(fleeing(scene, unit))

    scene.dice(hit=[5]).shoot(unit, enemy)
    assert (needed(scene, "hit"), may_charge(scene, unit, enemy)) == ([6], False)

    scene.next_turn()
    scene.move(enemy, by=(1, 0), reaction="Withdraw")
    assert xs(unit) == [16]


@pytest.mark.rule("hh2.morale.regrouping")
def test_it_counts_as_having_moved_even_if_it_stood_still(scene):
    unit = alone(scene, squad())

    scene.dice(leadership=PASS).move(fleeing(scene, unit))

    assert Fact.MOVED in movement_facts(scene.battle, unit.models[0])


@pytest.mark.rule("hh2.morale.regrouping-when-assaulted")
def test_a_fleeing_unit_that_is_caught_and_fails_is_removed_after_the_charge_moves(scene):
    unit, enemy = scene.face_off(squad(), squad(2), inches=5)
    fleeing(scene, enemy)

    charge_sub_phase(scene.dice(charge=[3, 3], leadership=FAIL), "Charge")

    assert (len(enemy), xs(unit), unit.has(LOCKED)) == (0, [25], False)


@pytest.mark.rule("hh2.morale.regrouping-when-assaulted")
def test_one_that_passes_regroups_where_it_stands_and_may_react(scene):
    unit, enemy = scene.face_off(squad(), squad(1, BOLT_PISTOL), inches=5)

    scene.dice(charge=[3, 3], leadership=PASS, hit=[1]).charge(unit, fleeing(scene, enemy), reaction="Overwatch")

    assert (xs(enemy), enemy.has(FALLING_BACK), enemy.has(LOCKED)) == ([26], False, True)


@pytest.mark.rule("hh2.morale.regrouping-when-assaulted")
def test_a_charge_that_falls_short_calls_for_no_test(scene):
    unit, enemy = scene.face_off(squad(), squad(), inches=7)

    scene.dice(charge=[3, 3]).charge(unit, fleeing(scene, enemy))

    assert (leaderships(scene), enemy.has(FALLING_BACK)) == ([], True)


@pytest.mark.rule("hh2.morale.regrouping-when-assaulted")
@pytest.mark.parametrize(("dice", "survivors", "on_the_primary"), [(PASS, 1, 1), (FAIL, 0, 2)])
def test_a_fleeing_secondary_target_tests_when_touched_and_if_it_fails_was_never_there(
    scene, dice, survivors, on_the_primary
):
    unit, primary, secondary = scene.muster([squad(2)], [squad(), squad()])
    scene.line_up(unit, 20)
    scene.place(primary, (26, 20))
    scene.place(secondary, (26, 21.5))

    scene.dice(charge=[4, 4], leadership=dice).charge(unit, primary, fleeing(scene, secondary))

    assert (len(secondary), in_contact(scene, unit, primary)) == (survivors, on_the_primary)
