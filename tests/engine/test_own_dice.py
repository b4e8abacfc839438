"""A player may throw real dice and type them in."""

import msgspec

from tests.engine.battles import eager_answer, play, small_setup
from wartable.engine.answers import Thrown
from wartable.engine.decisions import ThrowDice
from wartable.engine.events import Restarted, Rolled
from wartable.engine.record import read_record, write_record
from wartable.rulesets.audit import audit_record
from wartable.rulesets.registry import new_game, resume_game


def game_with_own_dice(*players, seed=2):
    return new_game(msgspec.structs.replace(small_setup(seed=seed), own_dice=players))


def always_fours(game):
    decision = game.decision
    return Thrown((4,) * decision.count) if isinstance(decision, ThrowDice) else eager_answer(game)


def test_the_faces_typed_in_are_the_ones_used_and_only_their_player_is_asked():
    game = play(game_with_own_dice(1), answer=always_fours)

    rolls = [event for event in game.events if isinstance(event, Rolled)]
    assert {face for roll in rolls if roll.player == 1 for face in roll.faces} == {4}
    assert {face for roll in rolls if roll.player == 0 for face in roll.faces} == {1, 2, 3, 4, 5, 6}
    assert audit_record(game.record()) == []


def test_typed_dice_survive_saving_and_resuming_at_every_throw(tmp_path):
    game = game_with_own_dice(1)

    while play(game, until=lambda game: isinstance(game.decision, ThrowDice), answer=always_fours).decision:
        offered = game.decision.offered
        write_record(game.record(), tmp_path / "battle")
        game = resume_game(read_record(tmp_path / "battle"))
        assert game.decision.offered == offered
        game.answer(always_fours(game))

    assert game.events == play(game_with_own_dice(1), answer=always_fours).events
    assert Restarted not in set(map(type, game.events))


def test_an_imagined_game_does_not_show_the_dice_on_offer_to_the_enemy():
    game = play(game_with_own_dice(1), until=lambda game: isinstance(game.decision, ThrowDice))

    assert len({game.view(0).imagine(seed).decision.offered for seed in range(20)}) > 1
