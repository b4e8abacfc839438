"""Who will hold each place, from who will be there. Results have an entry for each plan, turn and place."""

from collections.abc import Callable, Sequence
from functools import cached_property

import numpy as np

from wartable.bots.planner.forces import Force, floats, logistic
from wartable.engine.missions.stakes import Contest, Holding
from wartable.table.kernels.layout import Floats

_SHARPNESS = 3.0
"""How surely the side that is expected to have more models at a place does have more."""
_OUTRANKING = 4
"""How many models each counts as, in a unit that outranks others."""
_TINY = 1e-9


class Presence:
    """One side at the places."""

    def __init__(
        self, force: Force, there: Floats, left: Floats, beaten: Floats, in_reach: Callable[[], Floats]
    ) -> None:
        """`there` is by plan, turn, unit and place, and so is `in_reach`, the share of a unit's models that count.

        `beaten` is the chance of being cleared from a place.
        """
        self._force, self._there, self._left, self._beaten, self._in_reach = force, there, left, beaten, in_reach

    def holding(self, only: tuple[int, ...] | None, *, by_any: bool = False) -> Floats:
        """The probability that it has a unit there that can hold the place, of any or of only some."""
        if by_any:
            return self._any_of(floats(only is None or unit.id in only for unit in self._force.units))
        if only is None:
            return self._holding
        return self._any_of(self._force.holds * floats(unit.id in only for unit in self._force.units))

    @cached_property
    def denying(self) -> Floats:
        """The probability that it has a unit there that keeps the enemy from holding the place."""
        return self._any_of(self._force.denies) * (1 - self._beaten)

    @cached_property
    def numbers(self) -> Floats:
        """How many models it has there, if it has any."""
        counts = floats(len(unit.models) for unit in self._force.units)
        ranks = floats(_OUTRANKING if each.outranks else 1 for each in self._force.bearings)
        models = np.maximum(1.0, self._left * counts) * self._force.holds * ranks
        numbers: Floats = np.einsum("ptuk,pu->ptk", self._there, models) / (self._holding + _TINY)
        return numbers

    @cached_property
    def strength(self) -> Floats:
        """What its strongest unit there counts as, if it has any there."""
        counts = floats(len(unit.models) for unit in self._force.units)
        statures = floats(each.stature for each in self._force.bearings)
        strengths = np.maximum(1.0, self._in_reach() * (self._left * counts)[:, None, :, None]) * statures[:, None]
        weights = self._there * self._force.holds[:, None] * strengths
        strength: Floats = (weights * strengths).sum(axis=2) / (weights.sum(axis=2) + _TINY)
        return strength

    @cached_property
    def _holding(self) -> Floats:
        return self._any_of(self._force.holds)

    def _any_of(self, able: Floats) -> Floats:
        chance: Floats = 1 - (1 - self._there * able[:, None]).prod(axis=2)
        return chance


class Struggle:
    """Both sides at the places, with the planner's first."""

    def __init__(self, sides: Sequence[Presence]) -> None:
        self._sides = sides
        self._held: dict[object, Floats] = {}

    def held(self, us: int, holding: Holding) -> Floats:
        """The probability that a side holds a place on a Holding's terms."""
        terms = us, holding.contest, holding.only, holding.by_any
        if terms not in self._held:
            there = self._sides[us].holding(holding.only, by_any=holding.by_any)
            self._held[terms] = there * (1 - self._denied(us, holding.contest))
        return self._held[terms]

    def held_in_turn(self, our_turns: Floats) -> Floats:
        """The probability that the side whose turn it is holds a place that any enemy can deny."""
        ours, theirs = (self._sides[us].holding(None) * (1 - self._denied(us, Contest.ANY)) for us in (0, 1))
        return np.where(our_turns[:, None] > 0, ours, theirs)

    def _denied(self, us: int, contest: Contest) -> Floats | float:
        ours, theirs = self._sides[us], self._sides[1 - us]
        if contest is Contest.AS_MANY:
            return theirs.denying * logistic(_SHARPNESS * np.log((theirs.numbers + 1) / (ours.numbers + 0.5)))
        if contest is Contest.STRONGEST:
            return theirs.denying * logistic(_SHARPNESS * np.log((theirs.strength + 1) / (ours.strength + 0.5)))
        return theirs.denying if contest is Contest.ANY else 0.0
