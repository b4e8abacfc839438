"""Both bots play by the customs of 8th edition, which they learn from its Analyst."""

from dataclasses import replace

import pytest

from tests.rulesets.wh40k8.scene import OPEN_PLAY, Scene
from tests.rulesets.wh40k8.troops import BOLTGUN, blade, gun, squad
from wartable import GreedyBot, PlannerBot
from wartable.engine.analyst import harm_at
from wartable.engine.events import Declared
from wartable.engine.game import Game
from wartable.rulesets.wh40k8 import turn
from wartable.rulesets.wh40k8.missions.length import BattleLength
from wartable.rulesets.wh40k8.terms import FELL_BACK, PHASES, Phase

either_bot = pytest.mark.parametrize("bot", [GreedyBot(), PlannerBot()], ids=["greedy", "planner"])
HERO = "INFANTRY", "CHARACTER"
CANNON = gun("Heavy 6", inches=48, s=8, ap=-3, d=2)


def costing(points, sheet):
    return replace(sheet, points=points)


def play(scene, phase, bot):
    scene.battle.script = None
    scene.battle.schedule(turn.phase(PHASES.index(phase)))
    game = Game(scene.battle)
    while decision := game.decision:
        game.answer(bot.decide(game.view(decision.player), decision))


@either_bot
def test_a_character_that_is_the_closest_target_steps_behind_its_friends(bot):
    scene = Scene()
    hero, guards, guns = scene.muster(
        [costing(150, squad(keywords=HERO, W=5)), squad(5, M=0)], [costing(100, squad(2, CANNON, M=0))]
    )
    scene.line_up(hero, 22, 15)
    scene.line_up(guards, 20)
    scene.line_up(guns, 55)
    play(scene, Phase.MOVEMENT, bot)

    assert scene.battle.distance(hero.unit, guns.unit) > scene.battle.distance(guards.unit, guns.unit) + 1


@either_bot
def test_a_leader_goes_to_where_its_aura_reaches_its_friends(bot):
    scene = Scene()
    aura = 'Rites = Re-roll hits (1), for friendly [INFANTRY] units within 6"'
    leader, gunners, enemy = scene.muster(
        [squad(keywords=HERO, rules=[aura], WS="-"), costing(400, squad(2, CANNON, M=0))], [squad(M=0)]
    )
    scene.line_up(leader, 20)
    scene.line_up(gunners, 10)
    scene.line_up(enemy, 55)
    play(scene, Phase.MOVEMENT, bot)

    assert scene.battle.distance(leader.unit, gunners.unit) <= 6


@either_bot
def test_markerlights_fire_first(bot):
    scene = Scene()
    rifles, spotters, enemy = scene.muster([squad(5, BOLTGUN), squad(2, gun("Heavy 1", "Markerlight"))], [squad(10)])
    for piece, x in ((rifles, 20), (spotters, 15), (enemy, 35)):
        scene.line_up(piece, x)
    play(scene, Phase.SHOOTING, bot)

    assert [event.unit for event in scene.events(Declared, action="shooting")] == [spotters.id, rifles.id]


def charges(bot, *guns):
    scene = Scene()
    tank = costing(150, squad(1, *guns, keywords=["VEHICLE"], W=11, T=7, S=6, A=3, WS=4))
    scene.face_off(tank, costing(100, squad(10, Sv=6, T=3)), inches=3)
    play(scene, Phase.CHARGE, bot)
    return bool(scene.events(Declared, action="charge"))


@either_bot
def test_a_tank_charges_only_if_it_has_no_guns_to_silence(bot):
    assert (charges(bot), charges(bot, CANNON, CANNON)) == (True, False)


@either_bot
def test_gunners_fall_back_from_a_fight_that_they_are_losing(bot):
    scene = Scene()
    gunners, _ = scene.face_off(squad(5, BOLTGUN), squad(3, blade(ap=-3), A=3, W=2), inches=0.5)
    play(scene, Phase.MOVEMENT, bot)

    assert gunners.has(FELL_BACK)


def test_the_chance_of_another_round_is_that_of_the_next_roll_for_it():
    scene, chances = Scene(), []
    scene.face_off(squad(), squad(), inches=10, mission=replace(OPEN_PLAY, rules=(BattleLength(goes_on_on=(3, 4)),)))
    for number in (4, 5, 6, 7):
        scene.battle.state.round = number
        chances.append(scene.battle.analyst().overtime())

    assert chances == pytest.approx([2 / 3, 2 / 3, 1 / 2, 0])


def test_smite_counts_as_firepower_until_the_psychic_phase_is_over():
    scene = Scene()
    psyker, target = scene.face_off(squad(rules=["Psyker (manifest 1, deny 1)", "Smite"]), squad(5), inches=10)
    analyst = scene.battle.analyst()
    bands = analyst.firepower(psyker.id, target.id, moved=0)
    scene.enter(Phase.SHOOTING)

    assert (harm_at(bands, 18), harm_at(bands, 19)) == (pytest.approx(13), 0)
    assert not analyst.firepower(psyker.id, target.id, moved=0)
