import pytest

from tests.rulesets.hh2.firing_range import (
    RIFLE,
    fired,
    unarmoured,
    wall,
)
from tests.rulesets.hh2.troops import BOLT_PISTOL, Arm, gun, squad
from wartable.armies.army import WeaponMode
from wartable.engine.answers import Picked
from wartable.engine.events import WeaponUsed

pytestmark = pytest.mark.rule("hh2.shooting.select-a-weapon")

SELECT, FIRERS = "Select a Weapon", "Which Models can Fire"
LAUNCHER = Arm(
    "Launcher",
    (
        WeaponMode({"Range": 24, "S": 4, "AP": "-", "Type": "Assault 3"}, "Shot"),
        WeaponMode({"Range": 24, "S": 8, "AP": 3, "Type": "Assault 1"}, "Slug"),
    ),
)


def test_all_models_with_the_selected_weapon_fire_together_in_the_order_that_the_player_chooses(scene):
    firers, target = scene.face_off(squad(3, RIFLE) + squad(1, BOLT_PISTOL), squad(), inches=10)
    scene.answer(SELECT, "Bolt pistol").dice(hit=[1] * 4)

    scene.shoot(firers, target)

    assert fired(scene) == [("Bolt pistol", 1), ("Rifle", 3)]


def test_a_model_fires_only_one_of_its_weapons(scene):
    firer, target = scene.face_off(squad(1, RIFLE, BOLT_PISTOL), squad(), inches=10)
    scene.answer(SELECT, "Rifle").dice(hit=[1])

    scene.shoot(firer, target)

    assert fired(scene) == [("Rifle", 1)]


def test_a_model_that_holds_back_may_fire_another_weapon_but_not_that_one_later(scene):
    firers, target = scene.face_off(squad(3, RIFLE, BOLT_PISTOL), squad(), inches=10)
    scene.answer(SELECT, "Rifle").answer(FIRERS, Picked((0,))).dice(hit=[1] * 3)

    scene.shoot(firers, target)

    assert scene.offered(SELECT) == ["Fire Bolt pistol (2)", "Cease fire"]
    assert fired(scene) == [("Rifle", 1), ("Bolt pistol", 2)]


def test_each_mode_is_a_weapon_of_its_own_name(scene):
    firers, target = scene.face_off(squad(2, LAUNCHER), squad(), inches=10)
    scene.answer(SELECT, "Shot").answer(FIRERS, Picked((0,))).dice(hit=[1] * 4)

    scene.shoot(firers, target)

    assert fired(scene) == [("Launcher (Shot)", 3), ("Launcher (Slug)", 1)]


def test_one_weapon_fires_in_one_mode_even_for_a_model_that_may_fire_two(scene):
    firer, target = scene.face_off(squad(1, LAUNCHER, rules=["Firing Protocols (2)"]), squad(), inches=10)
    scene.answer(SELECT, "Slug").dice(hit=[1])

    scene.shoot(firer, target)

    assert fired(scene) == [("Launcher (Slug)", 1)]


@pytest.mark.parametrize(("rules", "shots"), [([], 1), (["Firing Protocols (2)"], 2)])
def test_weapons_of_one_name_fire_together_if_the_model_may_fire_both(scene, rules, shots):
    firer, target = scene.face_off(squad(1, RIFLE, RIFLE, rules=rules), squad(), inches=10)
    scene.dice(hit=[1] * shots)

    scene.shoot(firer, target)

    assert fired(scene) == [("Rifle", shots)]


def test_models_that_are_out_of_range_or_cannot_see_do_not_fire(scene):
    firers, target = scene.muster([squad(3, BOLT_PISTOL)], [squad()], terrain=[wall(21, south=21.5)])
    scene.place(firers, (20, 20), (18, 20), (20, 23))
    scene.place(target, (32, 20))
    scene.dice(hit=[1])

    scene.shoot(firers, target)

    assert scene.events(WeaponUsed)[0].models == (firers.models[0],)


def test_a_weapon_whose_only_target_in_range_has_been_slain_cannot_fire(scene):
    firers, targets = scene.muster([squad(1, RIFLE) + squad(1, BOLT_PISTOL)], [unarmoured(2)])
    scene.line_up(firers, 20)
    scene.place(targets, (32, 20), (34.5, 20))
    scene.answer(SELECT, "Rifle").answer("Allocate Wounds", lambda asked: model_numbered(asked, targets.models[0]))
    scene.dice(hit=[3], wound=[4])

    scene.shoot(firers, targets)

    assert fired(scene) == [("Rifle", 1)]


def test_a_random_number_of_shots_is_rolled_for_each_model(scene):
    firers, target = scene.face_off(squad(2, gun("Assault D3", name="Scattergun")), squad(), inches=10)
    scene.dice(shots=[1, 6], hit=[1] * 4)

    scene.shoot(firers, target)

    assert fired(scene) == [("Scattergun", 4)]


def model_numbered(decision, model):
    return Picked(([option.model for option in decision.options].index(model),))
