"""Zone Mortalis missions on a 48" board: played through their set-up, or staged in a Game Turn."""

from msgspec.structs import replace

from tests.rulesets.hh2.troops import army, squad, tactical_squad
from tests.rulesets.stage import Piece
from wartable.engine import agenda, turns
from wartable.engine.events import Ended
from wartable.engine.setup import Setup
from wartable.rulesets.hh2.campaign.in_force import under_campaign_rules
from wartable.rulesets.hh2.missions.preparation import ADVANTAGE
from wartable.rulesets.hh2.missions.sides import name_the_attacker
from wartable.rulesets.hh2.mortalis.missions.maps import OnTheMap
from wartable.rulesets.hh2.mortalis.missions.nexuses import draw_the_lines, place_nexuses
from wartable.rulesets.hh2.mortalis.missions.reinforcements import call_for_reinforcements
from wartable.rulesets.hh2.mortalis.missions.sealing import open_the_tunnels
from wartable.rulesets.hh2.mortalis.points import gain_points, reinforcement_points
from wartable.rulesets.hh2.muster import muster
from wartable.rulesets.hh2.ruleset import HorusHeresy2
from wartable.rulesets.hh2.shooting.phase import shoot_with_a_unit
from wartable.rulesets.hh2.shooting.refusals import TARGETING
from wartable.rulesets.hh2.terms import Phase
from wartable.rulesets.hh2.turn import end_of_game_turn, end_of_turn
from wartable.table.terrain import Table

BELOW, CORRUPTION = "that-which-waits-below", "rewards-of-corruption"
_FIELDS = {BELOW: [open_the_tunnels], CORRUPTION: [draw_the_lines, place_nexuses]}


def troops(name="Squad", count=1, **changes):
    return tactical_squad(count, name=name, **changes)


def commander(*rules, name="Commander"):
    return squad(1, kind="Infantry (Character)", rules=["Independent Character", *rules], role="HQ", name=name)


def enrol(scene, mission, first, second, *, terrain=(), parents=None, allegiances=("Loyalist", "Traitor")):
    """`parents` maps the index of a unit in the first army to the one that it was bought with."""
    ours, theirs = army(first, "First", allegiances[0]), army(second, "Second", allegiances[1])
    units = tuple(replace(unit, parent=(parents or {}).get(index)) for index, unit in enumerate(ours.units))
    setup = Setup("hh2", mission, 1, (replace(ours, units=units), theirs), Table(48, 48, tuple(terrain), ceiling=True))
    setup = replace(setup, campaign_rules=tuple(scene.campaign_rules))
    scene.battle = battle = muster(setup, under_campaign_rules(HorusHeresy2.missions[mission], setup))
    battle.script = scene.script
    return [Piece(battle, unit) for unit in battle.units if not battle.is_neutral(unit)]


def prepare(scene, first, second, *, mission="sweep-and-clear", **options):
    """Play a mission's set-up. Where Strategic Advantage is rolled for, player 0 wins it."""
    pieces = enrol(scene, mission, first, second, **options)
    if mission not in _FIELDS:
        scene.dice(roll_off=[6, 1])
    scene.battle.schedule(*scene.battle.mission.set_up_tasks())
    scene.run(None)
    return pieces


def stage(scene, first, second, *, mission="sector-control", points=0, **options):
    """Player 0's second turn. They attack from the south, with Strategic Advantage. No unit is on the table yet."""
    pieces = enrol(scene, mission, first, second, **options)
    battle = scene.battle
    battle.note(battle.state, ADVANTAGE, 0)
    name_the_attacker(battle, 0)
    for step in _FIELDS.get(mission, [OnTheMap(lambda maps: maps.sector_control)]):
        scene.run(step(battle))
    for player in (0, 1):
        gain_points(battle, player, points)
    take_turn(scene, 0)
    return pieces


def take_turn(scene, player, game_turn=2):
    scene.end_phase()
    turns.end_turn(scene.battle)
    scene.battle.state.round = game_turn - 1
    turns.begin_round(scene.battle)
    turns.begin_turn(scene.battle, player)


def purses(scene):
    return [reinforcement_points(scene.battle, player) for player in (0, 1)]


def reinforce(scene):
    scene.enter(Phase.MOVEMENT)
    scene.perform(call_for_reinforcements())


def shooting_phase(scene, *deeds):
    """Units that are nominated choose these in turn. Returns the last choice that one was offered."""
    scene.enter(Phase.SHOOTING)
    scene.asked.clear()
    scene.answer(TARGETING, *deeds)
    scene.perform(shoot_with_a_unit())
    return scene.offered(TARGETING)


def end_game_turn(scene, game_turn=2):
    """Returns whether another follows."""
    scene.battle.state.round = game_turn
    scene.perform(end_of_turn())
    scene._drive(agenda.perform(end_of_game_turn(), scene.battle))
    scene.battle.state.agenda.clear()
    return not scene.events(Ended)


def end_battle(scene):
    end_game_turn(scene, 6)
    return scene.battle.state.outcome
