import pytest

from tests.rulesets.hh2.firing_range import fired
from tests.rulesets.hh2.manoeuvres import PASS, leaderships
from tests.rulesets.hh2.troops import gun, squad
from wartable.rulesets.hh2.leadership import leadership_test
from wartable.rulesets.hh2.routines import run_for_every_unit
from wartable.rulesets.hh2.terms import Fact, Phase, Timing


def battery(scene, gunners):
    rules = ["Legion Artillerists"]
    rapiers = squad(2, gun("Heavy 1", name="Rapier"), kind="Infantry (Artillery)", Ld=1, rules=rules)
    return scene.face_off(rapiers + squad(gunners, rules=rules), squad(), inches=20)


@pytest.mark.parametrize("gunners", [1, 2])
def test_only_as_many_guns_fire_as_there_are_gunners(scene, gunners):
    guns, target = battery(scene, gunners)
    scene.enter(Phase.SHOOTING)
    scene.run(run_for_every_unit(scene.battle, Timing.START_OF_PHASE))

    scene.dice(hit=[1] * gunners).shoot(guns, target)

    assert fired(scene) == [("Rapier", gunners)]


@pytest.mark.parametrize(("gunners", "tests"), [(1, [7, 7]), (2, [8, None])])
def test_a_full_crew_is_steadier_and_is_never_pinned(scene, gunners, tests):
    guns, _ = battery(scene, gunners)
    scene.dice(leadership=PASS * len(list(filter(None, tests))))

    for test in (Fact.MORALE_CHECK, Fact.PINNING_TEST):
        scene.run(leadership_test(scene.battle, guns.unit, test))

    assert leaderships(scene) == tests
