"""A short seeded slice of the soak."""

from collections import Counter
from itertools import islice

import pytest

from scripts.soak import BOTS, Bout, tour, troubles
from wartable.rulesets.registry import RULESETS

SEED = 6
MISSIONS = [mission for ruleset in RULESETS.values() for mission in ruleset.missions]
SLICE = {
    "hh2": ({"imperial-fists-1000", "sons-of-horus-1000", "imperial-fists-zm-1000", "sons-of-horus-zm-1000"}, "greedy"),
    "hh3": ({"titans-warlord", "titans-warbringer"}, "planner"),
    "wh40k8": ({"space-marines-1000", "death-guard-1000", "dhorak-alpha-legion"}, "random"),
}
"""For each ruleset, its starters with the fewest models, and the bot that plays them."""


def test_the_slice_has_every_ruleset_and_every_bot():
    assert SLICE.keys() == RULESETS.keys()
    assert {bot for _, bot in SLICE.values()} == set(BOTS)


@pytest.mark.parametrize(("small", "bot"), SLICE.values(), ids=SLICE)
def test_a_small_battle_of_the_tour_is_sound(small, bot):
    bout, tally = next(each for each in tour([], SEED, [bot]) if small.issuperset(each.armies)), Counter()

    assert troubles(bout, tally) == [], bout.command
    assert tally.total() == 1


def test_one_lap_of_the_tour_plays_every_mission_once():
    assert sorted(bout.mission for bout in islice(tour([], SEED), len(MISSIONS))) == sorted(MISSIONS)


def test_a_battle_that_breaks_is_reported_and_not_tallied():
    (trouble,) = troubles(Bout(("no-such-army", "no-such-army"), ("random", "random"), SEED), tally := Counter())

    assert trouble.startswith("BadInputError")
    assert not tally
