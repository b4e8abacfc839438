import pytest

from tests.rulesets.hh2.troops import tactical_squad


@pytest.mark.rule("hh2.reaction.return-fire")
def test_models_slain_by_the_volley_still_return_fire(scene):
    firers, targets = scene.face_off(tactical_squad(2), tactical_squad(1), inches=18)
    scene.dice(hit=[3, 3], wound=[4, 1], save=[2]).dice(hit=[5], wound=[6], save=[1])

    scene.shoot(firers, targets, reaction="Return Fire")

    assert (len(firers), len(targets)) == (1, 0)
