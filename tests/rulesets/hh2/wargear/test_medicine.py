import pytest

from tests.rulesets.hh2.manoeuvres import needed, sacrifice
from tests.rulesets.hh2.troops import gun, squad

PLASMA = gun("Assault 1", s=7, ap=2)


def shoot_the_first_of(scene, troops, mitigation):
    firer, target = scene.face_off(squad(1, PLASMA), troops, inches=10)
    sacrifice(scene, target.models[0])
    scene.dice(hit=[6], wound=[6], mitigation=mitigation).shoot(firer, target)
    return target


@pytest.mark.rule("hh2.wargear.narthecium")
@pytest.mark.parametrize("kind", ["Infantry", "Cavalry"])
def test_a_narthecium_gives_the_whole_unit_feel_no_pain(scene, kind):
    patients = shoot_the_first_of(scene, squad(2, kind=kind) + squad(kind=kind, rules=["Narthecium"]), [5])

    assert (len(patients), needed(scene, "mitigation")) == (3, [5])


@pytest.mark.rule("hh2.wargear.narthecium")
@pytest.mark.parametrize("kind", ["Infantry (Artillery)", "Automata"])
def test_a_narthecium_cannot_treat_a_machine(scene, kind):
    assert len(shoot_the_first_of(scene, squad(kind=kind) + squad(rules=["Narthecium"]), [])) == 1


def test_an_auto_medicus_is_a_lesser_narthecium(scene):
    shoot_the_first_of(scene, squad(2) + squad(rules=["Auto-medicus"]), [6])

    assert needed(scene, "mitigation") == [6]
