"""Armies whose units were bought together, and playing single set-up steps with them."""

from msgspec.structs import replace

from tests.rulesets.hh2.troops import army, squad, vehicle
from tests.rulesets.stage import Piece
from wartable.engine import turns
from wartable.engine.missions.maps import HAMMER_AND_ANVIL
from wartable.engine.setup import Setup
from wartable.rulesets.hh2.muster import muster
from wartable.rulesets.hh2.ruleset import HorusHeresy2
from wartable.table.terrain import Table

CHARACTER = "Independent Character"


def hero(*rules, kind="Infantry (Character)", name="Hero", **profile):
    return squad(1, kind=kind, rules=[CHARACTER, *rules], role="HQ", name=name, **profile)


def transport(*rules, name="Rhino"):
    return vehicle(kind="Vehicle (Transport)", rules=rules, name=name, Capacity=12)


def enrol(scene, first, second=None, *, parents=None, slot=(), terrain=()):
    """Muster two armies on Hammer and Anvil, before the first turn. Returns all their Pieces.

    In the first army, `parents` maps a unit's index to the one that it was bought with, and `slot` share a choice.
    """
    ours = army(first, "First")
    units = tuple(
        replace(unit, parent=(parents or {}).get(index), slot="Choice" if index in slot else "")
        for index, unit in enumerate(ours.units)
    )
    armies = replace(ours, units=units), army(second or [squad(name="Enemy")], "Second")
    setup = Setup("hh2", "crucible-of-war", 1, armies, Table(terrain=tuple(terrain)))
    scene.battle = battle = muster(setup, HorusHeresy2.missions[setup.mission])
    battle.script = scene.script
    HAMMER_AND_ANVIL.draw(battle)
    for number, player in enumerate(battle.state.players):
        player.zone = number
    return [Piece(battle, unit) for unit in battle.units]


def play(scene, *steps):
    for step in steps:
        scene.run(step(scene.battle))


def begin(scene, game_turn=1, player=0):
    """Begin a player's turn in a Game Turn."""
    scene.end_phase()
    turns.end_turn(scene.battle)
    scene.battle.state.round = game_turn
    turns.begin_turn(scene.battle, player)


def slay(scene, models):
    for model in models:
        scene.battle.slay(scene.battle.models[model], rule="Test")
