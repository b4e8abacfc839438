"""Fighting one scene many times, with dice that even out, and comparing what came of it with the odds."""

import math
import random
from collections import Counter, defaultdict
from itertools import accumulate

import msgspec
import pytest

from wartable.engine.state import State
from wartable.odds.answer import mean

KOLMOGOROV_SMIRNOV = 1.95
"""Over the root of the trials, the gap between two cumulative distributions that chance exceeds once in 1,000."""


class DealtDice:
    """Stratified dice, which are fair and independent within a trial but even out from one trial to the next.

    Each die of a trial, such as the third of the second throw to wound, is dealt from a shuffled pack of its own that
    holds each face once. That takes out most of the luck, so a sample is as exact as a far larger one of loose dice.
    """

    def __init__(self, seed=0):
        self._chance, self._packs, self._throws = random.Random(seed), defaultdict(list), Counter()

    def begin_a_trial(self):
        self._throws.clear()

    def throw(self, purpose, count, sides=6):
        self._throws[purpose] += 1
        return [self._deal(self._packs[purpose, self._throws[purpose], die, sides], sides) for die in range(count)]

    def _deal(self, pack, sides):
        if not pack:
            pack += self._chance.sample(range(1, sides + 1), sides)
        return pack.pop()


def copies(battle, trials):
    """The battle as it stands, once for each trial, with dealt dice."""
    saved, dice = msgspec.msgpack.encode(battle.state), DealtDice()
    for _ in range(trials):
        copy = battle.with_state(msgspec.msgpack.decode(saved, type=State), ())
        copy.script = dice
        dice.begin_a_trial()
        yield copy


def assert_drawn_from(samples, exact, *, worth, standard_errors=3.5, slack=0):
    """The samples are as near to the exact chances as `worth` trials with loose dice would have to be."""
    counts = Counter(samples)
    shares = [counts[value] / counts.total() for value in range(len(exact))]
    spread = math.sqrt(sum(chance * (value - mean(exact)) ** 2 for value, chance in enumerate(exact)))
    widest_gap = max(abs(a - b) for a, b in zip(accumulate(shares), accumulate(exact), strict=True))

    assert sum(shares) == pytest.approx(1)
    assert mean(shares) == pytest.approx(mean(exact), abs=slack + standard_errors * spread / math.sqrt(worth))
    assert widest_gap < KOLMOGOROV_SMIRNOV / math.sqrt(worth)
