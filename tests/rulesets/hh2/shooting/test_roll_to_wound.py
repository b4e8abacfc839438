import pytest

from tests.rulesets.hh2.firing_range import (
    RIFLE,
    needed,
    refusals,
    unarmoured,
)
from tests.rulesets.hh2.troops import BOLT_PISTOL, gun, squad

pytestmark = pytest.mark.rule("hh2.shooting.roll-to-wound")


@pytest.mark.parametrize(("toughness", "need"), [(1, 2), (2, 2), (3, 3), (4, 4), (5, 5), (6, 6), (7, 6)])
def test_the_chart_compares_strength_with_toughness(scene, toughness, need):
    firer, target = scene.face_off(squad(1, gun("Assault 2", s=4)), unarmoured(2, T=toughness), inches=10)
    scene.dice(hit=[3, 3], wound=[need - 1, need])

    scene.shoot(firer, target)

    assert len(target) == 1


def test_toughness_four_above_the_strength_cannot_be_wounded(scene):
    firer, target = scene.face_off(squad(1, RIFLE), unarmoured(T=8), inches=10)
    scene.dice(hit=[6])

    scene.shoot(firer, target)

    assert (len(target), list(refusals(scene))) == (1, ["Roll To Wound"])


@pytest.mark.parametrize(("frail", "tough", "need"), [(3, 2, 3), (2, 3, 5), (2, 2, 5)])
def test_the_majority_toughness_is_used_and_the_higher_if_they_tie(scene, frail, tough, need):
    firer, target = scene.face_off(squad(1, RIFLE), squad(frail, T=3) + squad(tough, T=5, W=3), inches=10)
    scene.dice(hit=[3], wound=[1])

    scene.shoot(firer, target)

    assert needed(scene, "wound") == [need]


def test_the_majority_is_counted_afresh_for_each_weapon(scene):
    target_unit = unarmoured(2, T=3) + unarmoured(1, T=5, kind="Infantry (Character)")
    firers, target = scene.face_off(squad(1, RIFLE) + squad(1, BOLT_PISTOL), target_unit, inches=10)
    scene.dice(hit=[3, 3], wound=[3, 3])

    scene.shoot(firers, target)

    assert needed(scene, "wound") == [3, 5]
