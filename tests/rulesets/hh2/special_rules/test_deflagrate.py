import pytest

from tests.rulesets.hh2.firing_range import (
    unarmoured,
)
from tests.rulesets.hh2.troops import blade, gun, squad

pytestmark = pytest.mark.rule("hh2.special.deflagrate")


def test_each_unsaved_wound_brings_one_automatic_hit_which_brings_no_more(scene):
    firer, target = scene.face_off(squad(1, gun("Assault 3, Deflagrate")), squad(6), inches=10)
    scene.dice(hit=[3, 3, 3], wound=[4, 4, 4], save=[1, 3, 1]).dice(wound=[4, 3], save=[1])

    scene.shoot(firer, target)

    assert len(target) == 3


def test_a_wound_that_is_mitigated_brings_no_hit(scene):
    firer, target = scene.face_off(
        squad(1, gun("Assault 1, Deflagrate")), unarmoured(rules=["Feel No Pain (5+)"]), inches=10
    )
    scene.dice(hit=[3], wound=[4], mitigation=[5])

    scene.shoot(firer, target)

    assert len(target) == 1


def test_the_further_hits_need_a_model_in_range(scene):
    firer, target = scene.muster([squad(1, gun("Assault 1, Deflagrate", inches=10))], [unarmoured(2)])
    scene.place(firer, (20, 20))
    scene.place(target, (30, 20), (32, 20))
    scene.dice(hit=[3], wound=[4, 4])

    scene.shoot(firer, target)

    assert target.wounds == [0, 1]


def test_the_further_hits_have_the_weapons_rules_and_not_the_firers(scene):
    gunner = squad(1, gun("Assault 2, Deflagrate, Rending (6+)"), rules=["Shred"])
    firer, target = scene.face_off(gunner, squad(W=5), inches=10)
    scene.dice(hit=[3, 3], wound=[1, 6]).dice(wound=[6]).dice(wound=[1, 6])

    scene.shoot(firer, target)

    assert target.wounds == [2]


def test_the_further_hits_still_meet_the_targets_own_rules(scene):
    weapon = gun("Assault 1, Deflagrate, Fleshbane")
    firer, target = scene.face_off(squad(1, weapon), unarmoured(W=3, kind="Automata"), inches=10)
    scene.dice(hit=[3], wound=[2, 2]).dice(wound=[2, 1])

    scene.shoot(firer, target)

    assert target.wounds == [2]


def test_in_close_combat_another_weapons_wounds_bring_no_hits(scene):
    warriors = squad(1, blade("Deflagrate")) + squad(1, blade())
    chargers, target = scene.face_off(warriors, unarmoured(W=9, A=0, rules=["Fearless"]), inches=3)
    scene.dice(charge=[5, 5], hit=[4, 1, 4, 1], wound=[4, 4]).dice(wound=[4])
    scene.charge(chargers, target)

    scene.fight()

    assert target.wounds == [6]
