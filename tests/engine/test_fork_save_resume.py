"""Every mission of every ruleset survives being forked, saved and resumed anywhere."""

import random

import msgspec
import pytest

from tests.engine.battles import eager_answer, play, small_game
from wartable.bots.random_bot import RandomBot
from wartable.engine.events import CombatBegan, Slain
from wartable.engine.record import read_record, write_record
from wartable.rulesets.audit import audit_record
from wartable.rulesets.registry import RULESETS, resume_game

MISSIONS = [mission for ruleset in RULESETS.values() for mission in ruleset.missions]


def random_answer(game):
    return RandomBot(game.battle.setup.seed).decide(game.view(game.decision.player), game.decision)


def all_of(game):
    return msgspec.msgpack.encode((game.record(), game.battle.state, game.battle.field.positions))


def saved_and_resumed(game, path):
    write_record(game.record(), path)
    return resume_game(read_record(path))


def is_interrupting(game):
    """Whether a player is being asked something in the other's turn, part of the way through an activation."""
    state = game.battle.state
    return state.round and game.decision.player != state.active and game.record().checkpoint.events < len(game.events)


@pytest.mark.parametrize("mission", MISSIONS)
def test_a_battle_is_the_same_however_often_it_is_forked_saved_and_resumed(mission, tmp_path):
    seed, chance, interruptions = MISSIONS.index(mission), random.Random(mission), set()
    answer = eager_answer if seed % 3 else random_answer
    undisturbed, game = play(small_game(mission, seed), answer=answer), small_game(mission, seed)

    while game.decision:
        for way in ("fork", "save"):
            is_first_interruption = way not in interruptions and is_interrupting(game)
            if is_first_interruption or chance.random() < 0.06:
                game = game.fork() if way == "fork" else saved_and_resumed(game, tmp_path / "battle")
                interruptions |= {way} if is_first_interruption else set()
        game.answer(answer(game))

    assert game.events == undisturbed.events
    assert game.battle.state == undisturbed.battle.state
    assert audit_record(game.record()) == []
    assert interruptions == {"fork", "save"}


def test_playing_a_fork_leaves_its_parent_unchanged():
    game = small_game(seed=2)
    while game.decision:
        before, ahead = all_of(game), game.battle.state.decisions + 25

        for copy in (game.fork(), game.view(game.decision.player).imagine(7)):
            play(copy, until=lambda other: other.battle.state.decisions > ahead + 25)  # noqa: B023

        assert all_of(game) == before
        play(game, until=lambda other: other.battle.state.decisions >= ahead)  # noqa: B023
    assert game.events == play(small_game(seed=2)).events
    assert {CombatBegan, Slain} <= set(map(type, game.events))


def test_a_finished_battle_forks_and_resumes_as_finished(tmp_path):
    game = play(small_game())

    for copy in (game.fork(), saved_and_resumed(game, tmp_path / "battle")):
        assert (copy.decision, copy.outcome, copy.events) == (None, game.outcome, game.events)


@pytest.mark.parametrize("mission", MISSIONS)
def test_every_suggestion_is_legal(mission):
    def checked(game):
        assert game.decision.faults(game.decision.suggest()) == [], game.decision.prompt
        return eager_answer(game)

    assert play(small_game(mission, seed=5), answer=checked).outcome
    assert play(small_game(mission, seed=5), answer=lambda game: game.decision.suggest()).outcome
