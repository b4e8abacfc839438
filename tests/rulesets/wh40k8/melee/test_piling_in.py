import pytest

from tests.rulesets.wh40k8.melee.brawl import dummy, fights, has_charged, refused
from tests.rulesets.wh40k8.troops import squad
from wartable.engine.answers import Arranged
from wartable.engine.events import Moved
from wartable.rulesets.wh40k8.fight.reach import strikers


@pytest.mark.rule("wh40k8.fight.pile-in", "wh40k8.fight.consolidate")
@pytest.mark.parametrize("rule", ["Pile In", "Consolidate"])
@pytest.mark.parametrize(
    ("paths", "words"),
    [
        ([[], [(17.5, 21)], []], "no closer"),
        ([[(20.3, 20.72)], [], []], "no closer"),
        ([[], [(20.5, 22)], []], "may move 3"),
        ([[], [(19.5, 21.2)], []], "Unit Coherency"),
        ([[], [], [(17.5, 21.5)]], None),
    ],
)
def test_each_model_moves_up_to_three_inches_and_ends_closer_to_its_nearest_enemy(scene, rule, paths, words):
    ours, theirs = scene.muster([dummy(3)], [dummy()])
    scene.place(ours, (20, 20), (17.5, 20), (15, 20))
    scene.place(theirs, (21, 20))
    scene.answer("Pile In", *[Arranged(())] * (rule != "Pile In")).answer(rule, scene.steps(ours, paths))

    if words:
        with refused(words):
            fights(scene)
    else:
        fights(scene)
        assert [model for model, _ in scene.events(Moved, rule=rule)[0].steps] == [2]


@pytest.mark.rule("wh40k8.fight.pile-in")
def test_a_model_may_not_leave_its_nearest_enemy_for_another(scene):
    ours, near, far = scene.muster([dummy()], [dummy(), dummy()])
    scene.place(ours, (20, 20))
    scene.place(near, (21.9, 20))
    scene.place(far, (16, 20))
    scene.answer("Pile In", scene.steps(ours, [[(17.2, 20)]]))

    with refused("no closer"):
        fights(scene)


@pytest.mark.rule("wh40k8.fight.pile-in")
def test_the_suggestion_brings_the_rear_of_a_column_to_bear(scene):
    ours, theirs = scene.muster([dummy(4)], [dummy(2)])
    scene.place(ours, (20, 20), (18.5, 20), (17.2, 21), (17.2, 19))
    scene.line_up(theirs, 21.9)
    scene.answer("Consolidate", Arranged(()))
    assert len(strikers(scene.battle, ours.unit, theirs.unit)) == 2

    fights(scene)

    assert strikers(scene.battle, ours.unit, theirs.unit) == ours.models


def test_a_model_that_cannot_move_does_not_pile_in(scene):
    scene.face_off(dummy(M="-"), dummy(M="-"), inches=0.9)

    assert (fights(scene), scene.asked) == ([0, 1], [])


@pytest.mark.parametrize(("neighbour", "ties_up"), [(dummy(), True), (squad(5), False)])
def test_a_victor_is_advised_to_consolidate_only_into_a_weaker_unit(scene, neighbour, ties_up):
    ours, _ = scene.face_off(squad(), neighbour, inches=3)
    has_charged(scene, ours)

    fights(scene)

    assert scene.battle.is_engaged(ours.unit) == ties_up


@pytest.mark.parametrize(("goal", "moves"), [((30, 20), True), ((18, 20), False)])
def test_a_unit_that_is_sent_back_stays_where_it_is(scene, goal, moves):
    ours, _ = scene.face_off(dummy(2), dummy(2), inches=8)
    has_charged(scene, ours)
    scene.answer("Consolidate", lambda asked: asked.toward(goal))

    fights(scene)

    assert bool(scene.events(Moved)) == moves
