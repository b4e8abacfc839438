"""Every answer can be reached through an action space, however small."""

import itertools

import pytest

from tests.engine.battles import play, small_game
from wartable.engine.answers import Picked, Pointed, Shared, Thrown
from wartable.engine.decisions import Allocate, MoveModels, Option, Pick, PlacePoint, ThrowDice
from wartable.learning.answering import answering
from wartable.learning.places import goals

ASKED = {"player": 0, "rule": "A rule", "prompt": "Which?"}
OPTIONS = [Option(f"Option {number}") for number in range(5)]
POINTS = [(float(x), float(y)) for x, y in itertools.product(range(5), range(4))]
DECISIONS = {
    "one": (Pick(**ASKED, options=OPTIONS, default=(4,)), {Picked((index,)) for index in range(5)}),
    "up to two": (
        Pick(**ASKED, options=OPTIONS, least=0, most=2, default=(3,)),
        {Picked(each) for count in range(3) for each in itertools.permutations(range(5), count)},
    ),
    "two or all": (
        Pick(**ASKED, options=OPTIONS[:3], least=2, most=3, default=(0, 1, 2)),
        {Picked(each) for count in (2, 3) for each in itertools.permutations(range(3), count)},
    ),
    "shares": (
        Allocate(**ASKED, options=OPTIONS[:3], total=3, default=2),
        {Shared(each) for each in itertools.product(range(4), repeat=3) if sum(each) == 3},
    ),
    "point": (PlacePoint(**ASKED, check=list, candidates=POINTS[7:] + POINTS), set(map(Pointed, POINTS))),
    "dice": (ThrowDice(**ASKED, count=2, sides=6, offered=(3, 4)), {Thrown((3, 4))}),
}
ROOMS = pytest.mark.parametrize("room", [2, 3, 64])


def after(actions, decision, room, view=None):
    """The next Offer, or the answer."""
    choosing = answering(view, decision, room)
    try:
        return [choosing.send(action) for action in (None, *actions)][-1]
    except StopIteration as stop:
        return stop.value


def every_answer(decision, room, view=None, actions=()):
    reached = after(actions, decision, room, view)
    if not hasattr(reached, "candidates"):
        return {reached}
    assert 2 <= len(reached.candidates) <= room
    return {
        answer
        for action in range(len(reached.candidates))
        for answer in every_answer(decision, room, view, (*actions, action))
    }


@ROOMS
@pytest.mark.parametrize("kind", DECISIONS)
def test_the_legal_answers_can_all_be_given_and_no_other(kind, room):
    decision, legal = DECISIONS[kind]

    assert every_answer(decision, room) == legal


@ROOMS
@pytest.mark.parametrize("kind", DECISIONS)
def test_the_suggested_candidates_lead_to_the_suggestion(kind, room):
    decision, actions = DECISIONS[kind][0], []

    while hasattr(reached := after(actions, decision, room), "candidates"):
        actions.append([each.suggested for each in reached.candidates].index(True))

    assert reached == decision.suggest()


@pytest.mark.parametrize("is_set_down", [True, False])
def test_a_move_has_many_different_answers_all_legal_whatever_the_room(is_set_down):
    def is_wanted(game):
        return isinstance(game.decision, MoveModels) and (game.decision.allowance is None) == is_set_down

    game = play(small_game(), until=is_wanted)
    decision, view = game.decision, game.view(game.decision.player)

    answers = every_answer(decision, 64, view)

    assert len(answers) > 10
    assert answers == every_answer(decision, 8, view)
    assert decision.suggest() in answers
    assert not any(map(decision.faults, answers))


def test_a_unit_may_head_for_each_objective_and_each_enemy():
    game = play(small_game("heart-of-battle"), until=lambda game: getattr(game.decision, "allowance", None))
    view = game.view(game.decision.player)

    options = [goal.option for goal in goals(view, game.decision)]

    enemies = {unit.id for unit in view.units() if view.is_enemy(unit.player)}
    assert {option.target for option in options} == {None, *enemies}
    assert sum("objective" in option.label for option in options) == len(view.picture().markers) > 0
    assert max(option.inches for option in options) == game.decision.allowance
