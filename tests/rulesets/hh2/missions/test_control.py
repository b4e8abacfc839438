import pytest

from tests.rulesets.hh2.missions.stage import array, scores
from tests.rulesets.hh2.troops import squad, tactical_squad
from wartable.engine.events import Scored
from wartable.rulesets.hh2.terms import FALLING_BACK, LOCKED, PINNED
from wartable.rulesets.hh2.turn import end_of_turn

CONTROL = "hh2.objective.controlling-objective-markers"
DENIAL = "hh2.objective.scoring-and-denial-units"
MARKER = 36, 24


def holds(scene):
    scene.perform(end_of_turn())
    return scores(scene, "Control the Field") == [(0, 1)]


def contest(scene, ours, theirs, *, inches=2, enemy_inches=20):
    """Two units whose nearest bases are so far from a marker, on either side of it."""
    pieces = array(scene, [ours], [theirs], markers=[MARKER])
    scene.line_up(pieces[0], 36 - 0.5 - inches, 24)
    scene.line_up(pieces[1], 36 + 0.5 + enemy_inches, 24)
    return pieces


@pytest.mark.rule(CONTROL)
@pytest.mark.parametrize(("inches", "held"), [(3, True), (3.02, False)])
def test_one_base_within_three_inches_controls_a_marker(scene, inches, held):
    contest(scene, tactical_squad(3), squad(), inches=inches)

    assert holds(scene) is held


@pytest.mark.rule(CONTROL, DENIAL)
@pytest.mark.parametrize("enemy", [squad(), tactical_squad()], ids=["Denial", "Scoring"])
@pytest.mark.parametrize(("inches", "held"), [(3, False), (3.02, True)])
def test_one_enemy_within_three_inches_denies_it_to_any_number(scene, enemy, inches, held):
    contest(scene, tactical_squad(3), enemy, inches=0, enemy_inches=inches)

    assert holds(scene) is held


@pytest.mark.rule(CONTROL)
def test_a_model_on_a_high_floor_is_not_within_reach_of_the_marker_below(scene):
    ours, _ = contest(scene, tactical_squad(), squad())
    scene.place(ours, (36, 24, 4))

    assert not holds(scene)


@pytest.mark.rule(CONTROL)
def test_a_unit_in_reach_of_two_markers_controls_the_one_that_its_player_names(scene):
    ours, _ = array(scene, [tactical_squad()], [squad()], markers=[(34, 24), (38, 24)])
    scene.place(ours, (36, 24))
    scene.answer("Controlling Objective Markers", "Objective 2")

    scene.next_turn()

    assert [(each.points, each.markers) for each in scene.events(Scored)] == [(1, (1,))]


@pytest.mark.rule(CONTROL)
def test_a_second_unit_takes_the_marker_that_the_first_cannot(scene):
    both, one, _ = array(scene, [tactical_squad()] * 2, [squad()], markers=[(34, 24), (38, 24)])
    scene.place(both, (36, 24))
    scene.place(one, (32, 24))

    scene.next_turn()

    assert scores(scene, "Control the Field") == [(0, 2)]


@pytest.mark.rule("hh2.unit-type.line", DENIAL)
def test_a_unit_without_line_does_not_score(scene):
    contest(scene, squad(3), squad())

    assert not holds(scene)


@pytest.mark.rule("hh2.unit-type.line")
@pytest.mark.parametrize("line_model_lives", [True, False])
def test_one_line_model_makes_its_unit_score_wherever_it_stands_while_it_lives(scene, line_model_lives):
    ours, _ = contest(scene, squad(3) + tactical_squad(1), squad(), inches=3)
    if not line_model_lives:
        scene.battle.slay(scene.battle.models[ours.models[-1]], rule="Test")

    assert holds(scene) is line_model_lives


@pytest.mark.rule(DENIAL)
@pytest.mark.parametrize("status", [PINNED, FALLING_BACK])
@pytest.mark.parametrize(("shaken", "enemy_inches", "held"), [(0, 20, False), (1, 2, True)], ids=["scores", "denies"])
def test_a_unit_that_is_pinned_or_falling_back_neither_scores_nor_denies(scene, status, shaken, enemy_inches, held):
    pieces = contest(scene, tactical_squad(), tactical_squad(), enemy_inches=enemy_inches)
    scene.battle.give(pieces[shaken].unit, status)

    assert holds(scene) is held


@pytest.mark.rule(DENIAL)
def test_a_unit_locked_in_combat_still_scores(scene):
    ours, _ = contest(scene, tactical_squad(), squad())
    scene.battle.give(ours.unit, LOCKED)

    assert holds(scene)
