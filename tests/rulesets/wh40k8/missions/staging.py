"""Missions set up from their first step, or joined once the armies are down."""

from tests.rulesets.stage import Piece
from tests.rulesets.wh40k8.troops import squad
from wartable.armies.army import Army
from wartable.engine.events import Scored
from wartable.engine.missions.markers import put_marker
from wartable.engine.setup import Setup
from wartable.rulesets.wh40k8 import turn
from wartable.rulesets.wh40k8.casualties import slay
from wartable.rulesets.wh40k8.missions.cards.hand import Hand
from wartable.rulesets.wh40k8.missions.catalogue import MISSIONS
from wartable.rulesets.wh40k8.missions.mission import mission_of
from wartable.rulesets.wh40k8.muster import muster
from wartable.rulesets.wh40k8.terms import WARLORD
from wartable.table.terrain import Table

MARKERS = (10, 10), (10, 38), (30, 10), (42, 38), (62, 10), (62, 38)
OPEN_TABLE = Table()


def hero(**changes):
    return squad(1, **{"keywords": ("INFANTRY", "CHARACTER"), "role": "HQ", "name": "Hero"} | changes)


def mustered(mission, first, second, table=OPEN_TABLE, seed=1):
    armies = Army("wh40k8", "First", ()), Army("wh40k8", "Second", ())
    battle = muster(Setup("wh40k8", mission, seed, armies, table), MISSIONS[mission], [first, second])
    battle.schedule(*battle.mission.set_up_tasks())
    return battle


def set_up(scene, mission, first=None, second=None, table=OPEN_TABLE):
    """Play a mission's whole set-up, with the scene's dice and answers."""
    scene.battle = battle = mustered(mission, first or [squad()], second or [squad()], table)
    battle.script = scene.script
    scene.run(None)
    return [Piece(battle, unit) for unit in battle.units]


def join(scene, mission, first, second, markers=MARKERS, **options):
    """Player 0's first turn. Each side is its units, each with a point; the first model of each is the Warlord."""
    sheets = ([sheet for sheet, _ in side] for side in (first, second))
    pieces = scene.muster(*sheets, mission=MISSIONS[mission], **options)
    for piece, (_, point) in zip(pieces, [*first, *second], strict=True):
        if point:
            scene.line_up(piece, *point)
    for player, piece in enumerate((pieces[0], pieces[len(first)])):
        scene.battle.note(scene.battle.state.players[player], WARLORD, piece.models[0])
    for number, point in enumerate(markers):
        put_marker(scene.battle, number, point, rule="Scene")
    return pieces


def destroy(scene, *pieces, phase="shooting", by=None):
    scene.enter(phase)
    for model in [model for piece in pieces for model in piece.unit.models]:
        scene.run(slay(scene.battle, model, rule="Scene", by=by and by.unit))


def end_round(scene, number):
    scene.end_phase()
    scene.battle.state.round = number
    scene.run(mission_of(scene.battle).after_round(scene.battle))
    return scene.battle.state.outcome


def end_battle(scene):
    return end_round(scene, 7)


def scored(scene, rule):
    """What each player has scored under a rule."""
    return [sum(event.points for event in scene.events(Scored, rule=rule, player=player)) for player in (0, 1)]


def script_cards(scene, *numbers):
    scene.dice(tactical_objective=[int(digit) for number in numbers for digit in str(number)])


def deal(scene, *numbers, player=0):
    """Put cards in a hand."""
    script_cards(scene, *numbers)
    for _ in range(len(numbers) - numbers.count(66)):
        scene.run(Hand(scene.battle, player).generate())


def start_turn(scene, *numbers):
    """The start of the active player's turn, at which these cards are rolled."""
    script_cards(scene, *numbers)
    scene.run(mission_of(scene.battle).before_turn(scene.battle))


def end_turn(scene, discard=None):
    """Score the turn, and begin the next. Its player discards only if they are told to."""
    scene.end_phase()
    rule, queue = "Discarding Tactical Objectives", [discard or "Keep them all"]
    scene._answers[rule] = queue
    scene.perform(turn.end_of_turn())
    assert not (discard and queue), "no discard was offered"
    queue.clear()
    scene.battle.state.round += scene.battle.state.active
    turn.begin_turn(scene.battle, 1 - scene.battle.state.active)


def hand(scene, player=0):
    return [number for order in Hand(scene.battle, player).orders for number in order.numbers]


def walk(scene, piece, x):
    scene.enter("movement")
    scene.battle.move(piece.unit, scene.steps(piece, [[(x, 24)]]).steps, rule="Movement", allowance=12)
    scene.end_phase()


def seekers(scene, ours=None):
    sides = [(ours or squad(M=12), (30, 24)), (squad(), (5, 5))], [(squad(), (36, 27))]
    return join(scene, "relic", *sides, [(36, 24)])
