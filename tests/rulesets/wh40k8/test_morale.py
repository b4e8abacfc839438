import pytest

from tests.rulesets.wh40k8.troops import squad, together
from wartable.engine import events
from wartable.engine.answers import Picked
from wartable.rulesets.wh40k8.casualties import slay
from wartable.rulesets.wh40k8.stratagems import command_points
from wartable.rulesets.wh40k8.terms import Phase

pytestmark = pytest.mark.rule("wh40k8.morale.test")


def lose(scene, piece, count):
    for model in piece.unit.models[-count:]:
        scene.run(slay(scene.battle, model, rule="test"))


@pytest.mark.parametrize(("die", "left"), [(5, 7), (6, 6)])
def test_a_model_flees_for_each_point_over_the_highest_leadership(scene, die, left):
    ours, _ = scene.face_off(together(squad(1, Ld=8), squad(9)), squad(), inches=12)
    lose(scene, ours, 3)
    scene.dice(morale=[die])

    scene.play(Phase.MORALE)

    assert len(ours) == left
    assert ours.models[0] in ours.unit.models


def test_the_active_player_tests_first_and_only_for_this_turns_losses(scene):
    ours, theirs = scene.face_off(squad(10), squad(10), inches=12)
    scene.next_turn()
    lose(scene, ours, 4)
    lose(scene, theirs, 4)
    scene.dice(morale=[6, 1])

    scene.play(Phase.MORALE)
    scene.next_turn()
    scene.play(Phase.MORALE)

    assert (len(ours), len(theirs)) == (6, 3)


def test_the_player_chooses_who_flees(scene):
    ours, _ = scene.face_off(squad(6), squad(), inches=12)
    lose(scene, ours, 3)
    scene.dice(morale=[6]).answer("Fleeing", Picked((0, 1)))

    scene.play(Phase.MORALE)

    assert ours.unit.models == [2]


def test_a_whole_unit_may_flee(scene):
    ours, _ = scene.face_off(squad(8), squad(), inches=12)
    lose(scene, ours, 6)
    scene.dice(morale=[6])

    scene.play(Phase.MORALE)

    assert scene.events(events.Destroyed, unit=ours.id)


@pytest.mark.parametrize(
    ("rule", "dice", "left"),
    [
        ("Pass Morale tests", [], 5),
        ("Most that flee (1)", [6], 4),
        ("Re-roll Morale (failed)", [6, 2], 5),
        ("Morale modifier (+1)", [2], 4),
    ],
)
def test_abilities_change_the_test(scene, rule, dice, left):
    ours, _ = scene.face_off(squad(10, rules=[rule]), squad(), inches=12)
    lose(scene, ours, 5)
    scene.dice(morale=dice)

    scene.play(Phase.MORALE)

    assert len(ours) == left


@pytest.mark.rule("wh40k8.stratagem.insane-bravery")
def test_insane_bravery_passes_a_test_before_it_is_rolled(scene):
    ours, _ = scene.face_off(squad(10), squad(), inches=12, command_points=(2, 0))
    lose(scene, ours, 8)
    scene.answer("Insane Bravery", "Insane Bravery")

    scene.play(Phase.MORALE)

    assert (len(ours), command_points(scene.battle, 0)) == (2, 0)


@pytest.mark.rule("wh40k8.stratagem.insane-bravery")
def test_insane_bravery_is_not_offered_for_a_test_that_cannot_fail(scene):
    ours, _ = scene.face_off(squad(10), squad(), inches=12, command_points=(2, 0))
    lose(scene, ours, 1)
    scene.dice(morale=[6])

    scene.play(Phase.MORALE)

    assert not scene.offered("Insane Bravery")
