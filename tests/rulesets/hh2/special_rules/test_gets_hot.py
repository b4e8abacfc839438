import pytest

from tests.rulesets.hh2.firing_range import (
    HIT,
    area,
    needed,
    refusals,
    saves,
    unarmoured,
)
from tests.rulesets.hh2.troops import gun, squad
from wartable.table.terrain import Kind

pytestmark = pytest.mark.rule("hh2.special.gets-hot")

PLASMA = gun("Assault 2, Gets Hot", ap=4)


def test_each_natural_one_wounds_the_firer_and_no_other_model(scene):
    firers, target = scene.face_off(squad(2) + squad(1, PLASMA, W=3), squad(), inches=10)
    scene.dice(hit=[1, 1], save=[2, 2])

    scene.shoot(firers, target)

    assert firers.wounds == [1, 1, 1]


def test_the_wounds_do_not_spill_over_once_the_firer_is_slain(scene):
    firers, target = scene.face_off(unarmoured(1, PLASMA) + unarmoured(), squad(), inches=10)
    scene.dice(hit=[1, 1])

    scene.shoot(firers, target)

    assert firers.wounds == [0, 1]


def test_a_firer_that_it_slays_still_resolves_its_hits(scene):
    firer, target = scene.face_off(unarmoured(1, PLASMA), unarmoured(), inches=10)
    scene.dice(hit=[1, 3], wound=[4])

    scene.shoot(firer, target)

    assert (len(firer), len(target)) == (0, 0)


def test_the_wound_has_the_weapons_ap_and_allows_an_invulnerable_save_and_feel_no_pain(scene):
    gunner = squad(1, PLASMA, Sv="4+", Inv="6+", rules=["Feel No Pain (5+)"])
    firer, target = scene.face_off(gunner, squad(), inches=10)
    scene.dice(hit=[1, 2], save=[5], mitigation=[5])

    scene.shoot(firer, target)

    assert (len(firer), saves(scene)) == (1, [("Invulnerable Save", 6)])


def test_the_wound_allows_neither_cover_nor_shrouded(scene):
    gunner = unarmoured(1, PLASMA, rules=["Shrouded (2+)"])
    firer, target = scene.face_off(gunner, squad(), inches=10, terrain=[area(Kind.RUINS, west=15, east=25)])
    scene.dice(hit=[1, 2])

    scene.shoot(firer, target)

    assert (len(firer), refusals(scene)) == (0, {"Shrouded": "it does not work against an overheating weapon"})


def test_the_wound_is_neither_breaching_nor_instant_death(scene):
    firer, target = scene.face_off(
        squad(1, gun("Assault 1, Gets Hot, Breaching (2+)", s=10, ap=4), W=2), squad(), inches=10
    )
    scene.dice(hit=[1], save=[2])

    scene.shoot(firer, target)

    assert (firer.wounds, needed(scene, "save")) == ([1], [3])


@pytest.mark.parametrize(("hit", "left"), [([1, 2], 1), ([2, 1], 0)])
def test_with_a_re_roll_only_the_second_die_counts(scene, hit, left):
    firer, target = scene.face_off(unarmoured(1, gun("Assault 1, Gets Hot, Twin-linked")), squad(), inches=10)
    scene.dice(hit=hit)

    scene.shoot(firer, target)

    assert len(firer) == left


def test_a_single_re_roll_is_spent_on_the_one(scene):
    firer, target = scene.face_off(unarmoured(1, gun("Assault 2, Gets Hot, Master-crafted")), squad(), inches=10)
    scene.dice(hit=[2, 1]).dice(hit=[2])

    scene.shoot(firer, target)

    assert len(firer) == 1


def test_a_weapon_that_does_not_roll_to_hit_rolls_before_each_shot_and_a_one_is_not_fired(scene):
    firer, target = scene.face_off(unarmoured(1, gun("Heavy 2, Blast, Gets Hot"), W=2), unarmoured(W=2), inches=10)
    scene.dice(overheat=[1, 2], scatter=[HIT], wound=[4])

    scene.shoot(firer, target)

    assert (firer.wounds, target.wounds) == ([1], [1])


@pytest.mark.parametrize(("rules", "skill"), [(", Twin-linked", 4), (", Master-crafted", 4), ("", 6)])
def test_whatever_re_rolls_a_hit_roll_re_rolls_that_die(scene, rules, skill):
    gunner = unarmoured(1, gun(f"Heavy 1, Blast, Gets Hot{rules}"), BS=skill)
    firer, target = scene.face_off(gunner, unarmoured(), inches=10)
    scene.dice(overheat=[1, 2], scatter=[HIT], wound=[4])

    scene.shoot(firer, target)

    assert (len(firer), len(target)) == (1, 0)
