from dataclasses import replace

import pytest
import shapely

from tests.bots.playing import centre
from tests.rulesets.hh2.scene import Scene
from tests.rulesets.hh2.troops import BOLTER, army, blade, gun, squad, tactical_squad, vehicle
from wartable import GreedyBot
from wartable.bots.planner import PlannerBot, matchups
from wartable.dice import SeededDice
from wartable.engine import turns
from wartable.engine.events import Declared, Reacted
from wartable.engine.game import Game
from wartable.engine.missions.markers import put_marker
from wartable.engine.state import Secret
from wartable.rulesets.audit import audit_record
from wartable.rulesets.hh2.turn import PHASES, end_of_turn, phase, player_turn
from wartable.rulesets.registry import new_game, ruleset_named, set_up

MOVEMENT, SHOOTING, _ = map(phase, range(len(PHASES)))
LASCANNON = gun("Heavy 1", inches=48, s=9, ap=2, name="Lascannon")
BUTCHERS = replace(squad(5, blade(s=8, ap=2), WS=6, T=5, W=2, I=5, A=4, Sv="2+"), points=250)


class InListOrder:
    """Acts with each unit in the order of its list, at the first target on offer, and never reacts."""

    def decide(self, _view, decision):
        return decision.suggest()


def play(scene, task, bot, enemy=None):
    scene.battle.script = None
    scene.battle.schedule(task)
    game, bots = Game(scene.battle), (bot, enemy or InListOrder())
    while decision := game.decision:
        game.answer(bots[decision.player].decide(game.view(decision.player), decision))


def go_to_round(scene, number):
    while scene.battle.state.round < number:
        turns.begin_round(scene.battle)


def gap_left_to_the_butchers(bot, butchers):
    scene = Scene()
    veterans = replace(squad(5, gun("Rapid Fire", ap=2, s=5)), points=200)
    ours, theirs = scene.face_off(veterans, butchers, inches=14)
    play(scene, MOVEMENT, bot)
    return scene.battle.distance(ours.unit, theirs.unit)


def test_it_keeps_out_of_a_charge_that_it_cannot_afford_and_closes_with_a_foe_that_it_can():
    harmless = replace(squad(5, T=5, W=2, Sv="2+", WS=1, S=1), points=250)

    assert gap_left_to_the_butchers(PlannerBot(), BUTCHERS) > 17
    assert gap_left_to_the_butchers(PlannerBot(), harmless) < 12


def targets_of_three_squads(bot):
    """No one squad is likely to shift the few who contest the marker, and richer targets are in sight."""
    scene = Scene()
    guns = squad(4, gun("Assault 1", inches=36, s=5, ap=3))
    rich = replace(squad(10), points=400)
    *ours, holders, contesters, bait = scene.muster(
        [guns] * 3 + [tactical_squad(2)], [squad(4, Ld=10), rich], mission="heart-of-battle"
    )
    for number, piece in enumerate(ours):
        scene.line_up(piece, 15, 20 + 8 * number)
    scene.line_up(holders, 33.5, 40)
    scene.line_up(contesters, 38.5, 38)
    scene.line_up(bait, 38, 10)
    put_marker(scene.battle, 0, (36.0, 40.0), rule="")
    go_to_round(scene, 4)
    play(scene, SHOOTING, bot)
    firers = [piece.id for piece in ours]
    return [each.targets for each in scene.events(Declared) if each.unit in firers], contesters


def test_it_concentrates_fire_on_the_unit_whose_loss_would_score():
    targets, contesters = targets_of_three_squads(PlannerBot())

    assert targets[:2] == [(contesters.id,)] * 2
    assert (contesters.id,) not in targets_of_three_squads(GreedyBot())[0]


@pytest.mark.parametrize(("bot", "saves_it"), [(PlannerBot(), True), (GreedyBot(), False)])
def test_it_saves_its_reaction_for_the_attack_that_matters(scene, bot, saves_it):
    tank = replace(vehicle(gun("Heavy 4", inches=48, s=7, ap=3)), points=200)
    cannon, rifles, skirmishers, gun_tank = scene.muster(
        [replace(squad(5, LASCANNON), points=150), squad(10, BOLTER)], [squad(3, BOLTER), tank]
    )
    scene.line_up(cannon, 10, 5)
    scene.line_up(rifles, 40, 32)
    scene.line_up(skirmishers, 50, 36)
    scene.place(gun_tank, (22, 8, 0, 180))
    turns.begin_turn(scene.battle, 1)

    play(scene, SHOOTING, bot)

    (reaction,) = scene.events(Reacted)
    assert reaction.unit == (cannon.id if saves_it else rifles.id)


def is_on_the_marker_after_moving(bot, number):
    """The marker pays nothing in the first round, and lies in the range of guns that cannot move."""
    scene = Scene()
    battery = replace(squad(10, gun("Heavy 3", inches=18, s=8, ap=2), M=0), points=200)
    ours, *reserve, theirs = scene.muster([tactical_squad(3), *[squad(1, M=0)] * 3], [battery], mission="sudden-strike")
    for file, piece in enumerate(reserve):
        scene.line_up(piece, 2, 2 + 4 * file)
    scene.line_up(ours, 19, 22.5)
    scene.line_up(theirs, 42, 17)
    put_marker(scene.battle, 0, (28.0, 24.0), rule="")
    go_to_round(scene, number)
    play(scene, MOVEMENT, bot)
    return scene.battle.holder(scene.battle.state.markers[0]) == 0


def test_it_moves_onto_an_objective_under_the_guns_only_when_that_scores():
    assert [is_on_the_marker_after_moving(PlannerBot(), number) for number in (1, 4)] == [False, True]
    assert is_on_the_marker_after_moving(GreedyBot(), 1)


def test_a_unit_that_cannot_score_runs_to_deny_the_enemy_their_last_turn(scene):
    ours, theirs = scene.muster([squad(10, BOLTER, Ld=10)], [tactical_squad(10, W=2)], mission="heart-of-battle")
    scene.line_up(ours, 23, 17)
    scene.line_up(theirs, 38, 17)
    put_marker(scene.battle, 0, (36.0, 24.0), rule="")
    go_to_round(scene, 4)

    play(scene, player_turn(0), PlannerBot())

    assert centre(ours)[0] > 30
    assert scene.battle.holder(scene.battle.state.markers[0]) is None


def small_game(seed):
    units = [tactical_squad(3), squad(2, LASCANNON, blade(ap=3), A=3), vehicle(BOLTER)]
    return new_game(set_up([army(units, "First"), army(units, "Second")], seed=seed, mission="crucible-of-war"))


def test_its_answers_depend_on_neither_what_it_has_been_asked_before_nor_secrets_nor_the_dice_to_come():
    game, kept, planned = small_game(seed=3), [PlannerBot(1), GreedyBot()], 0
    opened = ruleset_named("hh2").open(game.battle.setup)
    while decision := game.decision:
        answer = kept[decision.player].decide(game.view(decision.player), decision)
        if decision.player == 0 and game.battle.state.round and not decision.routine:
            other = Game.rejoin(game.record(), opened)
            other.battle.state.dice = SeededDice(planned)
            other.battle.state.secrets["a card"] = Secret(planned % 3, (0, 1, 2), seen_by=(1,))
            matchups.forget()
            assert PlannerBot(1).decide(other.view(0), other.decision) == answer
            planned += 1
        game.answer(answer)

    assert planned > 20
    assert audit_record(game.record()) == []


def test_it_loses_other_models_than_the_one_that_holds_an_objective(scene):
    _, holders = scene.face_off(squad(3, gun("Assault 1", s=10, ap=2), BS=5), tactical_squad(6, Ld=10), inches=10)
    put_marker(scene.battle, 0, (holders.positions[0].x, 17.0), rule="")

    play(scene, SHOOTING, InListOrder(), enemy=PlannerBot())

    assert len(holders) < 6
    assert scene.battle.holder(scene.battle.state.markers[0]) == 1


def test_the_player_who_will_choose_a_zone_puts_the_objectives_beside_it():
    game = small_game(seed=3)
    while not game.view(0).zone(0):
        game.answer(PlannerBot().decide(game.view(game.decision.player), game.decision))

    chooser = game.battle.state.order[0]
    zone = shapely.Polygon(game.view(chooser).zone(chooser).outline)
    assert sorted(zone.distance(shapely.Point(marker.point)) for marker in game.battle.state.markers)[1] < 4


def test_it_cashes_in_the_marker_that_the_enemy_could_take_and_keeps_the_safe_one(scene):
    safe, forward, enemy = scene.muster([tactical_squad(1)] * 2, [tactical_squad(1)], mission="sudden-strike")
    for marker, (piece, x) in enumerate(((safe, 10.0), (forward, 40.0))):
        scene.line_up(piece, x)
        put_marker(scene.battle, marker, (x, 21.0), rule="")
    scene.line_up(enemy, 50)
    go_to_round(scene, 2)

    play(scene, end_of_turn(), PlannerBot())

    assert [marker.id for marker in scene.battle.state.markers] == [0]
