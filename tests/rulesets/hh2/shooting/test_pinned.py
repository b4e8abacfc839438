import pytest

from tests.rulesets.hh2.firing_range import (
    RIFLE,
    may_charge,
    needed,
    unarmoured,
)
from tests.rulesets.hh2.troops import gun, squad
from wartable.rulesets.hh2.terms import FALLING_BACK, LOCKED, PINNED

pytestmark = pytest.mark.rule("hh2.shooting.pinned")


def pin(scene, target_unit, *, inches=10):
    firer, target = scene.face_off(squad(1, gun("Assault 1, Pinning")), target_unit, inches=inches)
    scene.dice(hit=[3], wound=[4], leadership=[6, 6])
    scene.shoot(firer, target)
    return firer, target


def test_a_pinned_unit_cannot_move_run_or_charge_and_fires_only_snap_shots(scene):
    firer, pinned = pin(scene, unarmoured(1, RIFLE, W=2))
    scene.next_turn()
    scene.dice(hit=[5])

    scene.shoot(pinned, firer)

    assert needed(scene, "hit")[-1] == 6
    assert scene.battle.forbids(pinned.unit, "move") == "Pinned"
    assert not may_charge(scene, pinned, firer)


def test_a_pinned_unit_cannot_react(scene):
    firer, pinned = pin(scene, unarmoured(1, RIFLE, W=2))
    scene.asked.clear()
    scene.dice(hit=[1])

    scene.shoot(firer, pinned)

    assert scene.offered("Reactions") == []


def test_a_unit_stays_pinned_until_the_end_of_its_following_turn(scene):
    _, pinned = pin(scene, unarmoured(W=2))

    scene.next_turn()
    assert pinned.has(PINNED)
    scene.next_turn()
    assert not pinned.has(PINNED)


def test_a_pinned_unit_still_checks_morale_and_falling_back_ends_being_pinned(scene):
    _, pinned = pin(scene, unarmoured(2))
    scene.dice(leadership=[6, 6], fall_back=[2, 2])

    scene.end_phase()

    assert (pinned.has(FALLING_BACK), pinned.has(PINNED)) == (True, False)


def test_a_unit_that_is_pinned_as_it_charges_does_not_move(scene):
    charger, firer = scene.face_off(unarmoured(W=2), squad(1, gun("Assault 1, Pinning")), inches=4)
    before = charger.positions
    scene.dice(charge=[6, 6], hit=[3], wound=[4], leadership=[6, 6])

    scene.charge(charger, firer, reaction="Overwatch")

    assert (charger.has(PINNED), charger.has(LOCKED), charger.positions) == (True, False, before)
