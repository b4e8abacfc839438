"""Controlling and scoring Objective markers."""

import pytest

from tests.rulesets.hh3.missions.fields import CRUCIBLE, TAKE_AND_HOLD, kill, mark, scoring_only, victory, vp
from tests.rulesets.hh3.troops import squad, titan, together, vehicle
from wartable.engine.missions.stakes import Contest
from wartable.rulesets.heresy.terms import LOCKED
from wartable.rulesets.hh3.assault.terms import COMBAT, FELL_BACK
from wartable.rulesets.hh3.routines import run_for_every_unit
from wartable.rulesets.hh3.terms import PINNED, Phase, Timing

CAPTURE = "Capture Objective Markers"
MARKERS = scoring_only(CRUCIBLE, CAPTURE)


def contest(scene, ours, theirs=None, mission=MARKERS, value=2):
    """Our unit is 1.5" west of a marker, and any of theirs is 1.5" east of it."""
    pieces = scene.muster([ours], [theirs or squad()], mission=mission)
    mark(scene, (30, 21.5), value)
    scene.line_up(pieces[0], 28)
    scene.line_up(pieces[1], 32 if theirs else 60)
    return pieces


@pytest.mark.rule("hh3.objective.objective-markers")
@pytest.mark.parametrize(("x", "points"), [(26.5, 2), (26.4, 0)])
def test_a_marker_is_held_from_within_three_inches_of_its_centre(scene, x, points):
    ours, _ = scene.muster([squad()], [squad()], mission=MARKERS)
    mark(scene, (30, 20))
    scene.line_up(ours, x)
    assert victory(scene) == [points, 0]


@pytest.mark.rule("hh3.objective.objective-markers")
@pytest.mark.parametrize(("ours", "holder"), [(3, 0), (2, None), (1, 1)])
def test_the_higher_tactical_strength_takes_a_marker_and_only_the_active_player_scores(scene, ours, holder):
    contest(scene, squad(ours), squad(2))
    assert scene.battle.holder(scene.battle.state.markers[0]) == holder
    assert victory(scene) == [2 * (holder == 0), 0]


def test_two_units_do_not_add_their_strengths(scene):
    one, other, enemy = scene.muster([squad(2), squad(2)], [squad(3)], mission=MARKERS)
    mark(scene, (30, 21.5))
    for piece, x in ((one, 27.5), (other, 28.7), (enemy, 32)):
        scene.line_up(piece, x)
    assert victory(scene) == [0, 0]


def test_a_unit_holds_only_the_marker_that_its_player_names(scene):
    contest(scene, squad(3))
    mark(scene, (26, 21.5), value=3)
    scene.answer("Controlling Objectives", "Objective 2")
    assert victory(scene) == [3, 0]


@pytest.mark.rule("hh3.special.heedless", "hh3.titan.objectives")
@pytest.mark.parametrize(
    "sheet",
    [
        vehicle(),
        titan(),
        squad(2, kind="Cavalry"),
        squad(2, kind="Automata"),
        together(squad(), squad(rules=["Heedless"])),
    ],
)
def test_some_units_neither_hold_nor_contest(scene, sheet):
    contest(scene, squad(1), sheet)
    assert victory(scene) == [2, 0]


@pytest.mark.parametrize("status", [PINNED, LOCKED])
def test_a_unit_with_a_status_or_in_combat_holds_nothing(scene, status):
    ours, _ = contest(scene, squad(3))
    scene.battle.give(ours.unit, status)
    assert victory(scene) == [0, 0]


@pytest.mark.rule("hh3.special.line")
@pytest.mark.parametrize(("line", "others", "points"), [(2, 1, 4), (1, 1, 2)])
def test_line_adds_to_strength_and_a_majority_adds_to_the_score(scene, line, others, points):
    contest(scene, together(squad(line, rules=["Line (2)"]), squad(others)), squad(3))
    assert victory(scene) == [points, 0]


@pytest.mark.rule("hh3.special.support-unit", "hh3.special.vanguard")
@pytest.mark.parametrize(("rule", "points"), [("Support Unit (2)", 2), ("Support Unit (4)", 3), ("Vanguard (3)", 1)])
def test_some_units_score_less_than_a_marker_is_worth(scene, rule, points):
    contest(scene, squad(2, rules=[rule]), value=3)
    assert victory(scene) == [points, 0]


def begin(scene, phase):
    scene.enter(phase)
    scene.run(run_for_every_unit(scene.battle, Timing.START_OF_PHASE))


@pytest.mark.rule("hh3.special.vanguard")
@pytest.mark.parametrize(
    ("enemy", "points"), [(squad(), 3), (squad(rules=["Expendable (1)"]), 2), (squad(kind="Cavalry"), 0)]
)
def test_a_vanguard_scores_for_wiping_out_a_unit_that_holds_a_marker(scene, enemy, points):
    ours, theirs = contest(scene, squad(2, rules=["Vanguard (3)"]), enemy)
    begin(scene, Phase.SHOOTING)
    kill(scene, theirs, by=ours)
    scene.end_phase()
    assert vp(scene) == [points, 0]


@pytest.mark.rule("hh3.special.vanguard")
def test_a_vanguard_scores_once_a_turn_for_those_that_it_drives_from_a_marker(scene):
    pieces = ours, *theirs = scene.muster([squad(rules=["Vanguard (3)"])], [squad(), squad()], mission=MARKERS)
    mark(scene, (30, 21.5))
    for piece, x in zip(pieces, (29, 30, 28), strict=True):
        scene.line_up(piece, x)
        scene.battle.give(piece.unit, LOCKED)
    begin(scene, Phase.ASSAULT)
    for piece in (ours, *theirs):
        scene.battle.note(piece.unit, COMBAT, 7)
    for piece in theirs:
        scene.battle.note(piece.unit, FELL_BACK)
    scene.end_phase()
    assert vp(scene) == [3, 0]


@pytest.mark.rule("hh3.mission.hh3-take-and-hold")
def test_in_take_and_hold_a_marker_dwindles_until_it_is_gone(scene):
    contest(scene, squad(), mission=scoring_only(TAKE_AND_HOLD, CAPTURE), value=3)
    assert [victory(scene)[0] for _ in range(4)] == [3, 5, 6, 6]
    assert scene.battle.state.markers == []


@pytest.mark.rule("hh3.mission-rule.counter-offensive")
@pytest.mark.parametrize(("battle_turn", "enemy", "gained"), [(4, 8, 4), (4, 7, 2), (3, 8, 2)])
def test_a_player_on_half_the_enemys_points_scores_double_in_the_last_turn(scene, battle_turn, enemy, gained):
    contest(scene, squad())
    state = scene.battle.state
    state.round, state.players[0].vp, state.players[1].vp = battle_turn, 4, enemy
    scene.run(MARKERS.before_round(scene.battle))
    (prize,) = MARKERS.scoring[0].prizes(scene.battle, 0)
    assert (prize.points, prize.point, prize.contest) == (gained, (30, 21.5), Contest.AS_MANY)
    assert victory(scene) == [4 + gained, enemy]
