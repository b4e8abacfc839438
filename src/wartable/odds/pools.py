"""A volley whose wounds gather in pools, which the defender empties in the order that costs least.

Arrays here end in two axes: the extra hits that unsaved wounds have brought so far, and the target's state.
"""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import permutations
from math import factorial, prod
from typing import NamedTuple, TypeAlias

import numpy as np

from wartable.dice import Dice
from wartable.effects.attack import Attack, Check, Wound
from wartable.odds.casualties import Casualties
from wartable.odds.pool_sizes import Pools, extents, pool_sizes
from wartable.odds.transitions import Transition, Weights
from wartable.odds.volley import Strike

_Order: TypeAlias = tuple[int, ...]
_TIE = 1e-12
"""An order must be better by more than this to displace an earlier one, so that rounding decides nothing."""


class _Pool(NamedTuple):
    """What one wound of a pool does, in parts by how many extra hits it brings."""

    parts: tuple[Transition, ...]
    extent: int
    is_first: bool

    def ahead(self, chances: Weights) -> Weights:
        after: Weights = chances @ self.parts[0].matrix
        for hits, part in enumerate(self.parts[1:], start=1):
            brought = chances @ part.matrix
            after[..., hits:, :] += brought[..., :-hits, :]
            after[..., -1, :] += brought[..., -hits:, :].sum(axis=-2)
        return after

    def behind(self, values: Weights) -> Weights:
        counts = np.arange(len(values))
        more = (values[np.minimum(counts + hits, counts[-1])] @ part.matrix.T for hits, part in enumerate(self.parts))
        return sum(more, np.zeros_like(values))

    def each_ahead(self, chances: Weights) -> Weights:
        """The chances after each number of wounds, along a new axis before the last two."""
        steps = [chances]
        for _ in range(1, self.extent):
            steps.append(self.ahead(steps[-1]))
        return np.stack(steps, axis=-3)

    def each_behind(self, values: Weights) -> Weights:
        """The values before each number of wounds, along a new first axis."""
        steps = [values]
        for _ in range(1, self.extent):
            steps.append(self.behind(steps[-1]))
        return np.stack(steps)


class _Choice(NamedTuple):
    """The defender's best order, by the state that the target starts in and the size of each pool."""

    pools: Sequence[_Pool]
    starts: Weights
    """One array for each state, with all its chance on that state and no extra hits."""
    values: Weights
    """Of the states that the volley can leave, by the extra hits that are still to come."""
    is_fixed: bool
    """Whether the rules leave only the order in which the pools are listed."""

    def best(self) -> tuple[Weights, Weights]:
        """The value that the best order leaves, and its number."""
        least = np.full((len(self.starts), *(pool.extent for pool in self.pools)), np.inf)
        chosen = np.zeros_like(least)
        for number, order in enumerate(self._orders()):
            before_last, last = self._all_but_the_last(order), self.pools[order[-1]].each_behind(self.values)
            value = np.tensordot(before_last, last, axes=([-2, -1], [-2, -1])).transpose(0, *(1 + np.argsort(order)))
            better = value < least - _TIE
            least[better], chosen[better] = value[better], number
        return least, chosen

    def followed(self, chances: Weights) -> Weights:
        """The chances of the states that follow, given those of each start with each size of the pools."""
        _, chosen = self.best()
        total = np.zeros_like(self.values)
        for number, order in enumerate(self._orders()):
            own = np.where(chosen == number, chances, 0.0).transpose(0, *(1 + np.array(order)))
            if own.any():
                axes = list(range(len(order)))
                after = np.zeros_like(total)
                for waiting in np.tensordot(own, self._all_but_the_last(order), axes=(axes, axes))[::-1]:
                    after = waiting + self.pools[order[-1]].ahead(after)
                total += after
        return total

    def _orders(self) -> Iterator[_Order]:
        listed = tuple(range(len(self.pools)))
        for order in [listed] if self.is_fixed else permutations(listed):
            firsts = [self.pools[pool].is_first for pool in order]
            if firsts == sorted(firsts, reverse=True):
                yield order

    def _all_but_the_last(self, order: _Order) -> Weights:
        chances = self.starts
        for pool in order[:-1]:
            chances = self.pools[pool].each_ahead(chances)
        return chances


class Pooled:
    """Every size of the pools is tried in every order. Extra hits, of one kind only, are then pooled in their turn."""

    def __init__(self, strikes: Sequence[Strike], casualties: Casualties, pools: Pools) -> None:
        self._strikes, self._casualties, self._pool_of = strikes, casualties, pools
        self._chained = next((strike.attack for strike in strikes if strike.attack.extra_hit), None)
        self._pools = self._pooled(strikes, pools, self._chained.extra_hit_rule if self._chained else None)
        # Counting further changes nothing but the tally of wasted wounds: by then the unit is gone.
        most = sum((pool.extent - 1) * (len(pool.parts) - 1) for pool in self._pools)
        self._owed = min(most, 2 * casualties.target.wounds) + 1

    @property
    def work(self) -> int:
        """About how many multiplications it takes for each state that the target may start in."""
        sizes, states = [pool.extent for pool in self._pools], self._casualties.size
        orders = 1 if self._casualties.target.order else factorial(len(sizes))
        return orders * prod(sizes) * self._owed * states * (1 + states // min(sizes))

    def ahead(self, chances: Weights, values: Weights) -> Weights:
        """The chances of the states after the volley, if the defender wants the least of some values."""
        starts = np.flatnonzero(chances)
        choice = self._choice(self._pools, starts, self._with_extra_hits(values))
        owing = choice.followed(np.multiply.outer(chances[starts], self._sizes))
        if self._owed == 1:
            return np.asarray(owing[0])
        pools, sizes = self._extra
        everywhere = self._choice(pools, np.arange(len(values)), values[np.newaxis])
        return np.asarray(everywhere.followed(np.tensordot(owing, sizes, axes=(0, 0)))[0])

    def behind(self, values: Weights, starts: Weights) -> Weights:
        """The least mean value that the defender can come to, from each state that has a weight in `starts`."""
        wanted, before = np.flatnonzero(starts), np.zeros_like(values)
        least, _ = self._choice(self._pools, wanted, self._with_extra_hits(values)).best()
        before[wanted] = np.tensordot(least, self._sizes, axes=self._sizes.ndim)
        return before

    @cached_property
    def _sizes(self) -> Weights:
        return pool_sizes(self._strikes, self._pool_of, tuple(pool.extent for pool in self._pools))

    @cached_property
    def _extra(self) -> tuple[list[_Pool], Weights]:
        """The pools of the extra hits' wounds, and the chances of their sizes for each number of hits."""
        assert self._chained is not None
        assert self._chained.extra_hit is not None
        volleys = [[_automatic(self._chained.extra_hit, hits)] for hits in range(self._owed)]
        pool_of = {wound: number for number, wound in enumerate(self._chained.extra_hit.chances())}
        pools = self._pooled(volleys[-1], pool_of, None)
        return pools, np.stack([pool_sizes(each, pool_of, tuple(pool.extent for pool in pools)) for each in volleys])

    def _with_extra_hits(self, values: Weights) -> Weights:
        if self._owed == 1:
            return values[np.newaxis]
        pools, sizes = self._extra
        least, _ = self._choice(pools, np.arange(len(values)), values[np.newaxis]).best()
        return np.asarray(sizes.reshape(self._owed, -1) @ least.reshape(len(values), -1).T)

    def _pooled(self, strikes: Sequence[Strike], pool_of: Pools, brings_hits: str | None) -> list[_Pool]:
        casualties, wounds = self._casualties, {pool: wound for wound, pool in pool_of.items()}
        return [
            _Pool(
                casualties.by_unsaved(wound, brings_hits in wound.traits), size, casualties.target.first in wound.traits
            )
            for (_, wound), size in zip(sorted(wounds.items()), extents(strikes, pool_of), strict=True)
        ]

    def _choice(self, pools: Sequence[_Pool], states: Sequence[int] | np.ndarray, values: Weights) -> _Choice:
        starts = np.zeros((len(states), *values.shape))
        starts[np.arange(len(states)), 0, states] = 1.0
        return _Choice(pools, starts, values, is_fixed=bool(self._casualties.target.order))


def _automatic(to_wound: Check[Wound], hits: int) -> Strike:
    return Strike(Attack("", Dice(plus=hits), None, to_wound))
