"""In Cloak and Shadows, nothing that a player or a spectator is given depends on the other's cards."""

import pytest

from tests.rulesets.wh40k8.missions.staging import hero, mustered
from tests.rulesets.wh40k8.troops import BOLTGUN, squad
from wartable.bots.registry import BOTS
from wartable.dice import ScriptedDice, SeededDice
from wartable.engine.answers import Picked
from wartable.engine.events import Noted
from wartable.engine.game import Game
from wartable.rulesets.wh40k8 import turn
from wartable.rulesets.wh40k8.missions.cards.hand import Hand

pytestmark = pytest.mark.rule("wh40k8.mission.cloak-and-shadows")
PLAIN = {"tactical objective": [6, 2, 6, 3, 6, 5]}
INTRICATE = {"tactical objective": [6, 6, 6, 6, 4, 4, 4, 6, 4, 6, 6, 1], "marker": [2]}
"""Numbers that come twice, Priority Orders with Mission Critical as its bonus, Domination and Kingslayer."""


def play_until(game, done):
    while not done(game):
        game.answer(game.decision.suggest())
    return game


def is_discarding(game):
    return game.decision.rule == "Discarding Tactical Objectives"


def first_player_holds(dice):
    """The first player has generated these cards, and is at their first Decision after that."""
    battle = mustered("cloak-and-shadows", *[[hero(), squad(2, BOLTGUN)]] * 2)
    battle.state.agenda.append(turn.end_of_phase())
    play_until(Game(battle), lambda game: game.decision is None)
    battle.script = script = ScriptedDice()
    for purpose, faces in dice.items():
        script.add(purpose, faces)
    for _ in range(3):
        assert not list(Hand(battle, battle.state.order[0]).generate())
    battle.script, battle.state.dice = None, SeededDice(7)
    battle.schedule(turn.battle_round())
    return Game(battle)


@pytest.fixture(scope="module")
def twins():
    """Two battles that differ in the first player's hand, at the second player's first move. Both have discarded."""
    games = [first_player_holds(dice) for dice in (PLAIN, INTRICATE)]
    for game in games:
        play_until(game, is_discarding)
        game.answer(Picked((0,)))
    return games


def seen(view):
    return view.picture(), view.events, view.secrets(), view.decisions, view.prizes()


def test_the_owner_sees_names_and_everyone_else_sees_the_backs(twins):
    game = twins[0]
    owner, rival = game.battle.state.order

    def cards(viewer):
        panels = game.view(viewer).picture().panels
        assert "Secrets" not in [panel.title for panel in panels]
        return [name for panel in panels if panel.cards and panel.player == owner for name, _ in panel.rows]

    assert cards(owner) == ["Scour the Skies", "Big Game Hunter"]
    assert cards(rival) == cards(None) == ["Secret", "Secret"]


def test_views_and_imagined_battles_are_the_same_whatever_the_enemy_holds(twins):
    owner, rival = twins[0].battle.state.order

    for viewer in rival, None:
        one, other = (game.view(viewer) for game in twins)
        assert seen(one) == seen(other)
        assert one.imagine(3).record() == other.imagine(3).record()
    assert seen(twins[0].view(owner)) != seen(twins[1].view(owner))


def test_nor_do_they_differ_while_the_enemy_is_choosing_what_to_discard():
    games = [first_player_holds(dice) for dice in (PLAIN, INTRICATE)]
    views = [play_until(game, is_discarding).view(game.battle.state.order[1]) for game in games]

    assert views[0].decision is None
    assert seen(views[0]) == seen(views[1])
    assert views[0].imagine(3).record() == views[1].imagine(3).record()


@pytest.mark.parametrize("bot", ["greedy", "planner"])
def test_so_are_the_answers_of_bots(twins, bot):
    games = [game.fork() for game in twins]
    for _ in range(4):
        answers = [BOTS[bot](1).decide(game.view(game.decision.player), game.decision) for game in games]
        assert answers[0] == answers[1]
        for game in games:
            game.answer(answers[0])


def test_a_card_is_shown_when_achieved_and_guesses_are_legal_hands_without_it():
    game = first_player_holds({"tactical objective": [5, 4, 6, 2, 6, 3]})
    owner, rival = game.battle.state.order
    play_until(game, is_discarding)
    assert Noted("achieves Area Denial", player=owner, rule="Tactical Objectives") in game.view(None).events

    hands = [Hand(game.view(rival).imagine(seed).battle, owner) for seed in range(100)]
    hands = [[number for order in hand.orders for number in order.numbers] for hand in hands]

    assert all(len(set(hand)) == len(hand) and 54 not in hand for hand in hands)
    assert len({number for hand in hands for number in hand}) > 20
