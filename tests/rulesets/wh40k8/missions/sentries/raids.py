"""Raids that are joined once the Sentries are posted. Player 0 attacks."""

from dataclasses import replace

from tests.rulesets.wh40k8.troops import BOLTGUN, squad
from wartable.engine.events import PhaseBegan
from wartable.engine.missions.markers import put_marker
from wartable.rulesets.wh40k8 import turn
from wartable.rulesets.wh40k8.missions.catalogue import MISSIONS
from wartable.rulesets.wh40k8.missions.narrative.charts import DrawMap
from wartable.rulesets.wh40k8.missions.narrative.sentries import alarm
from wartable.rulesets.wh40k8.missions.narrative.sentries.extras import Extra, Extras
from wartable.rulesets.wh40k8.missions.sides import name_the_attacker

SPY = squad(keywords=("INFANTRY", Extra.SPY), rules=("Attacked only if closest",), name="Spy")


def sentry(**profile):
    return squad(1, BOLTGUN, keywords=("INFANTRY", Extra.FIRST_WATCH), name="Sentry", **profile)


def rated(sheet, power):
    return replace(sheet, power=power)


def join(scene, mission, attackers, defenders, markers=((36, 24),), **options):
    """Each side is its units, each with a point or None."""
    sheets = ([sheet for sheet, _ in side] for side in (attackers, defenders))
    pieces = scene.muster(*sheets, mission=MISSIONS[mission], **options)
    battle = scene.battle
    name_the_attacker(battle, 0)
    DrawMap(mission)(battle)
    Extras().set_aside(battle)
    for piece, (_, point) in zip(pieces, [*attackers, *defenders], strict=True):
        if point:
            scene.line_up(piece, *point)
            piece.unit.notes.clear()
    for each in alarm.sentries(battle):
        battle.give(each, alarm.ON_WATCH)
    for number, point in enumerate(markers):
        put_marker(battle, number, point, rule="Scene")
    scene.end_phase()
    return pieces


def play_turn(scene, player):
    """A whole turn, in which nothing is done unless a test answers for it. Gives the phases that were played."""
    idle = {"The Movement Phase": "End the", "Choose Unit to Shoot With": "End the"}
    for rule, label in idle.items():
        scene.answer(rule, label, label)
    before = len(scene.events(PhaseBegan))
    scene.perform(turn.player_turn(player))
    for rule in idle:
        scene._answers[rule].clear()
    return [event.phase for event in scene.events(PhaseBegan)[before:]]


def is_raised(scene):
    return not alarm.is_quiet(scene.battle)


def walk(scene, piece, x, y):
    """Answer for a lone model's move in the coming turn."""
    scene.answer("The Movement Phase", f"Move {scene.battle.name(piece.unit)}")
    scene.answer("Movement", lambda _: scene.steps(piece, [[(x, y)]]))
