"""An illegal answer is refused with its rule, and changes nothing."""

import math

import msgspec
import pytest

from tests.engine.battles import play, small_game, small_setup
from wartable.engine.answers import Arranged, IllegalAnswerError, Picked, Pointed, Shared, Thrown
from wartable.engine.decisions import Allocate, MoveModels, Pick, PlacePoint, ThrowDice
from wartable.rulesets.registry import new_game
from wartable.table.marching import Step
from wartable.table.measure import Position

NOT_ANSWERS = [None, 0, "first", Picked((0.0,)), Picked(("0",)), Picked((2**70,)), Pointed((1,)), Thrown((object(),))]


def wrong_moves(game, decision):
    model = decision.models[0]
    start = game.battle.field.positions[model] or Position(1, 1)
    stranger = next(other for other in range(len(game.battle.models)) if other not in decision.models)
    paths = [(), (start, Position(-5, 1)), (start, Position(math.nan, 1)), (start, start._replace(z=1))]
    return [
        *(Arranged((Step(model, path),)) for path in paths),
        *(Arranged((Step(other, (start,)),)) for other in (stranger, -1, 999)),
        Arranged((Step(model, (start,)),) * 2),
    ]


def wrong_answers(game):
    match decision := game.decision:
        case Pick(options=options, least=least):
            return [Picked((-1,)), Picked((len(options),)), Picked((0, 0)), Shared((1,)), *[Picked(())] * (least > 0)]
        case Allocate(options=options, total=total):
            rest = (0,) * (len(options) - 2)
            return [Shared(()), Shared((total, 1, *rest)), Shared((total + 1, -1, *rest)), Picked((0,))]
        case PlacePoint():
            return [Pointed((math.inf, 1)), Pointed((math.nan, 1)), Pointed((-500, 1)), Picked((0,))]
        case MoveModels():
            return [*wrong_moves(game, decision), Picked((0,))]
        case ThrowDice(count=count, sides=sides):
            return [Thrown((1,) * (count + 1)), Thrown((0,) * count), Thrown((sides + 1,) * count), Picked((0,))]


def test_wrong_answers_to_every_decision_of_a_battle_are_refused_and_leave_no_trace():
    setup = msgspec.structs.replace(small_setup(seed=2), own_dice=(1,))
    game, kinds = new_game(setup), set()

    def try_wrong_answers(game):
        decision, before = game.decision, (game.record(), msgspec.msgpack.encode(game.battle.state))
        for answer in wrong_answers(game) + NOT_ANSWERS:
            with pytest.raises(IllegalAnswerError) as refusal:
                game.answer(answer)
            assert all(fault.rule and fault.reason for fault in refusal.value.faults)
        assert game.decision is decision
        assert (game.record(), msgspec.msgpack.encode(game.battle.state)) == before
        kinds.add(type(decision))

    play(game, until=try_wrong_answers)

    assert kinds == {Pick, Allocate, PlacePoint, MoveModels, ThrowDice}
    assert game.events == play(new_game(setup)).events


def test_a_finished_battle_takes_no_answer():
    with pytest.raises(IllegalAnswerError, match="the battle is over"):
        play(small_game()).answer(Picked((0,)))


def test_an_answer_that_is_changed_afterwards_is_recorded_as_it_was_given():
    game = play(
        small_game(),
        until=lambda game: game.decision.rule == "The Movement Phase",
    )
    options = [0]

    game.answer(Picked(options))
    options[0] = 1

    assert game.record().checkpoint.exchanges[-1].answer == Picked((0,))
