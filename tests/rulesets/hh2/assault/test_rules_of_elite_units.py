import pytest

from tests.rulesets.hh2.manoeuvres import blows, charge_distances, melee
from tests.rulesets.hh2.troops import blade, gun, squad
from wartable.rulesets.hh2.assault.challenges import ISSUE
from wartable.rulesets.hh2.terms import PINNED

KING = {"kind": "Infantry (Character)", "rules": ["Independent Character"], "A": 0}


@pytest.mark.parametrize(
    ("name", "pair", "attacks"),
    [
        ("Lightning Claw", "Pair of Lightning Claws", 3),
        ("Raven's Talons", "Pair of Raven's Talons", 3),
        ("Power fist", "Pair of Lightning Claws", 2),
    ],
)
def test_paired_claws_give_two_further_attacks(scene, name, pair, attacks):
    claw = blade("Specialist Weapon", name=name)
    bearer, _ = melee(scene, squad(1, claw, claw, rules=[pair]), squad(A=0))

    scene.dice(hit=[1] * attacks).fight()

    assert blows(scene) == [(bearer.id, 4, attacks)]


def test_a_measured_strike_is_one_attack(scene):
    bearer, _ = melee(scene, squad(1, blade("Measured Strike"), A=4), squad(A=0))

    scene.dice(hit=[1]).fight()

    assert blows(scene) == [(bearer.id, 4, 1)]


@pytest.mark.parametrize(("pinned", "inches", "attacks"), [(False, 8, 2), (True, 9, 3)])
def test_bloody_murder_speeds_a_charge_at_the_pinned_and_adds_an_attack(scene, pinned, inches, attacks):
    killers, prey = scene.face_off(squad(rules=["Bloody Murder"]), squad(A=0), inches=4)
    if pinned:
        scene.battle.give(prey.unit, PINNED)

    scene.dice(charge=[4, 4], hit=[1] * attacks).charge(killers, prey)
    scene.fight()

    assert (charge_distances(scene), blows(scene)) == ([inches], [(killers.id, 4, attacks)])


@pytest.mark.parametrize(("foe", "rerolls"), [({"A": 0}, []), (KING, [2])])
def test_kingslayers_re_roll_ones_against_an_independent_character(scene, foe, rerolls):
    melee(scene, squad(A=2, rules=["Kingslayers"]), squad(**foe))

    scene.dice(hit=[1, 2, *rerolls]).fight()

    scene.assert_all_used()


def test_kingslayers_re_roll_every_miss_in_a_challenge(scene):
    _, king = melee(scene, squad(kind="Infantry (Character)", rules=["Kingslayers"]), squad(**KING))

    scene.answer(ISSUE, "Challenge with").dice(hit=[2, 6], wound=[6], save=[1]).fight()

    assert len(king) == 0


@pytest.mark.parametrize(("kind", "attacks"), [("Heavy 1", 2), ("Heavy 1, Grav Wave", 1)])
def test_a_charge_at_a_grav_wave_is_disordered(scene, kind, attacks):
    charger, target = scene.face_off(squad(), squad(1, gun(kind), A=0), inches=4)

    scene.dice(charge=[6, 6], hit=[1] * attacks).charge(charger, target)
    scene.fight()

    assert blows(scene) == [(charger.id, 4, attacks)]
