import pytest

from tests.rulesets.hh2.manoeuvres import (
    charge_sub_phase,
    cliff,
    may_charge,
)
from tests.rulesets.hh2.troops import BOLT_PISTOL, gun, squad
from wartable.rulesets.hh2.terms import FALLING_BACK, LOCKED, PINNED


@pytest.mark.rule("hh2.assault.declare-charge")
@pytest.mark.parametrize(("inches", "allowed"), [(12, True), (12.1, False)])
def test_no_unit_declares_a_charge_beyond_twelve_inches_however_fast(scene, inches, allowed):
    unit, enemy = scene.face_off(squad(M=16), squad(), inches=inches)

    assert may_charge(scene, unit, enemy) is allowed


@pytest.mark.rule("hh2.assault.declare-charge")
def test_the_target_must_be_in_sight(scene):
    unit, enemy = scene.face_off(squad(), squad(), inches=6, terrain=[cliff(23, 17, 24, 23)])

    assert not may_charge(scene, unit, enemy)


@pytest.mark.rule("hh2.assault.declare-charge")
def test_a_unit_may_charge_what_it_cannot_harm(scene):
    unit, enemy = scene.face_off(squad(), squad(T=10), inches=6)

    assert may_charge(scene, unit, enemy)


@pytest.mark.rule("hh2.assault.declare-charge")
@pytest.mark.parametrize("status", [PINNED, FALLING_BACK, LOCKED], ids=lambda status: status.name)
def test_a_unit_that_is_not_free_may_not_charge(scene, status):
    unit, enemy = scene.face_off(squad(), squad(), inches=6)

    scene.battle.give(unit.unit, status)

    assert not may_charge(scene, unit, enemy)


@pytest.mark.rule("hh2.assault.declare-charge", "hh2.assault.roll-charge-distance")
def test_a_unit_with_a_model_that_cannot_move_may_not_charge(scene):
    unit, enemy = scene.face_off(squad() + squad(M="-"), squad(), inches=2)

    assert not may_charge(scene, unit, enemy)


@pytest.mark.rule("hh2.assault.declare-charge")
@pytest.mark.parametrize(
    ("kind", "allowed"),
    [("Assault 1", True), ("Pistol 1", True), ("Rapid Fire", False), ("Heavy 1", False), ("Ordnance 1", False)],
)
def test_some_weapons_prevent_a_charge(scene, kind, allowed):
    unit, enemy = scene.face_off(squad(1, gun(kind, inches=12)), squad(), inches=8)
    scene.dice(hit=[1]).shoot(unit, enemy)

    assert may_charge(scene, unit, enemy) is allowed


@pytest.mark.rule("hh2.assault.declare-charge")
def test_a_unit_that_has_shot_charges_only_its_target(scene):
    unit, target, other = scene.muster([squad(1, BOLT_PISTOL)], [squad(), squad()])
    for piece, at in ((unit, (20, 20)), (target, (28, 20)), (other, (20, 28))):
        scene.place(piece, at)
    scene.dice(hit=[1]).shoot(unit, target)

    assert (may_charge(scene, unit, target), may_charge(scene, unit, other)) == (True, False)


@pytest.mark.rule("hh2.assault.declare-charge")
def test_a_unit_whose_charge_fails_gets_no_second_try(scene):
    unit, enemy = scene.face_off(squad(), squad(), inches=8)
    scene.dice(charge=[1, 1])

    charge_sub_phase(scene, "Charge")

    assert not may_charge(scene, unit, enemy)
