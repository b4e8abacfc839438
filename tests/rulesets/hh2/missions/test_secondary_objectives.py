import pytest

from tests.rulesets.hh2.missions.stage import array, end_battle, end_game_turn, scores, skip_to, warlord, wipe_out
from tests.rulesets.hh2.troops import squad
from wartable.engine.events import Noted
from wartable.engine.turns import score
from wartable.rulesets.hh2.movement.fall_back import fall_back
from wartable.rulesets.hh2.terms import FALLING_BACK

WARLORD, RANKS, LAST_MAN = "Slay the Warlord", "Break Their Ranks", "Last Man Standing"


@pytest.mark.rule("hh2.objective.slay-the-warlord")
@pytest.mark.parametrize(("kind", "points"), [("Infantry (Character)", 1), ("Primarch", 2)])
def test_slaying_the_warlord_scores_once_and_double_for_a_primarch(scene, kind, points):
    _, lord, _ = array(scene, [squad()], [warlord(kind), squad()])

    wipe_out(scene, lord)
    scene.next_turn()
    end_battle(scene)

    assert scores(scene, WARLORD) == [(0, points)]


@pytest.mark.rule("hh2.objective.slay-the-warlord")
def test_a_warlord_lost_in_its_own_turn_scores_though_its_unit_lives(scene):
    guard, _ = array(scene, [squad(2) + warlord()], [squad()])

    scene.battle.slay(scene.battle.models[guard.models[-1]], rule="Dangerous Terrain")
    scene.next_turn()

    assert scores(scene, WARLORD) == [(1, 1)]


@pytest.mark.rule("hh2.objective.slay-the-warlord")
def test_another_hq_is_not_the_warlord(scene):
    _, deputy, _ = array(scene, [squad()], [squad(1, kind="Infantry (Character)", role="HQ", Ld=10), warlord()])

    wipe_out(scene, deputy)
    end_battle(scene)

    assert scores(scene, WARLORD) == []


def test_an_army_that_names_no_warlord_is_led_by_its_best_hq_and_is_told_so(scene):
    hero = {"kind": "Infantry (Character)"}
    *_, best = array(
        scene, [warlord()], [squad(Ld=10, **hero), squad(role="HQ", **hero), squad(role="HQ", Ld=9, **hero)]
    )

    wipe_out(scene, best)
    scene.next_turn()

    assert scores(scene, WARLORD) == [(0, 1)]
    assert [note.player for note in scene.events(Noted, rule="Warlord")] == [1]


@pytest.mark.rule("hh2.objective.break-their-ranks")
@pytest.mark.parametrize(
    ("roles", "points"), [(["Troops"], 1), (["Troops", "Fast Attack"], 1), (["Elites"], 2), (["Troops", "HQ", "HQ"], 2)]
)
def test_destroying_units_in_the_first_turn_scores_one_and_another_for_elites_or_hq(scene, roles, points):
    _, _, *victims = array(scene, [squad()], [warlord(), *(squad(role=role) for role in roles)])

    for victim in victims:
        wipe_out(scene, victim)
    scene.next_turn()

    assert scores(scene, RANKS) == [(0, points)]


@pytest.mark.rule("hh2.objective.break-their-ranks")
def test_only_a_players_own_first_turn_counts(scene):
    _, reacted_to, second, _, late = array(scene, [warlord(), squad(role="Elites"), squad()], [warlord(), squad()])

    for victim in (reacted_to, second, late):
        wipe_out(scene, victim)
        scene.next_turn()

    assert scores(scene, RANKS) == [(1, 1)]


@pytest.mark.rule("hh2.objective.break-their-ranks", "hh2.core.completely-destroyed")
def test_a_unit_that_flees_the_table_is_broken(scene):
    _, _, cowards = array(scene, [squad()], [warlord(), squad(2)])
    scene.dice(fall_back=[3, 3])

    scene.run(fall_back(scene.battle, cowards.unit))
    scene.next_turn()

    assert scores(scene, RANKS) == [(0, 1)]


@pytest.mark.rule("hh2.objective.last-man-standing")
@pytest.mark.parametrize(
    ("ours", "theirs", "scored"), [(2, 2, []), (3, 2, [(0, 1)]), (4, 2, [(0, 2)]), (2, 3, [(1, 1)])]
)
def test_more_units_at_the_end_score_one_and_twice_as_many_two(scene, ours, theirs, scored):
    array(scene, [squad()] * ours, [squad(2)] * theirs)

    scene.next_turn()
    end_battle(scene)

    assert scores(scene, LAST_MAN) == scored


@pytest.mark.rule("hh2.objective.last-man-standing")
def test_units_that_are_falling_back_are_not_counted(scene):
    *_, fleeing = array(scene, [squad()] * 2, [warlord(), squad()])
    scene.battle.give(fleeing.unit, FALLING_BACK)

    end_battle(scene)

    assert scores(scene, LAST_MAN) == [(0, 2)]


@pytest.mark.rule("hh2.mission-rule.sudden-death")
def test_a_wipe_out_ends_the_battle_with_the_game_turn_and_is_worth_a_point_but_not_the_victory(scene):
    _, theirs = array(scene, [squad()], [warlord()])
    skip_to(scene, 2)
    score(scene.battle, 1, 5, rule="Test")

    wipe_out(scene, theirs)
    scene.next_turn()
    assert scene.battle.state.outcome is None
    end_game_turn(scene)

    assert scores(scene, "Sudden Death") == [(0, 1)]
    assert (scene.battle.state.outcome.vp, scene.battle.state.outcome.winners) == ((4, 5), (1,))


@pytest.mark.rule("hh2.mission-rule.sudden-death")
@pytest.mark.parametrize(("is_deployed", "is_over"), [(True, False), (False, True)])
def test_a_unit_that_is_falling_back_keeps_the_battle_going_and_one_off_the_table_does_not(scene, is_deployed, is_over):
    ours, theirs = scene.muster([squad()], [squad()])
    scene.line_up(ours, 2)
    if is_deployed:
        scene.line_up(theirs, 60)
        scene.battle.give(theirs.unit, FALLING_BACK)

    end_game_turn(scene)

    assert (scene.battle.state.outcome is not None) is is_over


@pytest.mark.rule("hh2.mission-rule.victory-points")
@pytest.mark.parametrize(
    ("vp", "winners", "verdict"),
    [
        ((3, 3), (), "tactical draw"),
        ((0, 0), (), "tactical draw"),
        ((5, 3), (0,), "victory"),
        ((3, 6), (1,), "crushing victory"),
    ],
)
def test_the_most_points_win_and_twice_as_many_crush(scene, vp, winners, verdict):
    array(scene, [squad()], [squad()])
    for player, points in enumerate(vp):
        score(scene.battle, player, points, rule="Test")

    outcome = end_battle(scene)

    assert (outcome.vp, outcome.winners, outcome.verdict) == (vp, winners, verdict)
