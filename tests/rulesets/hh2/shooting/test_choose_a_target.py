import pytest

from tests.rulesets.hh2.firing_range import (
    RIFLE,
    fired,
    may_target,
    wall,
)
from tests.rulesets.hh2.troops import BOLT_PISTOL, gun, squad
from wartable.rulesets.hh2.terms import LOCKED

pytestmark = pytest.mark.rule("hh2.shooting.choose-a-target")


@pytest.mark.parametrize(("inches", "in_range"), [(24, True), (24.01, False)])
def test_range_is_measured_from_base_to_base(scene, inches, in_range):
    firer, target = scene.face_off(squad(1, RIFLE), squad(), inches=inches)

    assert may_target(scene, firer, target) is in_range


@pytest.mark.parametrize(("inches", "in_range"), [(11.9, False), (12, True), (36, True), (36.1, False)])
def test_a_target_inside_the_minimum_range_cannot_be_chosen(scene, inches, in_range):
    firer, target = scene.face_off(squad(1, gun("Heavy 1", inches='12"-36"')), squad(), inches=inches)

    assert may_target(scene, firer, target) is in_range


def test_a_shorter_weapon_may_take_a_target_inside_anothers_minimum_range(scene):
    firer, target = scene.face_off(squad(1, gun("Heavy 1", inches='12"-36"'), BOLT_PISTOL), squad(), inches=6)
    scene.dice(hit=[1])

    scene.shoot(firer, target)

    assert may_target(scene, firer, target)
    assert fired(scene) == [("Bolt pistol", 1)]


def test_range_is_measured_to_the_nearest_model_that_can_be_seen(scene):
    firer, targets = scene.muster([squad(1, BOLT_PISTOL)], [squad(2)], terrain=[wall(30, north=21)])
    scene.place(firer, (20, 20))
    scene.place(targets, (32, 20), (33.5, 22.5))

    assert not may_target(scene, firer, targets)


def test_a_unit_that_is_locked_in_combat_cannot_be_chosen(scene):
    firer, target = scene.face_off(squad(1, RIFLE), squad(), inches=10)
    scene.battle.give(target.unit, LOCKED)

    assert not may_target(scene, firer, target)


def test_a_friendly_unit_cannot_be_chosen(scene):
    firer, friend, _ = scene.muster([squad(1, RIFLE), squad()], [squad()])
    scene.line_up(firer, 20)
    scene.line_up(friend, 25)

    assert not may_target(scene, firer, friend)
