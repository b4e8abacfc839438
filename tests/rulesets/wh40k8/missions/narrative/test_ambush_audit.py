"""The audit passes honest ambushes and patrols, and finds each way of tampering with them."""

from functools import cache

import pytest
from msgspec.structs import replace

from tests.engine.battles import play, small_game
from tests.rulesets.forgery import changed, tamper
from tests.rulesets.wh40k8.test_audit import shifted
from wartable.engine import events as e


@cache
def honest(mission, seed):
    """A patrol is played only until its first Reserves have come."""
    return play(small_game(mission, seed), lambda game: mission == "patrol" and game.battle.state.round > 2).record()


def vanishes(move, *_):
    return [e.Withdrawn(move.unit, for_good=True, rule="Escape Route")]


def reversed_result(ended):
    return replace(ended.outcome, winners=(1 - ended.outcome.winners[0],))


@pytest.mark.parametrize(
    ("mission", "kind", "fields", "forge", "finding"),
    [
        ("ambush", e.Moved, {"rule": "Movement"}, vanishes, "cannot move off"),
        ("ambush", e.Ended, {}, changed(outcome=reversed_result), "escaped units give"),
        ("patrol", e.Rolled, {"purpose": "reserves", "total": 6}, changed(total=1), "not due"),
        ("patrol", e.Deployed, {"rule": "Reserves"}, shifted(0, 9), "cannot arrive there"),
    ],
)
def test_a_forgery_is_found(mission, kind, fields, forge, finding):
    assert finding in tamper(kind, forge, among=lambda: (honest(mission, seed) for seed in range(20)), **fields)
