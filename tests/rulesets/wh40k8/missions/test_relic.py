import pytest

from tests.rulesets.wh40k8.missions.staging import destroy, end_battle, join, seekers, walk
from tests.rulesets.wh40k8.troops import squad
from wartable.engine.answers import IllegalAnswerError
from wartable.engine.state import Outcome
from wartable.rulesets.wh40k8.casualties import slay
from wartable.rulesets.wh40k8.missions.relic import CARRYING
from wartable.rulesets.wh40k8.missions.terms import RELIC_BEARER
from wartable.rulesets.wh40k8.movement.phase import move_a_unit
from wartable.rulesets.wh40k8.movement.terms import Going

pytestmark = pytest.mark.rule("wh40k8.mission.relic")


def test_infantry_pick_it_up_and_it_goes_where_they_go(scene):
    ours, *_ = seekers(scene)
    walk(scene, ours, 34.8)
    walk(scene, ours, 28)

    assert scene.battle.state.markers[0].point == (28, 24)
    assert all(scene.battle.forbids(ours.unit, act) for act in (Going.EMBARK, Going.LEAVE_THE_TABLE))
    assert end_battle(scene) == Outcome((0,), (0, 0), "major victory")


@pytest.mark.parametrize(("ours", "x"), [(squad(keywords=["BIKER"]), 36), (squad(), 34.6)])
def test_others_and_those_who_fall_short_can_only_be_nearest(scene, ours, x):
    walk(scene, seekers(scene, ours)[0], x)

    assert end_battle(scene) == Outcome((0,), (0, 0), "minor victory")


def test_it_is_dropped_where_its_bearer_falls(scene):
    ours, *_ = seekers(scene)
    walk(scene, ours, 35)
    destroy(scene, ours)

    assert end_battle(scene) == Outcome((1,), (0, 0), "minor victory")
    assert scene.battle.state.markers[0].point == (35, 24)
    assert not CARRYING.on(scene.battle.models[ours.models[0]])


def test_his_slayer_can_step_up_and_take_it_in_the_same_phase(scene):
    ours, _, theirs = seekers(scene)
    walk(scene, ours, 35)
    destroy(scene, ours, phase="movement")
    walk(scene, theirs, 36)

    assert end_battle(scene) == Outcome((1,), (0, 0), "major victory")


def test_its_bearer_moves_no_more_than_nine_inches(scene):
    ours, *_ = seekers(scene)
    walk(scene, ours, 35)
    scene.enter("movement")
    scene.answer("Movement", scene.steps(ours, [[(25.5, 24)]]))

    with pytest.raises(IllegalAnswerError, match='9"'):
        scene.perform(move_a_unit())


def test_a_model_that_touches_it_in_passing_from_one_move_to_the_next_has_it(scene):
    ours, *_ = seekers(scene)
    scene.enter("fight")
    for rule, x in (("Pile In", 35), ("Consolidate", 38)):
        scene.battle.move(ours.unit, scene.steps(ours, [[(x, 24)]]).steps, rule=rule, allowance=6)

    assert end_battle(scene) == Outcome((0,), (0, 0), "major victory")


@pytest.mark.parametrize(("leadership", "is_carried"), [(7, True), (6, False)])
def test_its_bearer_is_the_last_to_flee_and_drops_it_if_he_does(scene, leadership, is_carried):
    ours, _ = join(scene, "relic", [(squad(4, Ld=leadership), (30, 19.5))], [(squad(), (60, 20))], [(36, 24)])
    scene.enter("movement")
    steps = scene.steps(ours, [[(35, y)] for y in (19.5, 21, 22.5, 24)]).steps
    scene.battle.move(ours.unit, steps, rule="Movement", allowance=6)
    scene.enter("shooting")
    for model in ours.models[:2]:
        scene.run(slay(scene.battle, model, rule="Scene"))

    scene.dice(morale=[6]).play("morale")

    assert RELIC_BEARER.on(scene.battle.state) == is_carried
