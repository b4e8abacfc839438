"""The distribution of the Wounds that attacks take from a unit, worked out shot by shot.

It is exact where the models are alike and the order of the wounds makes no difference. The state is the number of
Wounds lost so far, and each shot is a matrix of the chances of going from one state to another.
"""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from wartable.effects.attack import FACES, Attack, Check, Wound
from wartable.odds.expected import Target, losses

_Chances = NDArray[np.float64]


def wounds_lost(attacks: Iterable[Attack], target: Target) -> list[float]:
    """Entry k is the probability that some attacks, one for each attacking model, take exactly k Wounds."""
    state: _Chances = np.eye(target.models * target.wounds + 1)[0]
    for attack in attacks:
        shot = _Shot(attack, target)
        state = sum((chance * shot.fired(state, n) for n, chance in attack.shots.chances()), np.zeros_like(state))
    return [float(chance) for chance in state]


def mean(distribution: Iterable[float]) -> float:
    """The mean of a distribution over 0, 1, 2 and so on."""
    return sum(value * chance for value, chance in enumerate(distribution))


class _Shot:
    """One shot of an attack, split by whether its die would be picked up for a limited re-roll."""

    def __init__(self, attack: Attack, target: Target) -> None:
        self._target, self._extra_hit, self._brings_one = target, attack.extra_hit, attack.extra_hit_rule
        self._nothing: _Chances = np.eye(target.models * target.wounds + 1)
        first_roll = attack.first_roll
        again = first_roll.second_try if first_roll else None
        self._rerolls = (again.limit or 0) if again else 0
        if first_roll is None:
            self._plain = self._hit(attack.to_wound, attack.extra_hit)
        else:
            self._plain = self._mixed(first_roll.chances(with_second_try=not self._rerolls))
        self._picked_up = len(again.faces) / len(FACES) if again and self._rerolls else 0.0

    def fired(self, state: _Chances, shots: int) -> _Chances:
        """The state after one model fires so many shots."""
        by_rerolls_used = [state] + [np.zeros_like(state)] * self._rerolls
        kept = self._plain - self._picked_up * self._nothing
        for _ in range(shots):
            *spare, spent = by_rerolls_used
            by_rerolls_used = [each @ kept for each in spare] + [spent @ self._plain]
            for used, each in enumerate(spare, start=1):
                by_rerolls_used[used] = by_rerolls_used[used] + self._picked_up * each @ self._plain
        return sum(by_rerolls_used, np.zeros_like(state))

    def _mixed(self, hits: dict[Check[Wound], float]) -> _Chances:
        missed = (1 - sum(hits.values())) * self._nothing
        return sum((chance * self._hit(to_wound, self._extra_hit) for to_wound, chance in hits.items()), missed)

    def _hit(self, to_wound: Check[Wound], extra_hit: Check[Wound] | None) -> _Chances:
        extra = self._hit(extra_hit, None) if extra_hit else self._nothing
        matrix = (1 - to_wound.chance) * self._nothing
        for wound, chance in to_wound.chances().items():
            then = extra if self._brings_one in wound.traits else self._nothing
            unharmed = (1 - self._target.defence(wound).unsaved) ** wound.repeats * self._nothing
            matrix = matrix + chance * (unharmed + (self._allocated(wound) - unharmed) @ then)
        return matrix

    def _allocated(self, wound: Wound) -> _Chances:
        """One wound on the model that is being hurt. What that model cannot take is lost."""
        each, defence = self._target.wounds, self._target.defence(wound)
        matrix = np.zeros_like(self._nothing)
        matrix[-1, -1] = 1.0
        for already in range(each):
            states = np.arange(already, len(matrix) - 1, each)
            for lost, chance in losses(wound, defence, each - already).items():
                matrix[states, states + lost] = chance
        return matrix
