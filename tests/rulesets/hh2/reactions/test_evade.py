import pytest

from tests.rulesets.hh2.firing_range import (
    RIFLE,
    needed,
    refusals,
    unarmoured,
)
from tests.rulesets.hh2.troops import BOLT_PISTOL, gun, squad

pytestmark = pytest.mark.rule("hh2.reaction.evade")


def test_an_evading_unit_is_shrouded_against_every_weapon_of_the_attack(scene):
    firers, target = scene.face_off(squad(1, RIFLE) + squad(1, BOLT_PISTOL), squad(2), inches=10)
    scene.dice(hit=[3, 3], wound=[4, 4], save=[1, 1], mitigation=[5, 4])

    scene.shoot(firers, target, reaction="Evade")

    assert len(target) == 1


def test_it_ends_with_the_attack_that_provoked_it(scene):
    first, second, target = scene.muster([squad(1, RIFLE)] * 2, [unarmoured()])
    for piece, at in ((first, (20, 15)), (second, (20, 25)), (target, (30, 20))):
        scene.place(piece, at)
    scene.dice(hit=[3, 3], wound=[4, 4], mitigation=[5])

    scene.shoot(first, target, reaction="Evade")
    scene.shoot(second, target)

    assert len(target) == 0


@pytest.mark.parametrize(("own", "need"), [("Shrouded (6+)", 5), ("Shrouded (5+)", 5), ("Shrouded (3+)", 3)])
def test_it_does_not_stack_with_the_units_own_shrouded(scene, own, need):
    firer, target = scene.face_off(squad(1, RIFLE), unarmoured(rules=[own]), inches=10)
    scene.dice(hit=[3], wound=[4], mitigation=[1])

    scene.shoot(firer, target, reaction="Evade")

    assert needed(scene, "mitigation") == [need]


def test_it_does_not_help_against_a_weapon_that_ignores_cover(scene):
    firer, target = scene.face_off(squad(1, gun("Assault 1, Ignores Cover")), unarmoured(), inches=10)
    scene.dice(hit=[3], wound=[4])

    scene.shoot(firer, target, reaction="Evade")

    assert (len(target), list(refusals(scene))) == (0, ["Shrouded"])


@pytest.mark.parametrize(
    "model", [squad(1, RIFLE, M=0), squad(1, RIFLE, rules=["Fearless"])], ids=["immobile", "fearless"]
)
def test_one_model_that_cannot_evade_keeps_its_unit_from_it(scene, model):
    firer, target = scene.face_off(squad(1, RIFLE), squad(2) + model, inches=10)
    scene.dice(hit=[1])

    scene.shoot(firer, target)

    assert scene.offered("Reactions") == ["Do not react", "Return Fire"]
