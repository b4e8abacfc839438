"""A view, and a game imagined from it, hold nothing that its player does not know."""

import pytest
from msgspec.structs import replace

from tests.engine.battles import is_inside_a_reaction, play, small_game
from tests.engine.shell_game import GUESS, HIDE, LIFT, ShellGame, pea, shell_game
from wartable.bots.random_bot import RandomBot
from wartable.bots.registry import BOTS
from wartable.dice import SeededDice
from wartable.engine.answers import Picked
from wartable.engine.audit.result import Result
from wartable.engine.audit.witness import Witness, examine
from wartable.engine.events import Noted, Restarted
from wartable.engine.game import Game
from wartable.engine.record import read_record, write_record


def after(*shells, seed=1):
    game = shell_game(seed)
    for shell in shells:
        game.answer(Picked((shell,)))
    return game


def seen(view):
    return view.picture(), view.events, view.secrets(), view.decisions, view.decision and view.decision.fingerprint


def suggested(game):
    return game.decision.suggest()


TWINS = pytest.mark.parametrize(
    ("one", "other", "player"),
    [
        pytest.param((1,), (5,), 1, id="while an enemy's choice is in the open activation"),
        pytest.param((1, 2, 3), (4, 2, 0), 3, id="after a friend's choice"),
        pytest.param((1, 2, 3, 4), (1, 5, 3, 0), 0, id="between activations"),
    ],
)


@TWINS
def test_battles_that_differ_in_secrets_and_future_dice_give_the_same_view_and_answer(one, other, player):
    views = after(*one, seed=1).view(player), after(*other, seed=2).view(player)

    assert seen(views[0]) == seen(views[1])
    assert RandomBot(3).decide(views[0], views[0].decision) == RandomBot(3).decide(views[1], views[1].decision)


@TWINS
def test_they_are_imagined_alike_in_every_part_and_play_out_alike(one, other, player):
    games = after(*one, seed=1).view(player).imagine(9), after(*other, seed=2).view(player).imagine(9)

    assert games[0].decision.player == player
    assert games[0].battle.state == games[1].battle.state
    assert games[0].record() == games[1].record()
    assert games[0].fork().record() == games[1].fork().record()
    assert play(games[0], answer=suggested).events == play(games[1], answer=suggested).events


def test_a_team_shares_its_secrets_and_a_spectator_has_none():
    game = after(1, 2, 3, 4)

    assert game.view(2).secrets() == {pea(0): 1, pea(2): 3}
    assert [event.player for event in game.view(1).events if event.rule == HIDE] == [1, 3]
    assert (game.view(None).secrets(), game.view(None).events) == ({}, game.events[:1])
    assert [game.view(player).decision is not None for player in (0, 1, 2, 3, None)] == [True, *[False] * 4]


def test_imagining_keeps_what_is_known_and_tries_every_value_of_what_is_not():
    imagined = [after(1, 2, 3).view(3).imagine(seed).battle.state.secrets for seed in range(60)]

    assert {secrets[pea(1)].value for secrets in imagined} == {2}
    assert {secrets[pea(0)].value for secrets in imagined} == set(range(6))


@pytest.mark.parametrize("seed", range(4))
def test_a_secret_revealed_in_this_activation_stays_true_in_an_imagined_game_and_its_forks(seed):
    game = after(1, 2, 3, 4, 2)

    imagined = game.view(0).imagine(seed)

    assert imagined.decision.rule == LIFT
    assert imagined.events == imagined.fork().events == game.view(0).events


def test_a_restarted_activation_keeps_its_secrets():
    record = after(1, 2).record()
    changed = replace(record.checkpoint.exchanges[-1], then_asked=0)
    checkpoint = replace(record.checkpoint, exchanges=(*record.checkpoint.exchanges[:-1], changed))

    game = Game.resume(replace(record, checkpoint=checkpoint), ShellGame())

    own = Noted("hides the pea under shell 2", player=1, rule=HIDE, seen_by=(1, 3))
    assert game.view(1).events[-1] == Restarted((own,), rule="Saved games")


def test_a_team_wins_together_after_a_save_among_the_secret_choices(tmp_path):
    write_record(after(1, 2).record(), tmp_path / "shells")
    game = Game.resume(read_record(tmp_path / "shells"), ShellGame())

    for shell in (3, 4, 2):
        game.answer(Picked((shell,)))
    play(game, answer=suggested)

    assert game.outcome.winners == (0, 2)
    assert [event.player for event in game.events if event.rule == GUESS and hasattr(event, "points")] == [0]
    witness = Witness(game.battle.setup, game.events[0])
    assert examine(game.events, witness, [Result(witness)]) == []


@pytest.mark.parametrize("bot", BOTS)
def test_no_bot_and_no_imagined_battle_depends_on_the_dice_to_come(bot):
    game = play(small_game(seed=2), until=is_inside_a_reaction)
    for _ in range(30):
        twin = game.fork()
        twin.battle.state.dice = SeededDice(99)
        views = [each.view(game.decision.player) for each in (game, twin)]

        answers = [BOTS[bot](3).decide(view, view.decision) for view in views]

        assert answers[0] == answers[1]
        assert views[0].imagine(4).record() == views[1].imagine(4).record()
        assert views[0].imagine(4).events == views[0].events
        game.answer(answers[0])
