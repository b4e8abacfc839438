"""The Secondary Objectives, and how a battle ends."""

import pytest

from tests.rulesets.hh3.missions.fields import CRUCIBLE, WAR_OF_GODS, end_battle_turn, kill, scoring_only, victory
from tests.rulesets.hh3.troops import squad, titan, vehicle
from wartable.engine.attachments import join
from wartable.engine.events import NotApplied
from wartable.engine.missions.stakes import Bounty
from wartable.rulesets.hh3.terms import ROUTED


def armies(scene, name, first, second, mission=CRUCIBLE):
    pieces = scene.muster(first, second, mission=scoring_only(mission, name))
    for number, piece in enumerate(pieces):
        scene.line_up(piece, 6 + 10 * number)
    return pieces


@pytest.mark.rule("hh3.objective.slay-the-warlord", "hh3.objective.giant-killer")
@pytest.mark.parametrize(
    ("name", "role", "points"),
    [
        ("Slay the Warlord", "High Command", 2),
        ("Slay the Warlord", "Command", 0),
        ("Giant Killer", "Lord of War", 2),
        ("Giant Killer", "Warlord", 2),
        ("Giant Killer", "Armour", 0),
    ],
)
def test_the_first_unit_of_a_role_to_fall_scores_once_in_either_turn(scene, name, role, points):
    first, second, _ = armies(scene, name, [squad(role=role), squad(role=role)], [squad()])
    kill(scene, first)
    assert victory(scene) == [0, points]
    kill(scene, second)
    assert victory(scene) == [0, points]


def test_a_warlord_is_sought_and_slain_in_the_unit_that_he_has_joined(scene):
    _, warlord, host = armies(scene, "Slay the Warlord", [squad()], [squad(role="High Command"), squad(2)])
    join(scene.battle, warlord.unit, host.unit, rule="Scene")
    assert scene.battle.mission.scoring[0].stakes(scene.battle, 0) == [Bounty(2, (host.id,))]
    scene.battle.slay(scene.battle.models[warlord.models[0]], rule="Scene")
    assert victory(scene) == [2, 0]


@pytest.mark.rule("hh3.objective.first-strike")
@pytest.mark.parametrize(("battle_turn", "victim", "score"), [(1, 1, [4, 0]), (2, 1, [0, 0]), (1, 0, [0, 0])])
def test_first_strike_is_for_a_kill_in_ones_own_first_turn(scene, battle_turn, victim, score):
    pieces = armies(scene, "First Strike", [squad()], [squad()])
    scene.battle.state.round = battle_turn
    kill(scene, pieces[victim], by=pieces[1 - victim])
    assert victory(scene) == score


@pytest.mark.rule("hh3.special.expendable")
@pytest.mark.parametrize(("rule", "points"), [("Expendable (1)", 3), ("Expendable (5)", 1)])
def test_an_expendable_unit_yields_fewer_points_but_at_least_one(scene, rule, points):
    ours, theirs = armies(scene, "First Strike", [squad()], [squad(2, rules=[rule])])
    kill(scene, theirs, by=ours)
    assert victory(scene) == [points, 0]


@pytest.mark.rule("hh3.titan.objectives")
def test_what_a_titan_destroys_earns_no_secondary_objective(scene):
    engine, theirs = armies(scene, "First Strike", [titan()], [vehicle()])
    kill(scene, theirs, by=engine)
    assert victory(scene) == [0, 0]
    assert scene.events(NotApplied, rule="First Strike", unit=theirs.id)


@pytest.mark.rule("hh3.objective.last-man-standing")
@pytest.mark.parametrize(("is_routed", "score", "winners"), [(False, (2, 0), (0,)), (True, (0, 0), ())])
def test_last_man_standing_counts_the_units_that_are_not_routed(scene, is_routed, score, winners):
    ours, *_ = armies(scene, "Last Man Standing", [squad(), squad()], [squad(3)])
    if is_routed:
        scene.battle.give(ours.unit, ROUTED)
    assert end_battle_turn(scene, 3) is None
    outcome = end_battle_turn(scene, 4)
    assert (outcome.vp, outcome.winners) == (score, winners)


@pytest.mark.rule("hh3.objective.last-man-standing")
def test_sudden_death_gives_three_points_and_no_last_man_standing_and_need_not_win(scene):
    _, theirs = armies(scene, "Last Man Standing", [squad()], [squad()])
    kill(scene, theirs)
    scene.battle.state.players[1].vp = 4
    outcome = end_battle_turn(scene, 2)
    assert (outcome.vp, outcome.winners) == ((3, 4), (1,))


def test_an_engine_kill_mission_lasts_four_turns_whoever_is_left(scene):
    _, theirs = armies(scene, "Last Man Standing", [titan()], [titan()], WAR_OF_GODS)
    kill(scene, theirs)
    assert end_battle_turn(scene, 2) is None
    assert end_battle_turn(scene, 4).vp == (3, 0)
