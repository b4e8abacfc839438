import pytest

from tests.rulesets.hh2.troops import squad
from wartable.rulesets.hh2.leadership import leadership
from wartable.rulesets.hh2.terms import Fact
from wartable.rulesets.hh2.wound_terms import SHELL_SHOCKED, of_degree


@pytest.mark.rule("hh2.special.inexorable", "hh2.special.stubborn")
@pytest.mark.parametrize(("rules", "value"), [([], 4), (["Inexorable"], 6), (["Inexorable", "Stubborn"], 7)])
def test_the_inexorable_heed_fear_and_no_other_penalty(scene, rules, value):
    unit, _ = scene.face_off(squad(rules=rules), squad(rules=["Fear (1)"]), inches=5)
    scene.battle.give(unit.unit, of_degree(SHELL_SHOCKED, 2))

    assert leadership(scene.battle, unit.unit, frozenset({Fact.PINNING_TEST}))[0] == value
