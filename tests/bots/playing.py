"""Letting greedy bots loose on a scene."""

from wartable import GreedyBot
from wartable.engine.game import Game
from wartable.rulesets.hh2.turn import player_turn
from wartable.table.measure import centre_of


def play(scene, *tasks):
    """Greedy bots play some activations, with the battle's own dice."""
    scene.battle.script = None
    scene.battle.schedule(*tasks)
    game = Game(scene.battle)
    while decision := game.decision:
        game.answer(GreedyBot().decide(game.view(decision.player), decision))


def play_a_turn(scene):
    play(scene, player_turn(0))


def centre(piece):
    return centre_of([position.point for position in piece.positions])
