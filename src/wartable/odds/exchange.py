"""Two units that strike each other step by step. Those slain at one step do not strike at a later one."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from wartable.errors import BadInputError
from wartable.odds.answer import Losses
from wartable.odds.casualties import Casualties, Tally
from wartable.odds.exact import Butt
from wartable.odds.loadouts import Use, volleys_of
from wartable.odds.stage import Shortcut, Stage
from wartable.odds.target import Survivors
from wartable.odds.transitions import Weights

MOST_PAIRS_OF_STATES = 40_000
_NEGLIGIBLE = 1e-16


class Fighter(NamedTuple):
    """One side of an exchange."""

    butt: Butt
    uses: Sequence[Use]
    """What its models strike with, while they stand."""
    standing: Callable[[Survivors], Sequence[int]]


class Exchange(NamedTuple):
    """`chances[a, b]` is the probability that the first side ends in its state `a` and the second in its state `b`."""

    chances: Weights
    sides: tuple[Casualties, Casualties]
    shortcuts: set[Shortcut]

    def losses(self, side: int) -> Losses:
        """What the first or the second side stands to lose."""
        return self.sides[side].losses(self.chances.sum(axis=1 - side))


def exchange(first: Fighter, second: Fighter) -> Exchange:
    """Each defender orders the pools of a step so as to lose least in that step."""
    on_first, on_second = _Blows(second, first), _Blows(first, second)
    chances = np.zeros((on_first.states, on_second.states))
    if chances.size > MOST_PAIRS_OF_STATES:
        raise BadInputError("These units have too many Wounds for a whole round to be worked out. Ask for one side's.")
    chances[0, 0] = 1.0
    for step in sorted({use.step for use in (*first.uses, *second.uses)}, reverse=True):
        pairs = np.argwhere(chances > _NEGLIGIBLE).tolist()
        firsts = np.array([on_first.after(step, on_second.casualties.survivors[b], a) for a, b in pairs])
        seconds = np.array([on_second.after(step, on_first.casualties.survivors[a], b) for a, b in pairs])
        chances = (firsts.T * chances[chances > _NEGLIGIBLE]) @ seconds
    return Exchange(chances, (on_first.casualties, on_second.casualties), on_first.shortcuts | on_second.shortcuts)


class _Blows:
    """What one side's blows do to the other."""

    def __init__(self, striker: Fighter, struck: Fighter) -> None:
        self._striker, self._butt = striker, struck.butt
        self.casualties, self.shortcuts = struck.butt.casualties_under(volleys_of(striker.uses))
        self.states = len(self.casualties.survivors)
        self._stages, self._from = cache(self._stages_of), cache(self._work_out)

    def after(self, step: int, strikers: Survivors, state: int) -> Weights:
        """The chances of the states that one step leads to from a state."""
        return self._from(self._stages(step, strikers), state)

    def _stages_of(self, step: int, strikers: Survivors) -> tuple[Stage, ...]:
        standing = set(self._striker.standing(strikers))
        uses = [
            use._replace(models=tuple(standing.intersection(use.models)))
            for use in self._striker.uses
            if use.step == step and not standing.isdisjoint(use.models)
        ]
        stages = tuple(self._butt.stage(volley, self.casualties, is_alone=False) for volley in volleys_of(uses))
        self.shortcuts.update(*(stage.shortcuts for stage in stages))
        return stages

    def _work_out(self, stages: tuple[Stage, ...], state: int) -> Weights:
        chances: Weights = np.eye(1, self.casualties.size, state)[0]
        for stage in stages:
            chances = stage.ahead(chances, self.casualties.harm())
            chances[Tally.WOUNDS :] = 0.0
        return chances[: Tally.WOUNDS]
