import pytest

from tests.rulesets.hh2.firing_range import fired
from tests.rulesets.hh2.manoeuvres import blows, crater, melee, needed
from tests.rulesets.hh2.troops import BOLTER, gun, squad
from wartable.rulesets.hh2.shooting.phase import shoot_with_a_unit
from wartable.rulesets.hh2.shooting.targeting import targets
from wartable.rulesets.hh2.terms import NIGHT, Phase


@pytest.mark.parametrize(
    ("gear", "sees"), [("Power Armour", 0), ("Preysight", 1), ("Infravisor", 1), ("Cognis-Signum", 1)]
)
def test_optics_see_far_at_night(scene, gear, sees):
    firer, _ = scene.face_off(squad(1, gun("Assault 1", inches=36), rules=[gear]), squad(), inches=30)
    scene.battle.give(scene.battle.state, NIGHT)

    assert len(targets(scene.battle, firer.unit)) == sees


def test_an_infravisor_improves_ballistic_skill(scene):
    firer, target = scene.face_off(squad(1, BOLTER, rules=["Infravisor"]), squad(), inches=20)

    scene.dice(hit=[1]).shoot(firer, target)

    assert needed(scene, "hit") == [2]


def test_a_cognis_signum_gives_up_its_bearers_shot_to_improve_the_others(scene):
    scene.face_off(squad(2, BOLTER, rules=["Cognis-Signum"]) + squad(2, BOLTER), squad(), inches=20)
    scene.enter(Phase.SHOOTING)

    scene.answer("Choose a Target", "Direct").dice(hit=[1] * 3).perform(shoot_with_a_unit())

    assert (fired(scene), needed(scene, "hit")) == ([("Bolter", 3)], [2])
    assert not any("Direct" in label for label in scene.offered("Choose a Target"))


def test_cameleoline_shrouds_its_wearer(scene):
    firer, scout = scene.face_off(squad(1, gun("Assault 1", ap=2)), squad(rules=["Cameleoline"]), inches=20)

    scene.dice(hit=[6], wound=[6], mitigation=[6]).shoot(firer, scout)

    assert len(scout) == 1


@pytest.mark.parametrize(("rules", "step"), [([], 1), (["Grenade Harness"], 4)])
def test_a_grenade_harness_keeps_initiative_through_terrain(scene, rules, step):
    charger, target = scene.face_off(squad(rules=rules), squad(A=0), inches=4, terrain=[crater(22, 15, 30, 25)])

    scene.dice(charge=[6, 6], hit=[1, 1]).charge(charger, target)
    scene.fight()

    assert blows(scene) == [(charger.id, step, 2)]


@pytest.mark.parametrize(("ours", "theirs", "needs"), [(["Rad Grenades"], [], [3, 4]), ([], ["Rad Grenades"], [4, 3])])
def test_rad_grenades_lower_the_enemys_toughness_whoever_charges(scene, ours, theirs, needs):
    charger, target = scene.face_off(squad(I=5, rules=ours), squad(rules=theirs), inches=4)

    scene.dice(charge=[6, 6], hit=[6, 1, 6], wound=[1, 1]).charge(charger, target)
    scene.fight()

    assert needed(scene, "wound") == needs


def test_rad_grenades_do_nothing_in_a_later_round(scene):
    melee(scene, squad(rules=["Rad Grenades"]), squad(A=0))

    scene.dice(hit=[6], wound=[1]).fight()

    assert needed(scene, "wound") == [4]
