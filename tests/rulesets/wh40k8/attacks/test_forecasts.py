import pytest

from tests.rulesets.wh40k8.attacks.firing import uses_of
from tests.rulesets.wh40k8.troops import BOLT_PISTOL, BOLTGUN, blade, gun, squad
from wartable.engine.effects_battle import NO_FACTS
from wartable.engine.marks import Status
from wartable.engine.state import Lasts
from wartable.rulesets.wh40k8.attacks.forecasts import harm, likeness, mortal_harm, risk
from wartable.rulesets.wh40k8.attacks.prospects import blows, firepower
from wartable.rulesets.wh40k8.terms import Fact

A_BOLT = 10 * 2 / 3 / 2 / 3
"""The points' worth of Marines that one shot of a Marine's boltgun takes."""


def test_harm_is_in_points_and_wastes_excess_damage(scene):
    firer, target = scene.face_off(squad(1, gun("Heavy 1", d=3), gun("Heavy 90")), squad(2), inches=9)

    assert [harm(scene.battle, use, target.unit) for use in uses_of(firer, target)] == pytest.approx([A_BOLT, 20])


def test_mortal_wounds_and_overheating_have_their_price(scene):
    plasma = gun("Assault 2", "Overheats (slain)", "Re-roll hits (1)")
    firer, target = scene.face_off(squad(1, plasma), squad(5, rules=["Ignore wounds (5+)"]), inches=9)

    assert risk(scene.battle, uses_of(firer, target)[0], target.unit) == pytest.approx(10 * (1 - (35 / 36) ** 2))
    assert [mortal_harm(scene.battle, target.unit, wounds) for wounds in (3, 30)] == pytest.approx([20, 50])


def test_firepower_is_guns_or_pistols_and_one_grenade(scene):
    firers, target = scene.face_off(squad(2, BOLTGUN, BOLT_PISTOL, gun("Grenade 3", inches=6)), squad(5), inches=9)

    bands = firepower(scene.battle, firers.unit, target.unit, NO_FACTS)

    assert [(band.inches, round(band.harm / A_BOLT, 6)) for band in bands] == [(6, 5), (12, 4), (24, 2)]
    assert not firepower(scene.battle, firers.unit, target.unit, frozenset({Fact.ADVANCED}))


def test_blows_use_the_best_weapon_as_far_as_it_may_be_used_and_every_extra_attack(scene):
    weapons = blade("Extra attacks (1)"), blade("Only one attack", ap=-4)
    fighter, target = scene.face_off(squad(1, *weapons, A=2, rules=["Rage = Extra attacks (1)"]), squad(5), inches=9)

    assert blows(scene.battle, fighter.unit, target.unit, NO_FACTS) == pytest.approx((3 + 2 + 1) * A_BOLT)


def test_estimates_follow_a_status_that_is_given_later(scene):
    firer, target = scene.face_off(squad(1, gun("Heavy 1")), squad(5), inches=9)
    battle, before = scene.battle, likeness(scene.battle, target.unit)
    (plain,) = firepower(battle, firer.unit, target.unit, NO_FACTS)

    battle.give(target.unit, Status("Smoke = To be hit (-2)", Lasts.TURN))

    assert likeness(battle, target.unit) != before
    assert firepower(battle, firer.unit, target.unit, NO_FACTS)[0].harm == pytest.approx(plain.harm / 2)
