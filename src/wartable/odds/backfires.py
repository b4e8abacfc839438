"""What a unit loses to its own weapons."""

from collections import defaultdict
from collections.abc import Iterable
from functools import reduce
from itertools import product
from math import comb

import numpy as np

from wartable.effects.attack import FACES, Attack
from wartable.odds.answer import Losses
from wartable.odds.volley import Beneath


def backfires(attack: Attack) -> Beneath:
    """The chance of each number of wounds that one model's attack does to itself. A die counts after its re-roll."""
    assert attack.backfire is not None
    again = attack.first_roll.second_try if attack.first_roll else None
    low = frozenset(range(1, attack.backfire.on + 1))
    picked_up = again.faces if again else frozenset()
    kept_low, low_again, high_again = (
        len(each) / len(FACES) for each in (low - picked_up, low & picked_up, picked_up - low)
    )
    chances: dict[int, float] = defaultdict(float)
    for shots, share in attack.shots.chances():
        limit = shots if again is None or again.limit is None else again.limit
        for (stay, lows, highs), chance in _split(shots, (kept_low, low_again, high_again)):
            rerolled = min(limit, lows + highs)  # the lowest dice are picked up first
            for (anew,), odds in _split(rerolled, (len(low) / len(FACES),)):
                wounds = stay + max(0, lows - limit) + anew
                chances[min(1, wounds) if attack.backfire.once else wounds] += share * chance * odds
    return tuple(sorted(chances.items()))


def together(models: Iterable[Losses]) -> Losses:
    """The losses of models that each fare by themselves."""
    each = list(models)
    slain = reduce(np.convolve, (one.slain for one in each), np.ones(1))
    lost = reduce(np.convolve, (one.wounds_lost for one in each), np.ones(1))
    return Losses(slain=tuple(slain.tolist()), wounds_lost=tuple(lost.tolist()), destroyed=float(slain[-1]))


def _split(dice: int, shares: tuple[float, ...]) -> Iterable[tuple[tuple[int, ...], float]]:
    """The chances of how many of some dice fall into each of some classes, which need not cover every face."""
    for counts in product(*(range(dice + 1 if share else 1) for share in shares)):
        left, chance = dice, 1.0
        for count, share in zip(counts, shares, strict=True):
            chance, left = chance * comb(max(left, 0), count) * share**count, left - count
        if left >= 0:
            yield counts, chance * (1 - sum(shares)) ** left
