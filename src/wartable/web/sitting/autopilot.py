"""Thinks for the bots on a copy of a game. It takes and gives bytes, so that it can run in another process."""

import time
from functools import lru_cache

import msgspec
from msgspec import Struct

from wartable.engine.answers import Answer
from wartable.engine.battle import Battle
from wartable.engine.decisions import ThrowDice
from wartable.engine.game import Game
from wartable.engine.record import Record
from wartable.engine.setup import Setup
from wartable.rulesets.registry import ruleset_named
from wartable.store.saved import Arrangements
from wartable.web.asking.queries import Query, Reply, reply
from wartable.web.sitting.orders import automatic_answer

STINT = 0.1
"""The seconds after which a bot hands in its answers, so that they are shown and other games' bots get a turn."""


class Errand(Struct, frozen=True):
    """A game in which a bot has to answer."""

    record: Record
    arrangements: Arrangements


class Consultation(Struct, frozen=True):
    """A game about which a player has a query."""

    record: Record
    player: int | None
    query: Query


def run_errand(errand: bytes) -> bytes:
    """The next answers, up to one that a person must give. The clock decides only how many, never which."""
    task = msgspec.msgpack.decode(errand, type=Errand)
    game = _rejoined(task.record)
    deadline = time.monotonic() + STINT
    answers: list[Answer] = []
    while decision := game.decision:
        is_a_break = not (decision.routine or isinstance(decision, ThrowDice))
        if answers and is_a_break and time.monotonic() > deadline:
            break
        if (answer := automatic_answer(game, task.arrangements, decision)) is None:
            break
        game.answer(answer)
        answers.append(answer)
    return msgspec.msgpack.encode(answers)


def answers_in(result: bytes) -> list[Answer]:
    """What came of an errand."""
    return msgspec.msgpack.decode(result, type=list[Answer])


def run_consultation(consultation: bytes) -> bytes:
    """The reply to a query, from what its player may know."""
    task = msgspec.msgpack.decode(consultation, type=Consultation)
    return msgspec.msgpack.encode(reply(_rejoined(task.record).view(task.player), task.query))


def reply_in(result: bytes) -> Reply:
    """What came of a consultation."""
    replied: Reply = msgspec.msgpack.decode(result, type=Reply)
    return replied


def _rejoined(record: Record) -> Game:
    return Game.rejoin(record, _opened(msgspec.msgpack.encode(record.setup)))


@lru_cache(maxsize=32)
def _opened(encoded: bytes) -> Battle:
    setup = msgspec.msgpack.decode(encoded, type=Setup)
    return ruleset_named(setup.ruleset).open(setup)
