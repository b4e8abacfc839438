"""The chances of the sizes of a volley's Wound Pools, all at once.

A shot's generating function is a short polynomial with a variable for each pool, and a volley's is the product of its
shots'. It is evaluated at roots of unity, where products are plain products, and transformed back.
"""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from wartable.effects.attack import Check, Wound
from wartable.odds.transitions import Weights
from wartable.odds.volley import Beneath, Hits, Strike

NEGLIGIBLE = 1e-13
"""Sizes that are together less likely than this are left out."""

Pools: TypeAlias = Mapping[Wound, int]
"""The pool that each wound goes into."""
_Values: TypeAlias = NDArray[np.complex128]


def extents(strikes: Sequence[Strike], pools: Pools) -> tuple[int, ...]:
    """For each pool, one more than the largest size that it is at all likely to have."""
    most = sum(strike.most_hits for strike in strikes) + 1
    found = []
    for pool in range(max(pools.values()) + 1):
        alone = {wound: 0 for wound, its_pool in pools.items() if its_pool == pool}
        at_least = np.cumsum(pool_sizes(strikes, alone, (most,))[::-1])
        found.append(int(np.count_nonzero(at_least > NEGLIGIBLE)))
    return tuple(found)


def pool_sizes(strikes: Sequence[Strike], pools: Pools, shape: tuple[int, ...]) -> Weights:
    """Entry `[a, b, ...]` is the probability of so many wounds in each pool. A wound that has none is not counted."""
    turns = [*map(np.fft.fftfreq, shape[:-1]), np.fft.rfftfreq(shape[-1])]
    roots = [np.exp(-2j * np.pi * each) for each in np.meshgrid(*turns, indexing="ij", sparse=True)]
    at = {wound: roots[pool] for wound, pool in pools.items()}
    values = np.ones([len(each) for each in turns], dtype=np.complex128)
    for strike in strikes:
        values = values * strike.fired(np.ones(1, dtype=np.complex128), partial(_shoot, strike, at))
    return np.fft.irfftn(values, shape, range(len(shape)))


def _shoot(strike: Strike, at: Mapping[Wound, _Values], hits: Hits, values: _Values, shots: int) -> _Values:
    shot = sum(chance * _landed(*strike.landing(scored), at) for scored, chance in hits)
    return np.asarray(values * shot**shots)


def _landed(to_wound: Check[Wound] | None, beneath: Beneath, at: Mapping[Wound, _Values]) -> _Values | float:
    if to_wound is None:
        return 1.0
    hit = 1.0 + sum(chance * (at[wound] - 1) for wound, chance in to_wound.chances().items() if wound in at)
    return np.asarray(sum(chance * hit**count for count, chance in beneath))
