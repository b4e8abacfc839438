"""Tables for the tests of missions."""

from dataclasses import replace

from wartable.engine.missions.markers import put_marker
from wartable.rulesets.hh3 import turn
from wartable.rulesets.hh3.casualties import destroy
from wartable.rulesets.hh3.missions.catalogue import MISSIONS
from wartable.rulesets.hh3.missions.reserves.declaring import put_in_reserves
from wartable.rulesets.hh3.missions.reserves_sub_phase import bring_on_reserves
from wartable.rulesets.hh3.missions.worth import VALUE
from wartable.rulesets.hh3.terms import Phase

CRUCIBLE, TAKE_AND_HOLD = MISSIONS["hh3-crucible-of-war"], MISSIONS["hh3-take-and-hold"]
WAR_OF_GODS, GIANT_KILLER = MISSIONS["war-of-gods"], MISSIONS["giant-killer"]


def scoring_only(mission, name):
    """A mission with only one of its ways to score."""
    return replace(mission, scoring=tuple(part for part in mission.scoring if part.name == name))


def mark(scene, point, value=2):
    marker = len(scene.battle.state.markers)
    put_marker(scene.battle, marker, point, rule="Scene")
    scene.battle.note(scene.battle.state, VALUE.about(marker), value)


def kill(scene, piece, by=None):
    destroy(scene.battle, piece.unit, rule="Scene", by=by and by.unit)


def vp(scene):
    return [player.vp for player in scene.battle.state.players]


def victory(scene):
    """Play the Victory sub-phase, and give the scores."""
    scene.perform(turn.score_victory_points())
    return vp(scene)


def end_battle_turn(scene, number):
    scene.battle.state.round = number
    scene.run(scene.battle.mission.after_round(scene.battle))
    return scene.battle.state.outcome


def set_up(scene, first, second, mission, **options):
    """Play a mission's whole set-up."""
    pieces = scene.muster(first, second, mission=mission, **options)
    scene.battle.state.round = scene.battle.state.turn = 0
    scene.battle.schedule(*mission.set_up_tasks())
    scene.run(None)
    return pieces


def in_reserves(scene, *pieces):
    for piece in pieces:
        put_in_reserves(scene.battle, piece.unit)


def call_reserves(scene, battle_turn=2):
    scene.battle.state.round = battle_turn
    scene.enter(Phase.MOVEMENT)
    scene.perform(bring_on_reserves())
