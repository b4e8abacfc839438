from random import Random

import pytest
from msgspec.structs import replace

from wartable.lab.comparison import Comparison
from wartable.lab.results import Result, Tally
from wartable.lab.statistics import Mean, wilson_interval

WON, LOST, DRAWN = (Result(0, 0, "sudden-strike", (0, 1), winners=winners) for winners in ((0,), (1,), ()))
FAILED = replace(DRAWN, failure="broken")


def coverage(values, chances, battles, least):
    """How often the interval of a batch holds the true mean."""
    chance, truth, held = Random(1), sum(map(float.__mul__, values, chances)), 0
    for _ in range(1000):
        mean = Mean(least=least)
        for value in chance.choices(values, chances, k=battles):
            mean.add(value)
        held += mean.interval[0] <= truth <= mean.interval[1]
    return held / 1000


@pytest.mark.parametrize(
    ("lost_drawn_won", "battles"),
    [((0.4, 0.2, 0.4), 400), ((0.2, 0.6, 0.2), 100), ((0.5, 0.0, 0.5), 30), ((0.03, 0.07, 0.9), 50)],
)
def test_the_interval_of_a_win_rate_holds_the_truth_about_95_times_in_100(lost_drawn_won, battles):
    assert 0.935 <= coverage((0.0, 0.5, 1.0), lost_drawn_won, battles, least=0) <= 0.98


@pytest.mark.parametrize(
    ("chances", "battles"), [((0.15, 0.1, 0.5, 0.1, 0.15), 100), ((0.02, 0.03, 0.7, 0.05, 0.2), 60)]
)
def test_so_does_that_of_a_difference(chances, battles):
    assert 0.935 <= coverage((-1.0, -0.5, 0.0, 0.5, 1.0), chances, battles, least=-1) <= 0.98


def test_the_win_rate_leaves_out_failures_and_counts_a_draw_as_half_a_win():
    tally = Tally.of([WON, LOST, DRAWN, WON, FAILED], 2)

    assert (tally.games, tally.wins, tally.draws, tally.failed, tally.win_rate) == (5, [2, 1], 1, 1, 0.625)


def test_a_few_battles_that_all_go_one_way_leave_room_for_doubt():
    assert Tally.of([WON] * 3, 2).interval[0] < 0.5
    assert Tally.of([DRAWN] * 3, 2).interval[0] < 0.3
    assert Tally.of([], 2).interval == pytest.approx((0, 1))


def test_a_comparison_is_of_the_pairs_that_were_both_finished():
    comparison = Comparison(opponents=2)

    for _ in range(10):
        comparison.add([LOST, WON, WON, WON])
        comparison.add([LOST, DRAWN, FAILED, LOST])

    assert [(each.gain.count, each.gain.value, each.better) for each in comparison.against] == [
        (20, 0.75, 1),
        (10, 0, None),
    ]
    assert (comparison.overall.gain.value, comparison.overall.tallies[0].failed) == (0.5, 10)


@pytest.mark.parametrize(
    ("successes", "trials", "interval"), [(50, 100, (0.4038, 0.5962)), (0, 10, (0, 0.2775)), (0, 0, (0, 1))]
)
def test_the_wilson_interval(successes, trials, interval):
    assert wilson_interval(successes, trials) == pytest.approx(interval, abs=1e-4)
