import pytest

from tests.rulesets.hh2.firing_range import (
    ARROW,
    NORTH,
    RIFLE,
    area,
    needed,
    unarmoured,
)
from tests.rulesets.hh2.troops import gun, squad
from wartable.rulesets.hh2.terms import PINNED
from wartable.table.terrain import Kind

pytestmark = pytest.mark.rule("hh2.special.pinning")

SNIPER_RIFLE = gun("Assault 2, Pinning", name="Sniper rifle")


@pytest.mark.parametrize(("leadership", "pinned"), [([3, 4], False), ([4, 4], True)])
def test_unsaved_wounds_force_one_leadership_test_and_failure_pins(scene, leadership, pinned):
    firer, target = scene.face_off(squad(1, SNIPER_RIFLE), unarmoured(W=3), inches=10)
    scene.dice(hit=[3, 3], wound=[4, 4], leadership=leadership)

    scene.shoot(firer, target)

    assert target.has(PINNED) is pinned


def test_only_the_pinning_weapons_own_unsaved_wounds_count(scene):
    firers, target = scene.face_off(squad(1, SNIPER_RIFLE) + squad(1, RIFLE), squad(W=3), inches=10)
    scene.answer("Select a Weapon", "Sniper").dice(hit=[3, 1, 3], wound=[4, 4], save=[3, 1])

    scene.shoot(firers, target)

    assert (target.wounds, target.has(PINNED)) == ([2], False)


def test_the_test_waits_for_the_units_last_weapon_and_is_taken_once(scene):
    firers_unit = squad(1, SNIPER_RIFLE) + squad(1, gun("Assault 1, Pinning"))
    firers, target = scene.face_off(firers_unit, unarmoured(W=5), inches=10, terrain=[area(Kind.CRATER)])
    scene.dice(hit=[3] * 3, wound=[4] * 3, save=[4] * 3, leadership=[6, 6])

    scene.shoot(firers, target)

    assert (needed(scene, "save"), target.has(PINNED)) == ([6] * 3, True)


@pytest.mark.parametrize(("tests", "pinned"), [([1, 2, 6, 6], True), ([1, 2, 1, 2], False), ([6, 6], True)])
def test_each_attacking_unit_forces_a_test_until_one_is_failed(scene, tests, pinned):
    first, second, target = scene.muster([squad(1, SNIPER_RIFLE)] * 2, [unarmoured(W=5)])
    for piece, at in ((first, (20, 15)), (second, (20, 25)), (target, (30, 20))):
        scene.place(piece, at)
    scene.dice(hit=[3, 1] * 2, wound=[4] * 2, leadership=tests)

    scene.shoot(first, target)
    scene.shoot(second, target)

    assert target.has(PINNED) is pinned


def test_one_fearless_model_spares_its_unit_the_test(scene):
    firer, target = scene.face_off(
        squad(1, SNIPER_RIFLE), unarmoured(W=3) + unarmoured(W=3, rules=["Fearless"]), inches=10
    )
    scene.dice(hit=[3, 1], wound=[4])

    scene.shoot(firer, target)

    assert not target.has(PINNED)


def test_a_unit_under_a_stray_blast_tests_too(scene):
    firer, target, bystander = scene.muster([squad(1, gun("Heavy 1, Blast, Pinning"))], [squad(), unarmoured(W=2)])
    for piece, at in ((firer, (20, 20)), (target, (30, 20)), (bystander, (30, 26))):
        scene.place(piece, at)
    scene.dice(scatter=[ARROW], direction=[NORTH], distance=[5, 5], wound=[4], leadership=[6, 6])

    scene.shoot(firer, target)

    assert (target.has(PINNED), bystander.has(PINNED)) == (False, True)
