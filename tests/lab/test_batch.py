import pytest
from msgspec.structs import replace

from tests.rulesets.hh2.troops import army, tactical_squad
from wartable.bots import registry
from wartable.engine.answers import Picked
from wartable.errors import BadInputError
from wartable.lab.batch import Batch
from wartable.lab.results import Result, Tally
from wartable.lab.statistics import wilson_interval

ARMY = army([tactical_squad(3)])


def won_by(winners):
    return Result(0, 0, "sudden-strike", (0, 1), winners=winners)


class Cheat:
    def __init__(self, _seed):
        pass

    def decide(self, _view, _decision):
        return Picked((99,))


def test_a_battle_that_fails_is_counted_with_its_seed(monkeypatch):
    monkeypatch.setitem(registry.BOTS, "cheat", Cheat)
    batch = Batch((ARMY, ARMY), ("cheat", "cheat"), seed=1)

    tally = Tally.of(batch.play_all(2, jobs=1), players=2)

    assert (tally.games, tally.failed, tally.wins) == (2, 2, [0, 0])
    assert [failure.seed for failure in tally.failures] == [batch.setup(0).seed, batch.setup(1).seed]
    assert "IllegalAnswerError" in tally.failures[0].failure


def test_battles_vary_in_mission_and_terrain_unless_told_otherwise():
    setups = [Batch((ARMY, ARMY), ("greedy", "greedy"), seed=1).setup(number) for number in range(8)]
    fixed = Batch((ARMY, ARMY), ("greedy", "greedy"), 1, "sudden-strike", setups[0].table).setup(5)

    assert len({setup.mission for setup in setups}) > 1
    assert len({setup.table for setup in setups}) == 8
    assert (fixed.mission, fixed.table) == ("sudden-strike", setups[0].table)


def test_armies_of_two_rulesets_are_refused():
    other = replace(ARMY, ruleset="wh40k8", name="Guard")

    with pytest.raises(BadInputError, match="'Army' is for hh2 and 'Guard' is for wh40k8"):
        Batch((ARMY, other), ("greedy", "greedy"), seed=1).setup(0)


def test_the_win_rate_leaves_out_failures_and_counts_draws_as_half_won():
    tally = Tally.of([*map(won_by, [(0,), (1,), (), (0,)]), replace(won_by(()), failure="x")], 2)

    assert (tally.wins, tally.draws, tally.failed, tally.win_rate) == ([2, 1], 1, 1, 0.625)


@pytest.mark.parametrize(
    ("successes", "trials", "interval"), [(50, 100, (0.4038, 0.5962)), (0, 10, (0, 0.2775)), (0, 0, (0, 1))]
)
def test_the_wilson_interval(successes, trials, interval):
    assert wilson_interval(successes, trials) == pytest.approx(interval, abs=1e-4)
