"""Narrative missions on their own maps, with player 0 as the Attacker."""

from dataclasses import replace

from tests.rulesets.stage import Piece
from tests.rulesets.wh40k8.missions.staging import join, mustered
from wartable.rulesets.wh40k8.missions.narrative.charts import DrawMap
from wartable.rulesets.wh40k8.missions.sides import name_the_attacker
from wartable.rulesets.wh40k8.terms import COMMAND_POINTS


def assault(scene, mission, attackers, defenders, **options):
    """The Attacker's first turn. Each side is its units, each with the point from which it is lined up."""
    pieces = join(scene, mission, attackers, defenders, (), **options)
    name_the_attacker(scene.battle, 0)
    scene.battle.mission.parts(DrawMap)[0](scene.battle)
    return pieces


def about_to_set_up(mission, attackers, defenders, command_points=(0, 0), **options):
    """A battle with its whole set-up on the agenda."""
    battle = mustered(mission, [replace(attackers[0], power=99), *attackers[1:]], defenders, **options)
    for player, points in zip(battle.state.players, command_points, strict=True):
        battle.note(player, COMMAND_POINTS, points)
    return battle


def set_up(scene, *arguments, **options):
    """Play it, with the scene's dice and answers."""
    scene.battle = battle = about_to_set_up(*arguments, **options)
    battle.script = scene.script
    scene.run(None)
    return [Piece(battle, unit) for unit in battle.units]


def purses(scene):
    return [COMMAND_POINTS.of(player) or 0 for player in scene.battle.state.players]


def end_phase(scene, phase):
    scene.enter(phase)
    scene.end_phase()
