from dataclasses import replace

import pytest

from tests.rulesets.wh40k8.missions.sentries.raids import is_raised, join, play_turn, rated, sentry
from tests.rulesets.wh40k8.missions.test_bots import let_loose
from tests.rulesets.wh40k8.psychic.coven import psyker
from tests.rulesets.wh40k8.troops import gun, squad
from tests.table.scenes import block
from wartable.engine.events import Declared, Deployed, Spent
from wartable.rulesets.wh40k8.missions.narrative.reserves import place_in_reserve
from wartable.rulesets.wh40k8.missions.narrative.sentries import alarm
from wartable.rulesets.wh40k8.movement.phase import move_a_unit
from wartable.rulesets.wh40k8.shooting.phase import shoot_with_a_unit
from wartable.rulesets.wh40k8.terms import PHASES
from wartable.table.measure import rectangle

SENTRIES = pytest.mark.rule("wh40k8.mission-rule.sentries")
RIFLEMAN = squad(1, gun("Assault 1"))
WALL = block(rectangle(11.5, 0, 12.5, 20), top=9)
WHOLE_TURN = list(PHASES)


def face(scene, intruder, inches, guard=None, mission="sabotage", **options):
    return join(scene, mission, [(intruder, (10, 10))], [(guard or sentry(), (11 + inches, 10))], **options)


def contest(scene, defender, attacker):
    scene.script.add("sentry's move", [defender, attacker])


@SENTRIES
@pytest.mark.parametrize(("power", "inches"), [(5, 3), (6, 6), (10, 6), (11, 9), (19, 9), (20, 12)])
@pytest.mark.parametrize("beyond", [0, 0.1])
def test_a_unit_is_spotted_by_its_power_rating_even_through_a_wall_and_its_turn_ends(scene, power, inches, beyond):
    face(scene, rated(squad(), power), inches + beyond, terrain=[WALL])

    assert play_turn(scene, 0) == (WHOLE_TURN if beyond else ["movement"])
    assert is_raised(scene) == (not beyond)


@SENTRIES
@pytest.mark.parametrize(("rolls", "mover", "x"), [((4, 2), 1, 27), ((1, 3), 0, 34), ((5, 5), None, 31)])
def test_the_higher_roll_moves_a_sentry_that_far_and_it_does_nothing_else(scene, rolls, mover, x):
    _, guard = face(scene, squad(), 20)
    contest(scene, *rolls)

    assert play_turn(scene, 1) == WHOLE_TURN

    assert guard.positions[0].x == pytest.approx(x, abs=0.02)
    assert [(each.player, each.allowance) for each in scene.asked] == [(mover, max(rolls))] * (mover is not None)


@SENTRIES
def test_a_sentry_that_spots_in_its_own_turn_starts_a_new_one_under_the_defenders_control(scene):
    face(scene, squad(), 7)
    contest(scene, 4, 1)

    assert play_turn(scene, 1) == ["movement", *WHOLE_TURN]
    assert scene.offered("The Movement Phase")[0] == "Move Sentry"
    assert scene.offered("Choose Unit to Shoot With")[0] == "Shoot with Sentry"


@SENTRIES
def test_a_shot_ends_the_turn_once_it_is_resolved(scene):
    sides = [(RIFLEMAN, (10, 10)), (RIFLEMAN, (10, 15))], [(sentry(), (25, 10)), (sentry(), (25, 15))]
    *_, first, second = join(scene, "sabotage", *sides)
    scene.answer("Choose Unit to Shoot With", "Shoot", "Shoot").dice(hit=[6], wound=[6], save=[1])

    assert play_turn(scene, 0) == ["movement", "psychic", "shooting"]
    assert (len(first), len(second), is_raised(scene)) == (0, 1, True)


@SENTRIES
@pytest.mark.parametrize(("test", "is_heard"), [([1, 2], False), ([3, 3], True)])
def test_a_power_is_heard_if_it_is_manifested(scene, test, is_heard):
    face(scene, psyker(), 15)
    scene.dice(psychic=test, mortal_wounds=[1] * is_heard)

    assert play_turn(scene, 0) == (["movement", "psychic"] if is_heard else WHOLE_TURN)


@SENTRIES
@pytest.mark.parametrize("kills", [True, False])
def test_a_sentry_fires_no_overwatch_and_raises_the_alarm_if_it_survives_a_fight(scene, kills):
    face(scene, squad(), 5)
    scene.answer("Declare Charge", "Charge").dice(charge=[4, 4])
    scene.dice(**({"hit": [6], "wound": [6], "save": [1]} if kills else {"hit": [1]}))

    assert play_turn(scene, 0) == (WHOLE_TURN if kills else WHOLE_TURN[:-1])
    assert [event.action for event in scene.events(Declared)] == ["charge", "fight"]


@pytest.mark.rule("wh40k8.stratagem.sabotage-silenced-weapons", "wh40k8.stratagem.rescue-silenced-weapons")
@pytest.mark.parametrize("mission", ["sabotage", "rescue"])
@pytest.mark.parametrize(("wounds", "save", "is_heard"), [(1, 1, False), (2, 6, False), (2, 1, True)])
def test_silenced_weapons_are_heard_only_if_the_target_is_hurt_and_lives(scene, mission, wounds, save, is_heard):
    face(scene, RIFLEMAN, 15, sentry(W=wounds), mission, command_points=(1, 0))
    scene.answer("Choose Unit to Shoot With", "Shoot").answer("Silenced Weapons", "1 CP")
    scene.dice(hit=[6], wound=[6], save=[save])

    play_turn(scene, 0)

    assert is_raised(scene) == is_heard


@pytest.mark.rule("wh40k8.stratagem.sabotage-camouflage")
@pytest.mark.parametrize(("power", "inches"), [(10, 3), (11, 6), (20, 6)])
def test_camouflage_halves_the_power_rating_rounding_up(scene, power, inches):
    raider, _ = face(scene, rated(squad(), power), 20, command_points=(1, 0))
    scene.battle.state.round = 0
    scene.answer("Camouflage", "1 CP").run(scene.battle.mission.after_set_up(scene.battle, raider.unit))

    assert alarm.spotting_range(scene.battle, raider.unit) == inches


@pytest.mark.rule("wh40k8.stratagem.rescue-night-raid")
def test_a_night_raid_halves_the_ranges_and_darkens_the_first_round(scene):
    raider, _ = face(scene, rated(squad(), 6), 20, mission="rescue", command_points=(2, 0))
    battle, rounds = scene.battle, []
    scene.answer("Night Raid", "2 CP")

    for battle.state.round in (1, 2):
        scene.run(battle.mission.before_round(battle))
        rounds.append((alarm.spotting_range(battle, raider.unit), any("Dawn" in it for it in battle.state.statuses)))

    assert rounds == [(3, True), (6, False)]


def waiting(scene, mission, **options):
    *_, reserve = join(scene, mission, [(squad(), (10, 10))], [(squad(), None)], **options)
    place_in_reserve(scene.battle, reserve.unit)
    return reserve


@pytest.mark.rule("wh40k8.mission.sabotage", "wh40k8.mission.rescue")
@pytest.mark.parametrize(
    ("mission", "roll", "arrives"),
    [("sabotage", 2, False), ("sabotage", 3, True), ("rescue", 3, False), ("rescue", 4, True)],
)
def test_the_defender_comes_after_the_alarm_and_rolls_only_in_the_first_turn(scene, mission, roll, arrives):
    reserve = waiting(scene, mission)
    play_turn(scene, 1)
    assert not scene.battle.on_table(reserve.unit)

    alarm.raise_it_as_the_turn_ends(scene.battle, "a test")
    play_turn(scene.dice(reserves=[roll]), 1)
    assert scene.battle.on_table(reserve.unit) == arrives

    play_turn(scene, 1)
    assert scene.battle.on_table(reserve.unit)
    assert next(each.berth for each in scene.asked if getattr(each, "area", ())) == 9


@pytest.mark.rule("wh40k8.stratagem.rescue-rapid-response")
def test_a_rapid_response_needs_no_roll_and_may_use_any_edge_but_the_attackers(scene):
    reserve = waiting(scene, "rescue", command_points=(0, 3))
    alarm.raise_it_as_the_turn_ends(scene.battle, "a test")

    play_turn(scene.answer("Rapid Response", "3 CP").answer("Choose an Edge", "north"), 1)

    assert sorted(scene.offered("Choose an Edge")) == ["The east edge", "The north edge", "The south edge"]
    assert scene.events(Deployed, unit=reserve.id, rule="Rapid Response")
    assert scene.events(Spent, left=0)
    assert next(each.berth for each in scene.asked if getattr(each, "area", ())) == 9


@SENTRIES
@pytest.mark.parametrize(("inches", "is_asked"), [(7, True), (7.1, False)])
def test_a_player_is_asked_about_a_sentrys_move_if_it_could_spot_an_intruder(scene, inches, is_asked):
    face(scene, rated(squad(), 1), inches)
    contest(scene, 1, 4)

    play_turn(scene, 1)

    assert [each.routine for each in scene.asked] == [not is_asked]


def test_the_ground_that_sentries_watch_together_is_drawn_as_one(scene):
    join(scene, "sabotage", [(squad(), (5, 5))], [(sentry(), (x, 30)) for x in (30, 33, 60)])

    assert [each.kind for each in scene.battle.overlays(0)].count("watch") == 2


@pytest.mark.parametrize(("count", "is_planned"), [(5, True), (6, False)])
def test_the_planner_spends_no_plan_on_one_of_a_crowd_of_sentries(scene, monkeypatch, count, is_planned):
    guards = [(sentry(), (40, 5 + 4 * at)) for at in range(count)]
    join(scene, "sabotage", [(squad(), (5, 5))], [*guards, (replace(squad(), points=1000), None)])
    alarm.raise_it_as_the_turn_ends(scene.battle, "a test")
    scene.next_turn()
    planned = []
    monkeypatch.setattr("wartable.bots.planner.bot._Deliberation._for_a_unit", lambda *asked: planned.append(asked))

    let_loose(scene, "planner", "movement", move_a_unit())

    assert bool(planned) == is_planned


def test_a_bot_walks_up_to_a_lone_sentry_and_pays_to_shoot_it_in_silence(scene):
    raiders = rated(squad(5, gun("Rapid Fire 2")), 1)
    join(scene, "sabotage", [(raiders, (18, 24))], [(sentry(), (31, 24))], command_points=(3, 0))

    let_loose(scene, "greedy", "movement", move_a_unit())
    let_loose(scene, "greedy", "shooting", shoot_with_a_unit())

    assert scene.events(Spent, rule="Silenced Weapons")
