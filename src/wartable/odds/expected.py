"""The mean harm of an attack on a target too large to be wiped out. It is quick enough for a bot's every choice."""

from collections.abc import Callable
from typing import NamedTuple

from wartable.effects.attack import FACES, Attack, Check, Defence, Wound


class Target(NamedTuple):
    """A unit whose models are all alike and unhurt."""

    models: int
    wounds: int
    """Of each model."""
    defence: Callable[[Wound], Defence]


def expected_wounds(attack: Attack, target: Target) -> float:
    """The mean Wounds that one model's attack takes. Where hits are not rolled for, each shot is one hit.

    Harm that is wasted on a model already hurt is not taken off, so against multi-Wound models it may be a little high.
    """
    shots, to_hit = attack.shots.mean, attack.to_hit
    if to_hit is None:
        return shots * _per_hit(attack.to_wound, attack.extra_hit, target)
    again = to_hit.second_try
    limited = again is not None and again.limit is not None
    hits = to_hit.chances(with_second_try=not limited)
    if again and again.limit is not None:
        none_picked_up = sum(chance * (1 - len(again.faces) / len(FACES)) ** n for n, chance in attack.shots.chances())
        shots += 1 - none_picked_up
    return shots * sum(chance * _per_hit(to_wound, attack.extra_hit, target) for to_wound, chance in hits.items())


def _per_hit(to_wound: Check[Wound], extra_hit: Check[Wound] | None, target: Target) -> float:
    bonus = _per_hit(extra_hit, None, target) if extra_hit else 0.0
    total = 0.0
    for wound, chance in to_wound.chances().items():
        defence = target.defence(wound)
        each = target.wounds if defence.fatal else min(target.wounds, wound.damage.mean)
        at_least_one = 1 - (1 - defence.unsaved) ** wound.repeats
        lost = min(wound.repeats * defence.unsaved * each, at_least_one * target.wounds)
        total += chance * (lost + at_least_one * bonus)
    return total
