import pytest

from tests.rulesets.hh2.firing_range import (
    RIFLE,
    needed,
    unarmoured,
)
from tests.rulesets.hh2.troops import gun, squad
from wartable.rulesets.hh2.terms import FALLING_BACK

pytestmark = pytest.mark.rule("hh2.core.basic-vs-advanced")


def test_a_special_rule_overrides_the_basic_rule_for_its_bearer_alone(scene):
    cannon = gun("Heavy 1")
    firers, target = scene.face_off(squad(1, cannon, rules=["Relentless"]) + squad(1, cannon), squad(), inches=18)
    scene.move(firers, by=(1, 0))
    scene.dice(hit=[1, 1])

    scene.shoot(firers, target)

    assert needed(scene, "hit") == [3, 6]


def test_a_rule_that_waives_morale_checks_overrides_the_check_for_casualties(scene):
    firer, fearless = scene.face_off(squad(1, RIFLE), unarmoured(2, rules=["Fearless"]), inches=10)
    scene.dice(hit=[3], wound=[4])
    scene.shoot(firer, fearless)

    scene.end_phase()

    assert (len(fearless), fearless.has(FALLING_BACK)) == (1, False)
