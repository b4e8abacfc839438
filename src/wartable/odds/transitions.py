"""The chances of going from each state of a unit to each other: a matrix with few entries in a row."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import Self, TypeAlias

import numpy as np
from numpy.typing import NDArray

Weights: TypeAlias = NDArray[np.float64]

_FEW_STATES = 96
"""With no more than these, squaring the whole matrix is quicker than taking one step at a time."""


class Transition:
    """State `s` leads to each `to[k, s]` with the weight `chance[k, s]`. A step costs time in proportion to these."""

    def __init__(self, to: NDArray[np.intp], chance: Weights) -> None:
        self._to, self._chance = to, chance
        self._states: int = to.shape[1]
        self._powers: dict[int, Weights] = {}

    @classmethod
    def of(cls, rows: Sequence[Mapping[int, float]]) -> Self:
        """From each state's successors and their weights."""
        width = max(map(len, rows))
        to = [[*row, *[0] * (width - len(row))] for row in rows]
        chance = [[*row.values(), *[0.0] * (width - len(row))] for row in rows]
        return cls(np.array(to, dtype=np.intp).T.copy(), np.array(chance).T.copy())

    @classmethod
    def nothing(cls, states: int) -> Self:
        """Every state stays as it is."""
        return cls(np.arange(states)[np.newaxis], np.ones((1, states)))

    @classmethod
    def mixed(cls, parts: Iterable[tuple[float, "Transition"]]) -> Self:
        """A weighted sum."""
        weighed = [(part._to, share * part._chance) for share, part in parts if share]
        return cls(*map(np.concatenate, zip(*weighed, strict=True)))

    def weighed(self, shares: Weights) -> "Transition":
        """The same, with a weight for each state that it starts from."""
        return Transition(self._to, self._chance * shares)

    def then(self, other: "Transition") -> "Transition":
        """This, and then another."""
        to, chance = other._to[:, self._to], other._chance[:, self._to] * self._chance
        return Transition(to.reshape(-1, self._states), chance.reshape(-1, self._states))._tidied()

    @cached_property
    def matrix(self) -> Weights:
        """Row `s` has the chances of the states that follow `s`."""
        cells = self._to + self._states * np.arange(self._states)
        return _summed(cells, self._chance, self._states**2).reshape(self._states, self._states)

    def ahead(self, chances: Weights, times: int = 1) -> Weights:
        """The chances of the states after some steps."""
        if self._states <= _FEW_STATES:
            return chances @ self._power(times)
        for _ in range(times):
            chances = _summed(self._to, self._chance * chances, self._states)
        return chances

    def behind(self, values: Weights, times: int = 1) -> Weights:
        """The mean, from each state, of the value of the state that some steps lead to."""
        if self._states <= _FEW_STATES:
            return self._power(times) @ values
        for _ in range(times):
            values = (self._chance * values[self._to]).sum(axis=0)
        return values

    def _power(self, times: int) -> Weights:
        if times not in self._powers:
            self._powers[times] = np.linalg.matrix_power(self.matrix, times)
        return self._powers[times]

    def _tidied(self) -> "Transition":
        """The same, with one entry for each successor, so that a long sequence of steps stays small."""
        order = np.argsort(self._to, axis=0)
        to, chance = np.take_along_axis(self._to, order, 0), np.take_along_axis(self._chance, order, 0)
        slots = np.cumsum(np.diff(to, axis=0, prepend=to[:1]) > 0, axis=0)
        cells, size = slots * self._states + np.arange(self._states), (slots.max() + 1) * self._states
        successors = np.zeros(size, dtype=np.intp)
        successors[cells] = to
        return Transition(successors.reshape(-1, self._states), _summed(cells, chance, size).reshape(-1, self._states))


def _summed(cells: NDArray[np.intp], weights: Weights, size: int) -> Weights:
    return np.asarray(np.bincount(cells.ravel(), weights.ravel(), size), dtype=np.float64)
