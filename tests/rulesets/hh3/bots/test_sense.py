"""Both bots fight Titans, and with them, as a sensible player would."""

from dataclasses import replace

import pytest

from tests.rulesets.hh3.missions.fields import CRUCIBLE, TAKE_AND_HOLD, WAR_OF_GODS, mark, scoring_only
from tests.rulesets.hh3.titans.engines import HEAD, LEGS, cripple
from tests.rulesets.hh3.troops import gun, squad, titan, vehicle
from wartable import GreedyBot, PlannerBot
from wartable.engine.answers import Picked
from wartable.engine.events import Declared, Noted, WeaponUsed
from wartable.engine.game import Game
from wartable.engine.missions.stakes import Earning
from wartable.rulesets.hh3 import turn
from wartable.rulesets.hh3.missions.control import holder
from wartable.rulesets.hh3.missions.strategic_objectives import active_objective, damage_objective
from wartable.rulesets.hh3.terms import Phase
from wartable.rulesets.hh3.titans import swarm

either_bot = pytest.mark.parametrize("bot", [GreedyBot(), PlannerBot()], ids=["greedy", "planner"])
EMPLACEMENT, BUNKER = 1, 3
LIGHT = gun(inches=60, fp=8, s=8, name="Light")
HEAVY = gun(inches=60, fp=2, s=13, ap=2, d=6, traits=["Strategic"], name="Heavy")
SHIELDED = titan(rules=["Titan Void Shield Array (2)"])


def array(scene, ours, theirs, **options):
    """Two lines that face each other, 30" apart."""
    pieces = scene.muster(ours, theirs, **options)
    for line, x, facing in ((pieces[: len(ours)], 15, 0), (pieces[len(ours) :], 45, 180)):
        for file, piece in enumerate(line):
            scene.place(piece, *((x, 10 + 14 * file + 1.2 * each, 0, facing) for each in range(len(piece))))
    return pieces


def play(scene, phase, bot):
    """A bot plays a phase for both sides, with the battle's own dice. Returns the labels that it picks."""
    scene.battle.script = None
    scene.battle.schedule(turn.phase(turn.PHASES.index(phase)))
    game, picked = Game(scene.battle), []
    while decision := game.decision:
        answer = bot.decide(game.view(decision.player), decision)
        if isinstance(answer, Picked):
            picked += [decision.options[index].label for index in answer.options]
        game.answer(answer)
    return picked


def uplink(scene, face, damage=0, engine=None):
    scene.dice(uplink=[face]).play(Phase.START)
    if damage:
        damage_objective(scene.battle, engine.unit, active_objective(scene.battle, 0), damage)


def strategic_attacks(scene):
    return [each for each in scene.events(Noted, rule="Strategic Attack") if each.opens]


@either_bot
def test_a_unit_strips_shields_with_its_light_gun_first(scene, bot):
    array(scene, [vehicle(HEAVY, LIGHT)], [SHIELDED])
    play(scene, Phase.SHOOTING, bot)

    assert [each.weapon for each in scene.events(WeaponUsed)] == ["Light", "Heavy"]


@either_bot
def test_light_guns_shoot_before_heavy_ones_though_they_have_more_to_fear(scene, bot):
    defended = titan(gun(inches=60, fp=4, s=5, ap=3, traits=["Tactical"]), rules=["Titan Void Shield Array (2)"])
    heavy, light, _ = array(scene, [vehicle(HEAVY), squad(5, LIGHT)], [defended])
    scene.place(heavy, (30, 10))
    play(scene, Phase.SHOOTING, bot)

    assert [each.unit for each in scene.events(Declared)][:2] == [light.id, heavy.id]


@either_bot
@pytest.mark.parametrize("hurt", [0, 1])
def test_fire_stays_on_the_titan_that_is_hurt(scene, bot, hurt):
    *_, first, second = array(scene, [vehicle(HEAVY)], [titan(), titan()], mission=WAR_OF_GODS)
    cripple(scene, quarry := (first, second)[hurt], LEGS)
    play(scene, Phase.SHOOTING, bot)

    assert [each.targets for each in scene.events(Declared)] == [(quarry.id,)]


@either_bot
@pytest.mark.parametrize("part", [LEGS, HEAD])
def test_fire_stays_on_the_profile_that_is_hurt(scene, bot, part):
    _, engine = array(scene, [vehicle(HEAVY, BS=10)], [titan()])
    cripple(scene, engine, part)

    assert f"Shoot at the {part} of Titan" in play(scene, Phase.SHOOTING, bot)


@either_bot
def test_a_titan_makes_a_strategic_attack_rather_than_shoot_at_a_tank(scene, bot):
    array(scene, [titan(HEAVY)], [vehicle(), vehicle()], mission=WAR_OF_GODS)
    uplink(scene, EMPLACEMENT)
    play(scene, Phase.SHOOTING, bot)

    assert (len(strategic_attacks(scene)), scene.events(Declared)) == (1, [])


def test_the_planner_counts_a_strategic_attack_in_victory_points_however_great_the_armies(scene):
    engine, tank = replace(titan(HEAVY), points=20_000), replace(vehicle(), points=700)
    array(scene, [engine], [tank, tank], mission=scoring_only(WAR_OF_GODS, "Strategic Objectives"))
    uplink(scene, EMPLACEMENT)
    play(scene, Phase.SHOOTING, PlannerBot())

    assert len(strategic_attacks(scene)) == 1


@either_bot
def test_a_titan_finishes_another_rather_than_make_a_strategic_attack(scene, bot):
    _, enemy = array(scene, [titan(HEAVY)], [titan(HEAVY)], mission=WAR_OF_GODS)
    uplink(scene, BUNKER)
    cripple(scene, enemy, LEGS)
    play(scene, Phase.SHOOTING, bot)

    assert (strategic_attacks(scene), scene.events(Declared)[0].targets) == ([], (enemy.id,))


@either_bot
@pytest.mark.parametrize(("damage", "attacks"), [(0, 0), (18, 1)])
def test_in_the_last_turn_a_bunker_is_attacked_only_if_it_could_fall(scene, bot, damage, attacks):
    engine, *_ = array(scene, [titan(HEAVY)], [vehicle()], mission=WAR_OF_GODS)
    uplink(scene, BUNKER, damage, engine)
    scene.battle.state.round = 4
    play(scene, Phase.SHOOTING, bot)

    assert len(strategic_attacks(scene)) == attacks


@either_bot
@pytest.mark.parametrize(
    ("face", "damage", "battle_turn", "choice"),
    [(EMPLACEMENT, 0, 2, "Keep"), (BUNKER, 15, 2, "Keep"), (BUNKER, 20, 2, "Roll"), (BUNKER, 3, 4, "Roll")],
)
def test_the_uplink_is_rolled_again_when_its_objective_promises_little(scene, bot, face, damage, battle_turn, choice):
    engine, _ = array(scene, [titan(HEAVY)], [vehicle()], mission=WAR_OF_GODS)
    uplink(scene, face, damage, engine)
    scene.battle.state.round = battle_turn

    assert play(scene, Phase.START, bot)[0].startswith(choice)


@either_bot
def test_troops_that_cannot_hurt_a_titan_swarm_it(scene, bot):
    scene.face_off(squad(10, IN=9, CL=9), titan(), inches=1.5)
    play(scene, Phase.ASSAULT, bot)

    assert any(each.text.startswith("swarms up") for each in scene.events(Noted, rule=swarm.RULE))


@either_bot
@pytest.mark.parametrize(("apart", "shots"), [(4, 0), (20, 1)])
def test_a_great_blast_is_not_dropped_on_a_cheap_enemy_beside_a_dear_friend(scene, bot, apart, shots):
    mortar = gun('Blast (10")', inches=60, s=9, ap=2)
    _, friends, enemy = array(scene, [vehicle(mortar), replace(squad(3), points=300)], [squad()])
    scene.line_up(friends, 45 - apart, 9)
    play(scene, Phase.SHOOTING, bot)

    assert len(scene.events(WeaponUsed, target=enemy.id)) == shots


def test_a_titans_fire_is_a_stake_for_as_long_as_it_has_strategic_weapons(scene):
    armed, unarmed, _ = array(scene, [titan(HEAVY), titan(LIGHT)], [squad()], mission=WAR_OF_GODS)
    uplink(scene, EMPLACEMENT)
    (part,) = scoring_only(WAR_OF_GODS, "Strategic Objectives").scoring
    penetrates, glances = 2 / 3 * 4 / 6, 2 / 3 * 1 / 6
    points = 5 * (2 * penetrates + glances**2)

    assert part.stakes(scene.battle, 0) == [
        Earning(pytest.approx(points), armed.id),
        Earning(0, unarmed.id),
    ]


def test_a_gun_that_drains_a_titans_power_lessens_what_the_others_are_expected_to_score(scene):
    hungry = gun("Power Hungry", inches=60, fp=2, s=13, ap=2, d=6, traits=["Strategic"])
    array(scene, [titan(HEAVY), titan(HEAVY, hungry), titan(HEAVY, HEAVY)], [squad()], mission=WAR_OF_GODS)
    uplink(scene, EMPLACEMENT)
    (part,) = scoring_only(WAR_OF_GODS, "Strategic Objectives").scoring
    alone, drained, paired = (each.points for each in part.stakes(scene.battle, 0))

    assert alone < drained < paired


def test_a_marker_is_staked_at_what_each_unit_would_score_there(scene):
    ours = [squad(5, rules=rules) for rules in (["Line (2)"], [], ["Vanguard (3)"])]
    *units, _ = scene.muster(ours, [squad()], mission=CRUCIBLE)
    mark(scene, (36, 24), value=2)
    stakes = CRUCIBLE.scoring[0].stakes(scene.battle, 0)

    assert [sum(it.pays(1, 1) for it in stakes if unit.id in (it.only or [unit.id])) for unit in units] == [4, 2, 1]


def test_a_marker_that_dwindles_is_staked_at_less_in_later_turns(scene):
    scene.muster([squad()], [squad()], mission=TAKE_AND_HOLD)
    mark(scene, (36, 24), value=3)
    (stake,) = TAKE_AND_HOLD.scoring[0].stakes(scene.battle, 0)

    assert [stake.pays(1, battle_turn) for battle_turn in (1, 2)] == pytest.approx([3, 2])


def test_the_planner_sends_line_troops_to_a_marker_that_a_vanguard_unit_already_holds(scene):
    ours = [squad(3, rules=["Vanguard (3)"], M=0), squad(3, rules=["Line (2)"])]
    vanguard, line, enemy = scene.muster(ours, [squad(M=0)], mission=CRUCIBLE)
    mark(scene, (20, 21))
    scene.line_up(vanguard, 22)
    scene.line_up(line, 11)
    scene.line_up(enemy, 70)
    scene.battle.state.round = 4
    play(scene, Phase.MOVEMENT, PlannerBot())

    assert holder(scene.battle, scene.battle.state.markers[0]) == 0
    assert scene.battle.field.gaps_to(((20, 21),), line.unit.models).min() <= 3
