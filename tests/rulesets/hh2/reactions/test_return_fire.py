import pytest

from tests.rulesets.hh2.firing_range import (
    RIFLE,
    area,
    flamer,
    may_charge,
    needed,
    unarmoured,
)
from tests.rulesets.hh2.troops import BOLT_PISTOL, gun, squad, tactical_squad
from wartable.engine.events import AreaCovered, Reacted, Rolled
from wartable.rulesets.hh2.terms import FALLING_BACK, PINNED
from wartable.table.terrain import Kind

pytestmark = pytest.mark.rule("hh2.reaction.return-fire")

RETURN_FIRE = "Return Fire"


def test_models_slain_by_the_volley_still_return_fire(scene):
    firers, targets = scene.face_off(tactical_squad(2), tactical_squad(1), inches=18)
    scene.dice(hit=[3, 3], wound=[4, 1], save=[2]).dice(hit=[5], wound=[6], save=[1])

    scene.shoot(firers, targets, reaction=RETURN_FIRE)

    assert (len(firers), len(targets)) == (1, 0)


def test_it_is_declared_before_any_die_and_fired_after_the_attackers_last_weapon(scene):
    firers, target = scene.face_off(squad(1, RIFLE) + squad(1, BOLT_PISTOL), squad(1, RIFLE), inches=10)
    scene.dice(hit=[1] * 3)

    scene.shoot(firers, target, reaction=RETURN_FIRE)

    story = [(type(event), event.unit) for event in scene.events(Reacted | Rolled)]
    assert story == [(Reacted, target.id), (Rolled, firers.id), (Rolled, firers.id), (Rolled, target.id)]


def test_a_model_with_no_wounds_left_is_allocated_no_more(scene):
    firer, targets = scene.face_off(squad(1, gun("Assault 2")), unarmoured(3, RIFLE), inches=10)
    scene.dice(hit=[3, 3], wound=[4, 4]).dice(hit=[1] * 3)

    scene.shoot(firer, targets, reaction=RETURN_FIRE)

    assert len(targets) == 1


def test_the_unit_fires_before_its_pinning_test(scene):
    firer, target = scene.face_off(squad(1, gun("Assault 1, Pinning")), unarmoured(1, RIFLE, W=2), inches=10)
    scene.dice(hit=[3], wound=[4]).dice(hit=[1], leadership=[6, 6])

    scene.shoot(firer, target, reaction=RETURN_FIRE)

    assert (needed(scene, "hit"), target.has(PINNED)) == ([3, 3], True)


def test_the_unit_counts_as_stationary_and_is_not_hindered_in_its_own_turn(scene):
    gunner, enemy = scene.face_off(squad(1, gun("Heavy 1")), squad(1, RIFLE), inches=10)
    scene.move(gunner, by=(1, 0))
    scene.next_turn()
    scene.dice(hit=[1, 1])

    scene.shoot(enemy, gunner, reaction=RETURN_FIRE)
    scene.next_turn()

    assert needed(scene, "hit") == [3, 3]
    assert may_charge(scene, gunner, enemy)


def test_the_attacker_keeps_its_cover(scene):
    ruins = area(Kind.RUINS, west=15, east=25)
    firer, target = scene.face_off(unarmoured(1, RIFLE), squad(1, RIFLE), inches=10, terrain=[ruins])
    scene.dice(hit=[1, 3], wound=[4], save=[5])

    scene.shoot(firer, target, reaction=RETURN_FIRE)

    assert len(firer) == 1


def test_a_template_raises_a_wall_of_death(scene):
    firer, target = scene.face_off(unarmoured(1, RIFLE, W=5), squad(1, flamer()), inches=8)
    scene.dice(hit=[1], hits=[3], wound=[4, 4])

    scene.shoot(firer, target, reaction=RETURN_FIRE)

    assert (firer.wounds, scene.events(AreaCovered)) == ([3], [])


@pytest.mark.parametrize("weapon", [flamer(inches="Hellstorm"), gun("Assault 1", inches=9)])
def test_it_is_not_offered_to_a_unit_with_nothing_in_range(scene, weapon):
    firer, target = scene.face_off(squad(1, RIFLE), squad(1, weapon), inches=10)
    scene.dice(hit=[1])

    scene.shoot(firer, target)

    assert scene.offered("Reactions") == ["Do not react", "Evade"]


def test_the_reacting_units_casualties_call_for_a_morale_check_and_the_attackers_do_not(scene):
    firers, targets = scene.face_off(unarmoured(2, RIFLE), unarmoured(2, RIFLE), inches=10)
    scene.dice(hit=[3, 1], wound=[4]).dice(hit=[3, 1], wound=[4]).dice(leadership=[6, 6], fall_back=[1, 1])
    scene.shoot(firers, targets, reaction=RETURN_FIRE)

    scene.end_phase()

    assert (len(firers), firers.has(FALLING_BACK), targets.has(FALLING_BACK)) == (1, False, True)


def test_it_can_pin_the_attacker(scene):
    firer, target = scene.face_off(unarmoured(1, RIFLE, W=2), squad(1, gun("Assault 1, Pinning")), inches=10)
    scene.dice(hit=[1, 3], wound=[4], leadership=[6, 6])

    scene.shoot(firer, target, reaction=RETURN_FIRE)

    assert firer.has(PINNED)


def test_casualties_are_removed_even_if_the_attacker_has_slain_itself(scene):
    firer, target = scene.face_off(unarmoured(1, gun("Assault 2, Gets Hot")), unarmoured(1, RIFLE), inches=10)
    scene.dice(hit=[1, 3], wound=[4])

    scene.shoot(firer, target, reaction=RETURN_FIRE)

    assert (len(firer), len(target)) == (0, 0)
