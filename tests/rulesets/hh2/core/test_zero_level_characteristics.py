import pytest

from tests.rulesets.hh2.firing_range import (
    RIFLE,
    fired,
    may_target,
    refusals,
    unarmoured,
)
from tests.rulesets.hh2.troops import squad
from wartable.engine.events import WeaponUsed
from wartable.rulesets.hh2.terms import PINNED

pytestmark = pytest.mark.rule("hh2.core.zero-level-characteristics")


@pytest.mark.parametrize("skill", [0, "-"])
def test_a_model_with_no_ballistic_skill_cannot_shoot(scene, skill):
    firer, target = scene.face_off(squad(1, RIFLE, BS=skill), squad(), inches=10)

    scene.shoot(firer, target)

    assert not may_target(scene, firer, target)
    assert refusals(scene) == {"Rifle": "its bearer has no Ballistic Skill"}


def test_no_ballistic_skill_means_no_snap_shots_either(scene):
    firer, target = scene.face_off(squad(1, RIFLE, BS=0), squad(), inches=10)
    scene.battle.give(firer.unit, PINNED)

    scene.shoot(firer, target)

    assert fired(scene) == []


def test_a_dash_for_armour_is_no_save_at_all(scene):
    firer, target = scene.face_off(squad(1, RIFLE), squad(Sv="-"), inches=10)
    scene.dice(hit=[6], wound=[6])

    scene.shoot(firer, target)

    assert len(target) == 0


def test_a_model_with_no_weapon_skill_is_hit_without_a_roll_and_strikes_no_blow(scene):
    charger, helpless = scene.face_off(squad(), unarmoured(WS=0, I=5), inches=3)
    scene.dice(charge=[3, 3], wound=[4, 1])
    scene.charge(charger, helpless)

    scene.fight()

    assert (len(charger), len(helpless)) == (1, 0)


def test_a_model_with_no_attacks_strikes_no_blow(scene):
    charger, helpless = scene.face_off(squad(), squad(A=0), inches=3)
    scene.dice(charge=[3, 3], hit=[1, 1])
    scene.charge(charger, helpless)

    scene.fight()

    assert scene.events(WeaponUsed, unit=helpless.id) == []
