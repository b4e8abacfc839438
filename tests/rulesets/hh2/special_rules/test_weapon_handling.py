import pytest

from tests.rulesets.hh2.firing_range import (
    needed,
)
from tests.rulesets.hh2.troops import BOLT_PISTOL, blade, gun, squad
from wartable.engine.events import WeaponUsed


def blows(scene, warrior, *, hit):
    """The blows of a model that charges a defenceless one."""
    charger, target = scene.face_off(warrior, squad(A=0), inches=3)
    scene.dice(charge=[3, 3], hit=[1] * hit)
    scene.charge(charger, target)
    scene.fight()
    (used,) = scene.events(WeaponUsed)
    return used


@pytest.mark.rule("hh2.special.unwieldy")
@pytest.mark.parametrize(
    ("rule", "kind", "step"),
    [
        ("", "Infantry", 4),
        ("Unwieldy", "Infantry", 1),
        ("Unwieldy", "Dreadnought", 4),
        ("Unwieldy", "Infantry (Monstrous)", 4),
    ],
)
def test_an_unwieldy_weapon_strikes_last_except_in_the_largest_hands(scene, rule, kind, step):
    assert blows(scene, squad(1, blade(rule), kind=kind), hit=2).rule == f"Initiative step {step}"


@pytest.mark.parametrize(("rule", "attacks"), [("", 3), ("Two-handed", 2)])
def test_a_two_handed_weapon_gains_no_attack_from_a_second_weapon(scene, rule, attacks):
    assert blows(scene, squad(1, blade(rule, s=10, ap=1), BOLT_PISTOL), hit=attacks).attacks == attacks


@pytest.mark.rule("hh2.special.specialist-weapon")
@pytest.mark.parametrize(("second", "attacks"), [(BOLT_PISTOL, 2), (blade("Specialist Weapon", name="Claw"), 3)])
def test_a_specialist_weapon_pairs_only_with_another(scene, second, attacks):
    fist = blade("Specialist Weapon", s=10, ap=1, name="Fist")

    assert blows(scene, squad(1, fist, second), hit=attacks).attacks == attacks


def test_skyfire_makes_snap_shots_at_troops_on_the_ground(scene):
    firer, target = scene.face_off(squad(1, gun("Heavy 1, Skyfire")), squad(), inches=10)
    scene.dice(hit=[5])

    scene.shoot(firer, target)

    assert needed(scene, "hit") == [6]
