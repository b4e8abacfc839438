import pytest

from tests.rulesets.wh40k8.movement.stagecraft import jet, rhino, tank
from tests.rulesets.wh40k8.troops import BOLTGUN, blade, gun, squad
from wartable import GreedyBot
from wartable.bots.planner import PlannerBot
from wartable.engine.events import Moved
from wartable.engine.game import Game
from wartable.rulesets.wh40k8.movement.phase import move_a_unit
from wartable.rulesets.wh40k8.movement.reinforcements import bring_on_reinforcements
from wartable.rulesets.wh40k8.terms import FELL_BACK, IN_RESERVE, Phase

pytestmark = pytest.mark.parametrize("bot", [GreedyBot(), PlannerBot()], ids=["greedy", "planner"])
BRAWLERS = squad(5, blade(add=2, ap=-3), A=3)


def play_the_phase(scene, bot):
    scene.enter(Phase.MOVEMENT)
    scene.battle.script = None
    scene.battle.schedule(move_a_unit(), bring_on_reinforcements())
    game = Game(scene.battle)
    while decision := game.decision:
        game.answer(bot.decide(game.view(decision.player), decision))


@pytest.mark.parametrize(
    ("ours", "theirs", "leaves"),
    [(squad(5, BOLTGUN, keywords=["INFANTRY", "FLY"]), BRAWLERS, True), (BRAWLERS, squad(5, BOLTGUN), False)],
)
def test_gunners_fall_back_and_brawlers_fight_on(scene, bot, ours, theirs, leaves):
    ours, _ = scene.face_off(ours, theirs, inches=0.5)

    play_the_phase(scene, bot)

    assert ours.has(FELL_BACK) == leaves


def test_a_unit_deep_strikes_where_its_short_guns_reach(scene, bot):
    strikers = squad(3, gun("Assault 2", inches=12, s=8, ap=-3), rules=["Deep strike"])
    ours, home, theirs = scene.muster([strikers, tank("Immobile")], [squad(5, W=2)])
    scene.battle.note(ours.unit, IN_RESERVE)
    scene.place(home, (5, 5))
    scene.line_up(theirs, 65, 35)

    play_the_phase(scene, bot)

    assert 9 < scene.battle.distance(ours.unit, theirs.unit) < 12


@pytest.mark.parametrize(("x", "gets_out"), [(24, True), (68, False)])
def test_passengers_stay_aboard_until_they_can_attack(scene, bot, x, gets_out):
    ride, ours, theirs = scene.muster([rhino(), BRAWLERS], [squad(5)])
    scene.place(ride, (10, 22))
    scene.battle.withdraw(ours.unit, rule="Embark", inside=ride.models[0])
    scene.line_up(theirs, x)

    play_the_phase(scene, bot)

    assert scene.battle.on_table(ours.unit) == gets_out
    assert not gets_out or scene.battle.distance(ours.unit, theirs.unit) < 5


def test_a_tank_with_heavy_guns_does_not_turn_on_the_spot(scene, bot):
    ours, theirs = scene.muster([tank(M=12, weapons=[gun("Heavy 4", inches=72, s=9)])], [tank("Immobile")])
    scene.place(ours, (10, 24, 0, 90))
    scene.place(theirs, (50, 24))

    play_the_phase(scene, bot)

    assert not scene.events(Moved)


def test_an_aircraft_flies_into_range(scene, bot):
    ours, theirs = scene.muster([jet("Supersonic", weapons=[gun("Assault 8", inches=12, s=6)])], [squad(5)])
    scene.place(ours, (8, 10))
    scene.line_up(theirs, 50, 30)

    play_the_phase(scene, bot)

    assert scene.battle.distance(ours.unit, theirs.unit) < 12
