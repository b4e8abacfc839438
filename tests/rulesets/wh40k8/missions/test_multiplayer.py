"""Carnage, and the rules for three or more players."""

import dataclasses
import math
from pathlib import Path

import pytest
from msgspec.structs import replace

from tests.rulesets.stage import Piece
from tests.rulesets.wh40k8.missions.staging import destroy, end_round, hero
from tests.rulesets.wh40k8.troops import BOLTGUN, squad
from wartable import GreedyBot, IllegalAnswerError, PlannerBot, RandomBot, load_army, new_game, play_out, set_up
from wartable.armies.army import Army
from wartable.engine import events, turns
from wartable.engine.missions.markers import put_marker
from wartable.engine.setup import Setup
from wartable.errors import BadInputError
from wartable.rulesets.audit import audit_record
from wartable.rulesets.wh40k8 import turn
from wartable.rulesets.wh40k8.missions.catalogue import MISSIONS
from wartable.rulesets.wh40k8.missions.multiplayer.ranking import RANK, rank_the_armies
from wartable.rulesets.wh40k8.missions.multiplayer.turn_order import SETTLED
from wartable.rulesets.wh40k8.muster import muster
from wartable.rulesets.wh40k8.stratagems import command_points
from wartable.rulesets.wh40k8.terms import COMMAND_POINTS, SLAIN_THIS_TURN
from wartable.table.terrain import Table

NAMES = "Red", "Blue", "Green", "Gold"
PATROL = load_army(str(Path(__file__).parent.parent / "patrol.toml"))
PSYKER = hero(keywords=("INFANTRY", "PSYKER"), rules=("Psyker (manifest 1, deny 1)", "Smite"), W=9)


def gather(scene, *armies):
    setup = Setup("wh40k8", "carnage", 1, tuple(Army("wh40k8", name, ()) for name in NAMES[: len(armies)]), Table())
    scene.battle = muster(setup, MISSIONS["carnage"], armies)
    scene.battle.script = scene.script
    return [Piece(scene.battle, unit) for unit in scene.battle.units]


def brawl(scene, *sides):
    """Red's first turn. Each side is one unit and where it stands, and they are ranked in this order."""
    pieces = gather(scene, *([sheet] for sheet, _ in sides))
    for rank, (piece, (_, point)) in enumerate(zip(pieces, sides, strict=True), start=1):
        scene.line_up(piece, *point)
        scene.battle.note(scene.battle.state.players[rank - 1], RANK, rank)
    put_marker(scene.battle, 0, (36, 24), rule="Scene")
    turns.begin_round(scene.battle)
    turn.begin_turn(scene.battle, 0)
    turns.begin_phase(scene.battle, "movement")
    return pieces


def apart(scene, players=3):
    return brawl(scene, *((squad(), point) for point in [(5, 5), (65, 5), (5, 40), (65, 40)][:players]))


def askers(scene, rule):
    return [decision.player for decision in scene.asked if decision.rule == rule]


def turn_takers(scene):
    return [event.player for event in scene.events(events.PhaseBegan, phase="morale")]


@pytest.mark.rule("wh40k8.mission.carnage")
def test_quarters_are_chosen_by_roll_offs_and_deployed_in_that_order_clear_of_the_centre(scene):
    gather(scene, *([squad(), rated(power)] for power in (1, 5, 1)))
    scene.dice(roll_off=[2, 3, 6, 1, 4, 6, 2]).answer("Deployment", "north-west", "south-east")
    scene.answer("Turn Order", "Blue", "Green")

    scene.battle.schedule(*scene.battle.mission.set_up_tasks())
    scene.run(None)

    battle = scene.battle
    assert [battle.zone_of(player).name for player in range(3)] == ["south-west", "south-east", "north-west"]
    assert [battle.units[event.unit].player for event in scene.events(events.Deployed)] == [2, 1, 0] * 2
    assert all(math.dist(corner, (36, 24)) >= 9 for zone in battle.state.zones for corner in zone.outline)
    assert [marker.point for marker in battle.state.markers] == [(36, 24)]
    assert [RANK.of(player) for player in battle.state.players] == [2, 1, 3]
    assert (askers(scene, "Turn Order"), battle.state.order) == ([2, 0], [1, 2, 0])


def rated(power):
    sheet = squad()
    return type(sheet)(sheet.name, sheet.role, sheet.points, power, sheet.models)


@pytest.mark.rule("wh40k8.multiplayer.battle-rounds")
def test_those_who_have_yet_to_play_roll_off_for_the_say_in_each_turn(scene):
    apart(scene, 4)
    scene.end_phase()
    scene.dice(roll_off=[1, 6, 2, 3, 5, 2, 4, 1, 2]).answer("Turn Order", "Gold", "Red", "Blue")

    for place in range(4):
        scene.perform(turn.next_turn(place))

    assert (askers(scene, "Turn Order"), turn_takers(scene)) == ([1, 0, 2], [3, 0, 1, 2])


@pytest.mark.rule("wh40k8.multiplayer.battle-rounds", "wh40k8.mission.carnage")
@pytest.mark.parametrize(("settled", "dice", "order"), [(1, [], [0, 2]), (0, [6, 1], [2, 0])])
def test_a_wiped_out_player_has_no_turn_and_nobody_rolls_in_a_round_settled_by_rank(scene, settled, dice, order):
    destroy(scene, apart(scene)[1])
    scene.end_phase()
    scene.battle.note(scene.battle.state, SETTLED, settled)
    scene.dice(roll_off=dice)

    for place in range(3):
        scene.perform(turn.next_turn(place))

    assert (turn_takers(scene), scene.battle.state.outcome) == (order, None)


@pytest.mark.rule("wh40k8.mission.carnage")
@pytest.mark.parametrize(("models", "vp"), [(2, [0, 0, 0]), (3, [1, 0, 0])])
def test_the_marker_scores_at_the_end_of_the_round_for_outnumbering_all_enemies_together(scene, models, vp):
    brawl(scene, (squad(models), (36, 22.5)), (squad(), (33.5, 24)), (squad(), (38.5, 24)))
    scene.end_phase()
    scores = []

    for player in range(3):
        turn.begin_turn(scene.battle, player)
        scene.perform(turn.end_of_turn())
        scores.append([each.vp for each in scene.battle.state.players])

    assert scores == [[0, 0, 0], [0, 0, 0], vp]


@pytest.mark.rule("wh40k8.mission.carnage")
@pytest.mark.parametrize(("vp", "result"), [((2, 1, 1), ((0,), "major victory")), ((2, 2, 1), ((1,), "minor victory"))])
def test_after_five_rounds_the_most_points_win_and_a_tie_goes_to_the_lowest_rank(scene, vp, result):
    apart(scene)
    for player, points in zip(scene.battle.state.players, vp, strict=True):
        player.vp = points

    assert end_round(scene, 4) is None
    outcome = end_round(scene, 5)

    assert (outcome.winners, outcome.verdict) == result


@pytest.mark.rule("wh40k8.mission.carnage")
def test_the_last_army_standing_wins_whatever_the_score(scene):
    red, blue, _ = apart(scene)
    scene.battle.state.players[0].vp = 3

    destroy(scene, red, blue)
    scene.end_phase()

    assert (scene.battle.state.outcome.winners, scene.battle.state.outcome.verdict) == ((2,), "major victory")


@pytest.mark.rule("wh40k8.stratagem.bribe")
def test_a_bribe_gives_a_rival_any_number_of_command_points_in_anyones_turn(scene):
    apart(scene)
    for player, points in zip(scene.battle.state.players, (0, 4, 0), strict=True):
        scene.battle.note(player, COMMAND_POINTS, points)
    scene.answer("Bribe in Mid-turn", "Green").answer("Size of a Bribe", "3 CP")

    scene.end_phase()

    assert [command_points(scene.battle, player) for player in range(3)] == [0, 1, 3]
    assert scene.offered("Size of a Bribe") == ["1 CP", "2 CP", "3 CP", "4 CP"]
    assert 0 not in askers(scene, "Bribe in Mid-turn")


@pytest.mark.rule("wh40k8.multiplayer.phases")
def test_the_active_player_chooses_which_one_of_the_willing_may_deny(scene):
    *_, green = brawl(scene, (PSYKER, (20, 20)), (PSYKER, (30, 20)), (PSYKER, (20, 32)))
    scene.dice(psychic=[3, 3], deny=[6, 5]).answer("Choose Who Denies", "Green")

    scene.play("psychic")

    assert (askers(scene, "Deny the Witch"), askers(scene, "Choose Who Denies")) == ([1, 2], [0])
    assert [event.unit for event in scene.events(events.Noted, rule="Deny the Witch")] == [green.id]


@pytest.mark.rule("wh40k8.multiplayer.phases")
def test_heroes_intervene_in_the_active_players_order_and_only_near_that_players_models(scene):
    brawl(scene, (squad(), (20, 20)), (hero(), (23.5, 20)), (hero(), (16.5, 20)), (hero(), (27, 20)))
    scene.answer("Order of Players", "Green")

    scene.enter("charge")
    scene.perform(turn.heroic_interventions())

    assert (askers(scene, "Order of Players"), askers(scene, "Heroic Intervention")) == ([0], [2, 1])


@pytest.mark.rule("wh40k8.multiplayer.phases")
def test_everyone_fights_in_the_active_players_order_and_may_strike_any_enemy(scene):
    red, blue, green = brawl(scene, (squad(), (20, 20)), (squad(), (21.5, 20)), (squad(), (23, 20)))
    scene.dice(hit=[1, 1, 1]).answer("Order of Players", "Green", "Red")

    scene.play("fight")

    fights = scene.events(events.Declared, action="fight")
    assert [event.unit for event in fights] == [green.id, red.id, blue.id]
    assert fights[0].targets == (blue.id,)


@pytest.mark.rule("wh40k8.multiplayer.phases")
def test_the_active_player_tests_morale_first_and_then_says_who_is_next(scene):
    red, blue, green = pieces = apart(scene)
    for piece in pieces:
        scene.battle.note(piece.unit, SLAIN_THIS_TURN)
    scene.dice(morale=[1, 1, 1]).answer("Order of Players", "Green")

    scene.play("morale")

    assert [event.unit for event in scene.events(events.Tested)] == [red.id, green.id, blue.id]


def test_a_third_party_may_shoot_into_a_combat_between_two_others(scene):
    red, *_ = brawl(scene, (squad(1, BOLTGUN), (5, 20)), (squad(), (21, 20)), (squad(), (22, 20)))
    scene.dice(hit=[1])

    scene.play("shooting")

    assert scene.events(events.WeaponUsed, unit=red.id)


@pytest.mark.parametrize("armies", [2, 5])
def test_carnage_is_for_three_or_four(armies):
    with pytest.raises(BadInputError, match=f"for 3 or 4 armies, not {armies}"):
        set_up([PATROL] * armies, seed=1, mission="carnage")


@pytest.fixture(scope="module")
def record():
    game = new_game(set_up([PATROL] * 3, seed=2, table=Table(48, 48)))
    play_out(game, [GreedyBot(), PlannerBot(), RandomBot(1)])
    return game.record()


def test_three_armies_play_carnage_unasked_and_every_bot_leaves_a_sound_record(record):
    assert (record.setup.mission, audit_record(record)) == ("carnage", [])
    assert any(record.checkpoint.state.outcome.vp)


@pytest.mark.parametrize(
    ("kind", "like", "change", "rule"),
    [
        (
            events.PhaseBegan,
            lambda it: it.phase == "fight",
            lambda it: {"player": (it.player + 1) % 3},
            "Battle Rounds",
        ),
        (events.Gained, lambda it: it.rule == "Bribe", lambda it: {"points": it.points + 1}, "Bribe"),
    ],
)
def test_the_audit_finds_a_phase_out_of_turn_and_a_bribe_that_nobody_paid(record, kind, like, change, rule):
    honest = next(event for event in record.events if isinstance(event, kind) and like(event))
    forged = tuple(replace(event, **change(event)) if event is honest else event for event in record.events)

    assert rule in {finding.rule for finding in audit_record(replace(record, events=forged))}


def test_when_one_of_three_concedes_the_others_fight_on_until_another_does():
    game = new_game(set_up([PATROL] * 3, seed=1, table=Table()))
    while game.battle.state.phase != "movement":
        game.answer(game.decision.suggest())
    quitter = game.decision.player
    second, winner = (player for player in range(3) if player != quitter)

    game.concede(quitter)
    while game.battle.state.round < 2:
        assert game.decision.player != quitter
        game.answer(game.decision.suggest())

    assert not any(unit.models for unit in game.battle.units if unit.player == quitter)
    with pytest.raises(IllegalAnswerError, match="already conceded"):
        game.concede(quitter)
    game.concede(second)
    assert (game.outcome.winners, audit_record(game.record())) == ((winner,), [])


@pytest.mark.rule("wh40k8.mission.carnage")
def test_a_list_with_no_power_ratings_is_ranked_by_its_points(scene):
    gather(scene, *([dataclasses.replace(squad(), power=0, points=points)] for points in (100, 300, 200)))

    scene.run(rank_the_armies(scene.battle))

    assert [RANK.of(player) for player in scene.battle.state.players] == [3, 1, 2]
