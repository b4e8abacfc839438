import pytest

from tests.bots.playing import centre
from tests.rulesets.hh2.mortalis.missions.operations import purses, stage, troops
from tests.rulesets.hh2.troops import gun, squad
from wartable import GreedyBot, PlannerBot
from wartable.bots.greedy.doors import worth_of_a_door
from wartable.bots.greedy.survey import Survey
from wartable.engine.decisions import Intent, Option
from wartable.engine.events import TerrainAltered
from wartable.engine.game import Game
from wartable.engine.missions.markers import put_marker
from wartable.rulesets.hh2.mortalis.missions.markers import MARKER_RADIUS
from wartable.rulesets.hh2.mortalis.points import gain_points
from wartable.rulesets.hh2.turn import player_turn
from wartable.table.bulkheads import door, opened, wall

both_bots = pytest.mark.parametrize("bot", [GreedyBot(), PlannerBot()], ids=["greedy", "planner"])
BULKHEAD = wall((0, 20), (20, 20)), wall((22, 20), (48, 20))
GAP = (20, 20), (22, 20)


def play_a_turn(scene, bot):
    scene.battle.script = None
    scene.battle.schedule(player_turn(0))
    game = Game(scene.battle)
    while (decision := game.decision) and scene.battle.state.active == 0:
        game.answer(bot.decide(game.view(decision.player), decision))


def face(scene, ours, terrain, marker, *, enemy=None, enemy_at=(45, 45)):
    """Our models stand in a file that runs south from the gap in the bulkhead."""
    ours, theirs = stage(scene, [ours], [enemy or squad(1)], terrain=terrain)
    scene.place(ours, *((21, 18 - 1.2 * rank) for rank in range(len(ours.models))))
    scene.place(theirs, enemy_at)
    put_marker(scene.battle, 0, marker, rule="")
    return ours


def changes(scene):
    return [event.change for event in scene.battle.events if isinstance(event, TerrainAltered)]


@both_bots
def test_a_squad_opens_a_door_and_touches_the_marker_beyond_it(scene, bot):
    ours = face(scene, troops(count=3), (door(*GAP), *BULKHEAD), (23.0, 23.5))

    play_a_turn(scene, bot)

    assert changes(scene) == ["door opens"]
    assert scene.battle.field.distances_to((23, 23.5), 0, ours.models).min() <= MARKER_RADIUS


@both_bots
def test_a_squad_walks_away_from_a_marker_to_get_round_the_wall_before_it(scene, bot):
    ours = face(scene, troops(count=2), (wall((0, 20), (30, 20)),), (21.0, 22.0))

    play_a_turn(scene, bot)

    assert centre(ours)[0] > 27


@both_bots
@pytest.mark.parametrize(("marker", "expected"), [((21.0, 30.0), ["door is destroyed"]), ((21.0, 17.0), [])])
def test_a_locked_door_is_shot_down_only_if_it_is_in_the_way(scene, bot, marker, expected):
    gunners = squad(3, gun("Assault 6", s=10, ap=1), kind="Infantry (Line)")
    face(scene, gunners, (door(*GAP, "locked"), *BULKHEAD), marker)

    play_a_turn(scene, bot)

    assert changes(scene) == expected


@both_bots
def test_a_squad_on_its_marker_shuts_the_door_on_a_big_gun(scene, bot):
    cannon = squad(1, gun("Heavy 6", inches=48, s=8, ap=2), T=10)
    face(scene, troops(count=3), (opened(door(*GAP)), *BULKHEAD), (21.0, 16.0), enemy=cannon, enemy_at=(21, 44))

    play_a_turn(scene, bot)

    assert changes(scene) == ["door shuts"]


def test_a_door_that_bars_the_enemy_shelters_nobody_while_all_are_waiting(scene):
    _, enemy = stage(scene, [troops()], [squad(1)], terrain=(door(*GAP, "locked"), *BULKHEAD))
    scene.place(enemy, (21, 30))
    scene.battle.script = None
    scene.battle.schedule(player_turn(0))
    survey = Survey(Game(scene.battle).view(0))

    assert (survey.friends, worth_of_a_door(survey, Option("Shut it", Intent.SHUT, piece=0)) <= 0) == ([], True)


@pytest.mark.parametrize(("points", "bought"), [(1, []), (3, ["Heavy"])])
def test_points_are_saved_for_a_unit_that_is_worth_the_wait(scene, points, bought):
    waiting = [squad(1, name="Cheap"), squad(15, name="Heavy", role="Heavy Support")]
    guard, *reserve, enemy = stage(scene, [troops(), *waiting], [squad(1)])
    scene.place(guard, (5, 5))
    scene.place(enemy, (45, 45))
    gain_points(scene.battle, 0, points)

    play_a_turn(scene, GreedyBot())

    assert [scene.battle.name(each.unit) for each in reserve if scene.battle.on_table(each.unit)] == bought
    assert purses(scene)[0] == (0 if bought else points)


def test_a_flank_is_paid_for_when_it_is_much_nearer_the_marker(scene):
    guard, reinforcement, enemy = stage(scene, [squad(1), troops()], [squad(1)], terrain=BULKHEAD, points=2)
    scene.place(guard, (5, 5))
    scene.place(enemy, (45, 45))
    put_marker(scene.battle, 0, (6.0, 34.0), rule="")

    play_a_turn(scene, GreedyBot())

    assert centre(reinforcement) == pytest.approx((6, 34), abs=3)
