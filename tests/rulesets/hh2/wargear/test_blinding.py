import pytest

from tests.rulesets.hh2.manoeuvres import leaderships
from tests.rulesets.hh2.troops import gun, squad
from wartable.rulesets.hh2.wound_terms import BLINDED

GORGON = ["Gorgon Terminator Armour"]


def shoot_at_gorgons(scene, *, inches=6, firers=(), **dice):
    firer, gorgons = scene.face_off(squad(1, gun("Assault 1"), rules=firers), squad(W=2, rules=GORGON), inches=inches)
    scene.dice(hit=[6], wound=[6], **dice).shoot(firer, gorgons)
    scene.end_phase()
    return firer


@pytest.mark.parametrize(("flash", "test", "blinded"), [(3, [], False), (4, [4], False), (4, [5], True)])
def test_gorgon_armour_that_has_saved_a_wound_flashes_on_a_four(scene, flash, test, blinded):
    assert shoot_at_gorgons(scene, save=[3], flash=[flash], test=test).has(BLINDED) is blinded


@pytest.mark.parametrize(
    "case", [{"save": [1], "mitigation": [6]}, {"save": [3], "inches": 6.1}, {"save": [3], "firers": GORGON}]
)
def test_there_is_no_flash_without_a_save_or_an_enemy_to_blind(scene, case):
    assert not shoot_at_gorgons(scene, **case).has(BLINDED)


@pytest.mark.parametrize(("rules", "initiative"), [([], 4), (["Infravisor"], 1)])
def test_an_infravisor_leaves_its_whole_unit_at_initiative_one_against_blind(scene, rules, initiative):
    firer, target = scene.face_off(squad(1, gun("Assault 1, Blind")), squad() + squad(rules=rules), inches=10)

    scene.dice(hit=[6], wound=[1], test=[2]).shoot(firer, target)
    scene.end_phase()

    assert (leaderships(scene), target.has(BLINDED)) == ([initiative], initiative == 1)
