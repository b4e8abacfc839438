from tests.rulesets.hh2.manoeuvres import FAIL, blows, melee
from tests.rulesets.hh2.troops import blade, squad
from wartable.engine.answers import Shared


def test_a_model_whose_weapon_fails_it_strikes_with_another_at_that_ones_step(scene):
    arms = blade("Psychic Focus", s=10), blade("Unwieldy, Two-handed")
    unit, _ = melee(scene, squad(1, *arms, kind="Infantry (Psyker)", W=5, rules=["Fearless"]), squad(A=0))

    scene.answer("More than One Weapon", Shared((1, 0)))
    scene.dice(psychic=FAIL, perils=[1], hit=[1]).fight()

    assert blows(scene) == [(unit.id, 1, 1)]
