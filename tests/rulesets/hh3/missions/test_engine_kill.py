"""Engine Kill, the Dynamic Uplink and the Strategic Objectives."""

import pytest

from tests.rulesets.hh3.missions.fields import GIANT_KILLER, WAR_OF_GODS, kill, mark, scoring_only, victory, vp
from tests.rulesets.hh3.troops import gun, squad, titan
from wartable.engine.effects_battle import NO_FACTS
from wartable.engine.missions.stakes import Bounty
from wartable.rulesets.heresy.terms import LOCKED
from wartable.rulesets.hh3 import turn
from wartable.rulesets.hh3.missions.reserves_sub_phase import target_number
from wartable.rulesets.hh3.missions.sides import DEFENDER
from wartable.rulesets.hh3.missions.strategic_objectives import active_objective, damage_objective
from wartable.rulesets.hh3.shooting.off_table import distant_targets
from wartable.rulesets.hh3.terms import SUPPRESSED, Phase
from wartable.rulesets.hh3.titans.condition import FATE, Fate

EMPLACEMENT, BUNKER, POST = 1, 3, 5
CANNON = gun(inches=12, fp=3, s=12, d=5, traits=["Strategic"], name="Cannon")


def uplink(scene, face, ours=None, theirs=()):
    """A Titan has rolled for its Strategic Objective, far from the enemy."""
    pieces = scene.muster([ours or titan(CANNON)], list(theirs) or [squad()], mission=WAR_OF_GODS)
    for number, piece in enumerate(pieces):
        scene.line_up(piece, 55 + 3 * number if number else 6)
    scene.dice(uplink=[face]).play(Phase.START)
    return pieces


def strike(scene, engine, damage):
    damage_objective(scene.battle, engine.unit, active_objective(scene.battle, 0), damage)
    return vp(scene)[0]


def next_own_turn(scene):
    scene.next_turn()
    scene.next_turn()


@pytest.mark.rule("hh3.objective.engine-kill")
@pytest.mark.parametrize(("size", "points"), [("Scout", 8), ("Light Battle", 10), ("Battle", 12), ("Heavy Battle", 15)])
def test_a_titan_is_worth_points_by_its_class_once(scene, size, points):
    mission = scoring_only(WAR_OF_GODS, "Engine Kill")
    _, engine = scene.muster([squad()], [titan(traits=[size])], mission=mission)
    assert mission.scoring[0].stakes(scene.battle, 0) == [Bounty(points, (engine.id,))]
    kill(scene, engine)
    assert victory(scene) == victory(scene) == [points, 0]


@pytest.mark.rule("hh3.objective.engine-kill")
@pytest.mark.parametrize(
    ("end", "points"), [(Fate.REACTOR_FAILURE, 15), (Fate.REACTOR_CASCADE, 8), (Fate.TITAN_FALL, 8)]
)
def test_a_titan_that_explodes_or_falls_is_worth_half(scene, end, points):
    _, engine = scene.muster(
        [squad()], [titan(traits=["Heavy Battle"])], mission=scoring_only(WAR_OF_GODS, "Engine Kill")
    )
    scene.battle.note(engine.unit, FATE, end)
    kill(scene, engine)
    assert victory(scene) == [points, 0]


@pytest.mark.rule("hh3.mission.giant-killer")
def test_the_defender_scores_neither_markers_nor_engine_kills(scene):
    guard, engine = scene.muster([squad()], [titan()], mission=GIANT_KILLER)
    scene.battle.note(scene.battle.state.players[0], DEFENDER)
    scene.battle.state.round = 2
    scene.line_up(guard, 28)
    mark(scene, (30, 20))
    kill(scene, engine)
    assert victory(scene) == [0, 0]


@pytest.mark.rule("hh3.mission-rule.dynamic-uplink")
@pytest.mark.parametrize(
    ("face", "name"), [(2, "Macro Emplacement"), (3, "Communications Bunker"), (6, "Command Post")]
)
def test_only_a_player_with_a_titan_rolls_for_the_uplink(scene, face, name):
    uplink(scene, face)
    scene.next_turn()
    scene.play(Phase.START)
    assert (active_objective(scene.battle, 0).name, active_objective(scene.battle, 1)) == (name, None)


@pytest.mark.rule("hh3.mission-rule.dynamic-uplink")
def test_a_new_roll_stands_and_damage_is_remembered(scene):
    engine, _ = uplink(scene, BUNKER)
    strike(scene, engine, 15)
    for answer, faces, name in (("Keep", [], "Bunker"), ("Roll", [POST], "Post"), ("Roll", [BUNKER], "Bunker")):
        next_own_turn(scene)
        scene.answer("Dynamic Uplink", answer).dice(uplink=faces).play(Phase.START)
        assert active_objective(scene.battle, 0).name.endswith(name)
    assert ("Communications Bunker", "Armour 14, 5 of 20 HP") in scene.battle.panels(None)[0].rows


@pytest.mark.rule("hh3.objective.macro-emplacement")
def test_the_emplacement_pays_for_each_five_hull_points_up_to_fifteen_a_turn(scene):
    engine, _ = uplink(scene, EMPLACEMENT)
    assert [strike(scene, engine, damage) for damage in (4, 3, 30)] == [0, 5, 15]
    next_own_turn(scene)
    assert strike(scene, engine, 9) == 20
    next_own_turn(scene)
    assert strike(scene, engine, 1) == 20


@pytest.mark.rule("hh3.objective.communications-bunker")
def test_the_bunker_pays_once_and_cuts_off_the_enemys_reserves(scene):
    engine, enemy = uplink(scene, BUNKER)
    assert (strike(scene, engine, 19), target_number(scene.battle, enemy.unit)) == (0, 3)
    assert (strike(scene, engine, 1), target_number(scene.battle, enemy.unit)) == (10, 6)
    assert distant_targets(scene.battle, engine.unit) == []


@pytest.mark.rule("hh3.objective.communications-bunker")
def test_only_the_enemys_reserves_are_cut_off_and_for_the_rest_of_the_battle(scene):
    engine, enemy = uplink(scene, BUNKER)
    strike(scene, engine, 20)
    for _ in range(2):
        next_own_turn(scene)
    assert [target_number(scene.battle, each.unit) for each in (engine, enemy)] == [3, 6]


@pytest.mark.rule("hh3.objective.command-post")
def test_the_loss_of_the_command_post_suppresses_units_that_fail_a_cool_check(scene):
    engine, steady, shaken, fighting = uplink(scene, POST, theirs=[squad()] * 3)
    scene.battle.give(fighting.unit, LOCKED)
    assert strike(scene, engine, 20) == 10
    scene.dice(cool=[3, 4, 4, 4]).perform(turn.end_effects())
    assert [each.has(SUPPRESSED) for each in (steady, shaken, fighting)] == [False, True, False]


@pytest.mark.rule("hh3.titan.strategic-attacks", "hh3.objective.communications-bunker")
def test_a_strategic_attack_does_half_damage_with_a_glancing_hit(scene):
    uplink(scene, BUNKER)
    scene.dice(hit=[2, 3, 3], penetration=[2, 3]).play(Phase.SHOOTING)
    assert ("Communications Bunker", "Armour 14, 12 of 20 HP") in scene.battle.panels(None)[0].rows


@pytest.mark.rule("hh3.titan.strategic-attacks")
def test_a_blast_is_one_better_to_hit_and_makes_one_hit(scene):
    uplink(scene, EMPLACEMENT, titan(gun('Blast (5")', inches=12, s=12, d=5, traits=["Strategic"])))
    scene.dice(hit=[2], penetration=[4]).play(Phase.SHOOTING)
    assert vp(scene) == [5, 0]


def test_a_strategic_attack_is_forecast_by_the_points_that_it_should_earn(scene):
    engine, _ = uplink(scene, EMPLACEMENT)
    (target,) = distant_targets(scene.battle, engine.unit)
    penetrates, glances = 4 / 6 * 3 / 6, 4 / 6 * 1 / 6
    two_glances = 3 * glances**2 * (1 - glances) + glances**3
    points = target.points([(engine.models[0], CANNON.modes[0], NO_FACTS)])
    assert points == pytest.approx(5 * (3 * penetrates + two_glances))
    scene.next_turn()
    assert distant_targets(scene.battle, engine.unit) == []
