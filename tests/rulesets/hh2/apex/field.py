"""Setting an Apex Mission up in a scene. Player 0 is the Attacker."""

from tests.rulesets.hh2.troops import army
from tests.rulesets.stage import Piece
from wartable.engine import turns
from wartable.engine.missions.markers import put_marker
from wartable.engine.setup import Setup
from wartable.rulesets.hh2.apex.maps import MAPS
from wartable.rulesets.hh2.missions.reserves.declaring import hold_back
from wartable.rulesets.hh2.missions.sides import name_the_attacker
from wartable.rulesets.hh2.muster import muster
from wartable.rulesets.hh2.ruleset import HorusHeresy2
from wartable.table.terrain import Table

PYRE, ASHES = "pyre-of-ambition", "ashes-of-victory"


def mustered(scene, mission, first, second, *, terrain=()):
    """Two armies before any of the mission's set-up. Returns their Pieces."""
    first = army(first, "First") if isinstance(first, list) else first
    setup = Setup("hh2", mission, 1, (first, army(second, "Second")), Table(terrain=tuple(terrain)))
    scene.battle = battle = muster(setup, HorusHeresy2.missions[mission])
    battle.script = scene.script
    return [Piece(battle, unit) for unit in battle.units if not battle.is_neutral(unit)]


def mapped(scene, mission, attackers, defenders, *, markers=((36, 24),), terrain=()):
    """The same, with roles, the map and markers."""
    pieces = mustered(scene, mission, attackers, defenders, terrain=terrain)
    battle = scene.battle
    name_the_attacker(battle, 0)
    getattr(MAPS.of(battle.setup), mission.replace("-", "_")).draw(battle, 0 if mission == PYRE else 1)
    for number, point in enumerate(markers):
        put_marker(battle, number, point, rule="Test")
    return pieces


def under_way(scene, mission, attackers, defenders, *, game_turn=1, active=0, **options):
    """The same, in a player's turn, with no unit yet on the table."""
    pieces = mapped(scene, mission, attackers, defenders, **options)
    scene.battle.state.round, scene.battle.state.phase = game_turn, ""
    turns.begin_turn(scene.battle, active)
    return pieces


def in_reserve(scene, *pieces):
    hold_back(scene.battle, [piece.unit for piece in pieces])


def play_set_up(scene):
    scene.battle.schedule(*scene.battle.mission.set_up_tasks())
    scene.run(None)


def names_of_added(scene):
    return [piece.name for piece in scene.battle.state.added_terrain.values()]


def last_asked(scene, rule):
    return [decision for decision in scene.asked if decision.rule == rule][-1]


def refusal(decision, answer):
    return " ".join(fault.reason for fault in decision.faults(answer))
