"""One volley against one target, by whichever method is exact for it and quickest."""

from collections.abc import Hashable, Iterable
from enum import StrEnum
from functools import cached_property
from itertools import combinations, groupby

import numpy as np

from wartable.effects.attack import Wound
from wartable.odds.casualties import Casualties
from wartable.odds.chain import Chain
from wartable.odds.pools import Pooled
from wartable.odds.transitions import Transition, Weights
from wartable.odds.volley import Strike, Volley

MOST_WORK = 2_000_000_000
"""The multiplications that one volley's pools may take: a few tenths of a second."""


class Shortcut(StrEnum):
    """A way in which an answer is not exact, because the exact one would take too long."""

    ALIKE_POOLS = "Wound Pools that have the same effect are emptied together."
    SHOT_BY_SHOT = "There are too many Wound Pools to try in every order, so wounds are allocated as they are rolled."
    WEAPON_ORDER = "There are too many weapons to try in every order. The order given is the best that was found."
    NOT_PICKED_OUT = "The target has too many kinds of model to pick out, so its player allocates every wound."


class Stage:
    """A volley is worked out apart for each aspect of the target in which its strikes differ."""

    def __init__(self, volley: Volley, casualties: Casualties, *, is_alone: bool) -> None:
        self.volley, self._casualties = volley, casualties
        self.shortcuts: set[Shortcut] = set()
        self._starts = 1 if is_alone else casualties.size
        self._states_of: dict[tuple[Strike, ...], Weights] = {}
        aspects = list(casualties.aspects.items())
        for aspect, states in [(aspects[0][0], np.ones(casualties.size))] if is_alone else aspects:
            strikes = volley.strikes(aspect)
            self._states_of[strikes] = self._states_of.get(strikes, 0.0) + states
        self._methods = {strikes: self._method(strikes) for strikes in self._states_of}

    @property
    def is_constant(self) -> bool:
        """Whether its strikes are the same whatever the target has lost."""
        return len(self._methods) == 1

    @cached_property
    def effects(self) -> set[Transition]:
        """What each of its wounds does."""
        return {self._casualties.allocated(wound) for strikes in self._methods for wound in _with_extra(strikes)}

    def ahead(self, chances: Weights, values: Weights) -> Weights:
        """The chances of the states after it, if the defender wants the least of some values."""
        parts = ((method, chances * self._states_of[strikes]) for strikes, method in self._methods.items())
        return sum((method.ahead(own, values) for method, own in parts if own.any()), 0 * chances)

    def behind(self, values: Weights, starts: Weights) -> Weights:
        """The mean value of the state that it leaves, from each state that has a weight in `starts`."""
        parts = ((method, (starts != 0) * self._states_of[strikes]) for strikes, method in self._methods.items())
        return sum((method.behind(values, own) * own for method, own in parts if own.any()), 0 * values)

    def _method(self, strikes: tuple[Strike, ...]) -> Chain | Pooled:
        casualties, order = self._casualties, self._casualties.target.order
        wounds = sorted(wounds_of(strikes), key=order) if order else wounds_of(strikes)
        is_in_turn = casualties.target.shields or casualties.target.machine or not casualties.target.pools
        if is_in_turn or all_commute(casualties, map(casualties.allocated, _with_extra(strikes))):
            return Chain(strikes, casualties)
        chained = {(each.attack.extra_hit_rule, each.attack.extra_hit) for each in strikes if each.attack.extra_hit}
        if len(chained) <= 1:
            traits = {casualties.target.first, *(rule for rule, _ in chained)}
            alike = [(casualties.allocated(wound), wound.traits & traits) for wound in wounds]
            tries = (_numbered(wounds), ()), (_numbered(alike), (Shortcut.ALIKE_POOLS,))
            for numbers, shortcuts in [(_runs(alike), ())] if order else tries:
                pooled = Pooled(strikes, casualties, dict(zip(wounds, numbers, strict=True)))
                if pooled.work * self._starts <= MOST_WORK:
                    self.shortcuts.update(shortcuts)
                    return pooled
        self.shortcuts.add(Shortcut.SHOT_BY_SHOT)
        return Chain(strikes, casualties)


def wounds_of(strikes: Iterable[Strike]) -> list[Wound]:
    """The different wounds that some strikes' own hits can cause."""
    return list(dict.fromkeys(wound for each in strikes for roll in each.wound_rolls() for wound in roll.chances()))


def all_commute(casualties: Casualties, effects: Iterable[Transition]) -> bool:
    """Whether some wounds do the same in any order."""
    return all(casualties.commute(one, other) for one, other in combinations(dict.fromkeys(effects), 2))


def _with_extra(strikes: tuple[Strike, ...]) -> list[Wound]:
    extra_hits = (strike.attack.extra_hit for strike in strikes if strike.attack.extra_hit)
    return [*wounds_of(strikes), *(wound for roll in extra_hits for wound in roll.chances())]


def _numbered(kinds: Iterable[Hashable]) -> list[int]:
    numbers: dict[Hashable, int] = {}
    return [numbers.setdefault(kind, len(numbers)) for kind in kinds]


def _runs(kinds: Iterable[Hashable]) -> list[int]:
    """The same, but only neighbours that are alike share a number."""
    return [number for number, (_, run) in enumerate(groupby(kinds)) for _ in run]
