import pytest

from tests.rulesets.hh2.firing_range import flamer, may_target, needed, unarmoured
from tests.rulesets.hh2.tank_range import CRUISING_SPEED, FLAK, LANCE, deploy, has_driven, shots
from tests.rulesets.hh2.troops import gun, squad, vehicle
from wartable.rulesets.hh2.terms import NIGHT
from wartable.rulesets.hh2.vehicles.terms import ZOOMING

AIMED, SNAP = 3, 6
FLYER, SKIMMER, TANK = (vehicle(kind=kind) for kind in ("Vehicle (Flyer)", "Vehicle (Skimmer)", "Vehicle"))
night_vision = pytest.mark.rule("hh2.special.night-vision")


def stage(scene, ours, theirs):
    pieces = deploy(scene, ours, (28, 20), enemy=theirs)
    for piece in pieces:
        if "Flyer" in scene.battle.profiles[piece.models[0]].sub_types:
            scene.battle.give(scene.battle.models[piece.models[0]], ZOOMING)
    return pieces


@pytest.mark.parametrize(("firer", "need"), [(squad(1, LANCE), SNAP), (vehicle(LANCE, kind="Vehicle (Flyer)"), AIMED)])
def test_only_another_flyer_aims_at_a_zooming_flyer(scene, firer, need):
    scene.shoot(*stage(scene, firer, FLYER))

    assert needed(scene, "hit") == [need]


@pytest.mark.rule("hh2.special.skyfire")
@pytest.mark.parametrize(("target", "need"), [(FLYER, AIMED), (SKIMMER, AIMED), (TANK, SNAP)])
def test_skyfire_is_aimed_only_at_what_flies(scene, target, need):
    scene.shoot(*stage(scene, squad(1, gun("Heavy 1, Skyfire", s=9)), target))

    assert needed(scene, "hit") == [need]


@pytest.mark.parametrize("arm", [flamer(), gun("Heavy 1, Blast, Skyfire")])
def test_no_marker_can_be_aimed_at_a_zooming_flyer(scene, arm):
    assert not may_target(scene, *stage(scene, squad(1, arm), FLYER))


def test_a_zooming_flyer_aims_four_weapons(scene):
    flyer, enemy = stage(scene, vehicle(*[FLAK] * 5, kind="Vehicle (Flyer)"), unarmoured())
    has_driven(scene, flyer, CRUISING_SPEED)

    scene.shoot(flyer, enemy)

    assert [need for _, need in shots(scene)] == [AIMED] * 4 + [SNAP]


@pytest.mark.rule("hh2.special.strafing-run")
@pytest.mark.parametrize(("target", "need"), [(TANK, AIMED - 1), (FLYER, AIMED)])
def test_a_strafing_run_helps_against_all_but_flyers(scene, target, need):
    scene.shoot(*stage(scene, vehicle(LANCE, kind="Vehicle (Flyer)", rules=["Strafing Run (1)"]), target))

    assert needed(scene, "hit") == [need]


@night_vision
def test_one_model_with_night_vision_frees_its_unit_from_the_dark(scene):
    firers, target = scene.face_off(squad(1, LANCE) + squad(rules=["Night Vision"]), unarmoured(), inches=30)
    scene.battle.give(scene.battle.state, NIGHT)

    scene.dice(hit=[1]).shoot(firers, target)

    assert needed(scene, "hit") == [AIMED]


@night_vision
def test_night_vision_denies_shrouded(scene):
    firers = squad(1, LANCE) + squad(rules=["Night Vision"])
    firers, target = scene.face_off(firers, unarmoured(rules=["Shrouded (2+)"]), inches=10)

    scene.dice(hit=[6], wound=[6]).shoot(firers, target)

    assert not len(target)
