"""The mean harm of an attack on a target too large to be wiped out. It is quick enough for a bot's every choice."""

from collections import defaultdict
from collections.abc import Callable
from math import comb
from typing import NamedTuple

from wartable.effects.attack import FACES, Attack, Check, Defence, Wound


class Target(NamedTuple):
    """A unit whose models are all alike and unhurt."""

    models: int
    wounds: int
    """Of each model."""
    defence: Callable[[Wound], Defence]


def expected_wounds(attack: Attack, target: Target) -> float:
    """The mean Wounds that one model's attack takes. Where hits are not rolled for, each shot fired is one hit.

    Each wound meets an unhurt model, so where one wound can take several Wounds it may be a little high.
    """
    first_roll = attack.first_roll
    if first_roll is None:
        return attack.shots.mean * _per_hit(attack.to_wound, attack, target)
    dice, again = attack.shots.mean, first_roll.second_try
    limit = again.limit if again else None
    if again and limit is not None:
        picked_up = len(again.faces) / len(FACES)
        dice += sum(chance * _mean_rerolls(shots, picked_up, limit) for shots, chance in attack.shots.chances())
    hits = first_roll.chances(with_second_try=limit is None)
    return dice * sum(chance * _per_hit(to_wound, attack, target) for to_wound, chance in hits.items())


def losses(wound: Wound, defence: Defence, wounds: int) -> dict[int, float]:
    """The probability of each number of Wounds that one allocated wound takes from a model with so many left."""
    direct = ((wounds, 1.0),) if defence.fatal else (defence.damage or wound.damage).chances()
    damages = [(damage + more, share * chance) for damage, share in direct for more, chance in defence.further]
    chances = {0: 1.0}
    for _ in range(wound.repeats):
        after: dict[int, float] = defaultdict(float)
        for lost, chance in chances.items():
            after[lost] += chance * (1 - defence.unsaved)
            for damage, share in damages:
                after[min(wounds, lost + damage)] += chance * defence.unsaved * share
        chances = after
    return chances


def _mean_rerolls(dice: int, picked_up: float, limit: int) -> float:
    """How many dice are re-rolled, if each qualifies with one probability and no more than `limit` may be."""
    short = range(min(limit, dice + 1))
    return limit - sum((limit - n) * comb(dice, n) * picked_up**n * (1 - picked_up) ** (dice - n) for n in short)


def _per_hit(to_wound: Check[Wound], attack: Attack | None, target: Target) -> float:
    """`attack` is None for an extra hit, which brings no more."""
    bonus = _per_hit(attack.extra_hit, None, target) if attack and attack.extra_hit else 0.0
    brings = attack.extra_hit_rule if attack else ""
    return sum(
        wounding * chance * (lost + bonus * (brings in wound.traits))
        for wound, wounding in to_wound.chances().items()
        for lost, chance in losses(wound, target.defence(wound), target.wounds).items()
        if lost
    )
