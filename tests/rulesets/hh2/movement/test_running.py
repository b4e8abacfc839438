import pytest

from tests.rulesets.hh2.manoeuvres import (
    alone,
    may_charge,
    refused,
    was_asked,
    xs,
)
from tests.rulesets.hh2.troops import BOLT_PISTOL, squad
from wartable.rulesets.hh2.shooting.phase import shoot_with_a_unit
from wartable.rulesets.hh2.terms import Phase


@pytest.mark.rule("hh2.movement.running")
def test_running_adds_the_lowest_initiative_in_the_unit(scene):
    unit = alone(scene, squad(I=5) + squad(I=3))

    with refused("Movement Distance"):
        scene.move(unit, by=(10.1, 0), run=True)
    scene.move(unit, by=(10, 0), run=True)

    assert xs(unit) == [30, 30]


@pytest.mark.rule("hh2.movement.running")
@pytest.mark.parametrize("run", [False, True])
def test_a_unit_that_runs_neither_shoots_nor_charges_however_little_it_moved(scene, run):
    unit, enemy = scene.face_off(squad(2, BOLT_PISTOL), squad(), inches=6)
    scene.move(unit, paths=[None, [(20.5, 21.5)]], run=run)

    scene.enter(Phase.SHOOTING)
    if not run:
        scene.answer("The Shooting Sequence", "End")
    scene.perform(shoot_with_a_unit())

    assert was_asked(scene, "The Shooting Sequence") is not run
    assert may_charge(scene, unit, enemy) is not run


@pytest.mark.rule("hh2.movement.running")
def test_running_costs_nothing_in_the_next_turn(scene):
    unit, enemy = scene.face_off(squad(), squad(), inches=20)
    scene.move(unit, by=(11, 0), run=True)

    scene.next_turn()
    scene.next_turn()

    assert may_charge(scene, unit, enemy)
