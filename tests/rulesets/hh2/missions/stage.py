"""Setting a mission up, and playing its turns, in a scene."""

from tests.rulesets.hh2.troops import army, squad, tactical_squad
from wartable.engine import agenda
from wartable.engine.answers import Pointed
from wartable.engine.events import Ended, Scored
from wartable.engine.missions.markers import put_marker
from wartable.engine.setup import Setup
from wartable.rulesets.hh2.casualties import destroy
from wartable.rulesets.hh2.muster import muster
from wartable.rulesets.hh2.ruleset import HorusHeresy2
from wartable.rulesets.hh2.turn import end_of_game_turn, end_of_turn
from wartable.table.terrain import Table

PLACING = "Placing Objective Markers"


def warlord(kind="Infantry (Character)"):
    return squad(1, kind=kind, rules=["Warlord"], role="HQ", name="Warlord")


def set_up(scene, mission="heart-of-battle", *, advantage=0, map_roll=1, seize=1, terrain=(), markers=(), armies=None):
    """Play a mission's set-up. Player 0 rolls for the map, which is Hammer and Anvil unless the roll is changed."""
    units = armies or [[tactical_squad(2), warlord()]] * 2
    setup = Setup("hh2", mission, 1, (army(units[0], "First"), army(units[1], "Second")), Table(terrain=tuple(terrain)))
    scene.battle = battle = muster(setup, HorusHeresy2.missions[mission])
    battle.script = scene.script
    scene.dice(
        roll_off=[6, 1, 6, 1, *([1, 6] if advantage else [6, 1])], map=[map_roll], seize=[seize] if seize else []
    )
    scene.answer(PLACING, *(each if callable(each) else Pointed(each) for each in markers))
    battle.schedule(*battle.mission.set_up_tasks())
    scene.run(None)
    return battle


def array(scene, first, second, *, mission="crucible-of-war", markers=()):
    """Two lists of units, each in a line along its own edge, with markers between them. Returns their Pieces."""
    pieces = scene.muster(first, second, mission=mission)
    for number, piece in enumerate(pieces):
        scene.line_up(piece, 70 if piece.unit.player else 2, 2 + 4 * number)
    for number, point in enumerate(markers):
        put_marker(scene.battle, number, point, rule=PLACING)
    return pieces


def wipe_out(scene, piece):
    destroy(scene.battle, piece.unit, rule="Test")


def skip_to(scene, game_turn):
    scene.battle.state.round = game_turn


def end_battle(scene):
    """End the second player's last turn, and the battle. Returns its outcome."""
    scene.battle.state.round, scene.battle.state.active = 4, 1
    scene.perform(end_of_turn())
    scene.perform(end_of_game_turn())
    return scene.events(Ended)[0].outcome


def end_game_turn(scene):
    """End a Game Turn, and play none of any that follows."""
    scene._drive(agenda.perform(end_of_game_turn(), scene.battle))
    scene.battle.state.agenda.clear()


def scores(scene, rule):
    """Each time that an objective was scored, the player and the points."""
    return [(event.player, event.points) for event in scene.events(Scored, rule=rule)]


def marker_points(scene):
    return [marker.point for marker in scene.battle.state.markers]
