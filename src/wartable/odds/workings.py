"""The states of a machine, and how each hit leads from one to another."""

from collections import defaultdict
from functools import cache
from typing import Any

import numpy as np

from wartable.effects.attack import Check, Wound
from wartable.odds.answer import Losses
from wartable.odds.casualties import Casualties, Tally
from wartable.odds.target import Machine, Target
from wartable.odds.transitions import Transition, Weights


class Workings(Casualties):
    """It takes whole hits, never wounds, so its volleys are always worked out shot by shot."""

    def __init__(self, target: Target, machine: Machine[Any]) -> None:
        self.target, self._machine = target, machine
        self._numbers = {state: number for number, state in enumerate(machine.states())}
        self.size = len(self._numbers) + len(Tally)
        self.nothing = Transition.nothing(self.size)
        self.wounds_lost = np.array(list(map(machine.lost, self._numbers)))
        self.slain = np.array(list(map(machine.is_destroyed, self._numbers)), dtype=np.int64)
        self.survivors = [(1 - slain,) for slain in self.slain.tolist()]
        self._hits = cache(self._hit)

    def whole_hit(self, to_wound: Check[Wound]) -> Transition:
        """What the machine says of it."""
        return self._hits(to_wound)

    def losses(self, chances: Weights) -> Losses:
        """With the chance of each of the machine's milestones."""
        chances, reached = chances.clip(0.0, 1.0), defaultdict[str, float](float)
        for state, chance in zip(self._numbers, chances.tolist(), strict=True):
            for milestone, is_so in self._machine.milestones(state).items():
                reached[milestone] += chance * is_so
        destroyed = float(chances @ self.slain)
        return Losses(
            slain=(max(0.0, 1 - destroyed), destroyed),
            wounds_lost=tuple(np.bincount(self.wounds_lost, chances).tolist()),
            destroyed=destroyed,
            wounds_name=self.target.wounds_name,
            milestones=tuple(reached.items()),
        )

    def _hit(self, to_wound: Check[Wound]) -> Transition:
        rows = []
        for state, number in self._numbers.items():
            row = defaultdict(float, {number: 1.0})
            for turn in self._machine.after(state, to_wound):
                row[number] -= turn.chance
                row[self._numbers[turn.state]] += turn.chance
                for tally, count in zip(Tally, (turn.wounds, turn.unsaved, turn.wasted), strict=False):
                    row[self.size + tally] += turn.chance * count
            rows.append(row)
        return Transition.of([*rows, *({self.size + tally: 1.0} for tally in Tally)])
