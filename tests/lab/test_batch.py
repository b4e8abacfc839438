import gc
from collections import Counter
from threading import Event

import pytest
from msgspec.structs import replace

from tests.lab.troublemakers import BLUE, RED, Crasher, Raiser, bot, skirmish
from wartable.engine.events import PhaseBegan
from wartable.engine.game import Game
from wartable.errors import BadInputError
from wartable.lab import batch as batch_module
from wartable.lab.batch import Batch
from wartable.lab.workers import AHEAD, Fixture, Processes


def test_each_army_plays_each_mission_from_each_seat_in_every_cycle():
    batch = skirmish(("greedy", "random"), table=None)

    setups = [batch.setup(number) for number in range(batch.cycle, 2 * batch.cycle)]

    assert len({(setup.mission, setup.armies[0].name) for setup in setups}) == len(setups) == 10
    assert len({setup.table for setup in setups}) == 10
    assert Counter((setup.armies[0].name, setup.played_by[0]) for setup in setups) == {
        ("Red", "greedy"): 5,
        ("Blue", "random"): 5,
    }


def test_the_mission_the_table_and_the_sides_can_be_fixed():
    batch = skirmish(mission="sudden-strike", fixed_sides=True)

    setups = [batch.setup(number) for number in range(4)]

    assert all(
        (each.mission, each.table, each.armies) == ("sudden-strike", batch.table, (RED, BLUE)) for each in setups
    )


def test_a_result_is_by_army_and_not_by_seat():
    result, game = skirmish(("greedy", "random")).fight(1)

    first_seat = next(event.player for event in game.events if isinstance(event, PhaseBegan) and event.round)
    assert (result.seats, game.outcome.winners, result.winners) == ((1, 0), (1,), (0,))
    assert result.vp == result.ledger.vp == game.outcome.vp[::-1]
    assert result.first_turn == 1 - first_seat


def test_armies_of_two_rulesets_are_refused_and_a_battle_between_them_fails():
    batch = Batch((RED, replace(RED, ruleset="wh40k8", name="Guard")), ("greedy", "greedy"), seed=1)

    with pytest.raises(BadInputError, match="'Red' is for hh2 and 'Guard' is for wh40k8"):
        batch.setup(0)
    assert "one ruleset" in batch.play(0).failure


def test_a_battle_that_asks_too_many_questions_fails(monkeypatch):
    monkeypatch.setattr(batch_module, "DECISIONS_A_MODEL", 2)

    result = skirmish().play(3)

    assert (result.seed, result.winners) == (skirmish().setup(3).seed, ())
    assert "had not ended after 6 decisions" in result.failure


def test_a_battle_that_kills_its_process_fails_alone_and_the_rest_are_as_in_one_process():
    raised = list(skirmish((bot(Raiser), "greedy")).play_all(6, jobs=1))
    crashed = list(skirmish((bot(Crasher), "greedy")).play_all(6, jobs=2))

    (failure,) = (result for result in crashed if result.failure)
    assert "died twice, with exit status 9" in failure.failure
    assert "out of ideas" in raised[failure.number].failure
    assert [replace(result, failure=None) for result in crashed] == [replace(result, failure=None) for result in raised]


class Counting:
    def play(self, number):
        return f"battle {number}"


def test_workers_take_only_a_few_battles_ahead_and_stop_when_told():
    fixtures, stop = (Fixture(0, number) for number in range(1000)), Event()
    results = Processes(2).play([Counting()], fixtures, stop)

    assert [next(results) for _ in range(20)] == [f"battle {number}" for number in range(20)]
    stop.set()

    assert list(results) == []
    assert next(fixtures).number <= 20 + 2 * AHEAD


def test_results_keep_no_game_alive():
    def games():
        gc.collect()
        return sum(isinstance(each, Game) for each in gc.get_objects())

    before = games()
    results = list(skirmish().play_all(3, jobs=1))

    assert (len(results), games() <= before) == (3, True)
