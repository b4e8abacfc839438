"""The mean harm of an attack on a target too large to be wiped out. It ranks weapons before the exact odds do."""

from collections import defaultdict
from math import comb

from wartable.effects.attack import EVERYTHING, FACES, Attack, Check, Defence, Wound
from wartable.odds.target import Victim, harms
from wartable.odds.volley import with_bonus


def expected_wounds(attack: Attack, victim: Victim) -> float:
    """The mean Wounds that one model's attack takes. Where hits are not rolled for, each shot fired is one hit.

    Each wound meets an unhurt model, so where one wound can take several Wounds it may be a little high.
    """
    return sum(hits * _per_hit(to_wound, attack, victim) for to_wound, hits in expected_hits(attack).items())


def expected_hits(attack: Attack) -> dict[Check[Wound], float]:
    """The mean hits of one model's attack, by the wound roll that they lead to."""
    if not attack.variants and not any(roll and roll.bonus for roll in _wound_rolls(attack)):
        return _own_hits(attack)
    hits: dict[Check[Wound], float] = defaultdict(float)
    for chance, variant in attack.ways:
        for to_wound, mean in _own_hits(variant).items():
            for roll, share in with_bonus(to_wound):
                hits[roll] += chance * mean * share
    return hits


def _wound_rolls(attack: Attack) -> tuple[Check[Wound] | None, ...]:
    return attack.first_roll.outcomes if attack.first_roll else (attack.to_wound,)


def _own_hits(attack: Attack) -> dict[Check[Wound], float]:
    first_roll, dice = attack.first_roll, attack.shots.mean
    if first_roll is None:
        return {attack.to_wound: dice}
    again = first_roll.second_try
    limit = again.limit if again else None
    if again and limit is not None:
        picked_up = len(again.faces) / len(FACES)
        dice += sum(chance * _mean_rerolls(shots, picked_up, limit) for shots, chance in attack.shots.chances())
    return {to_wound: dice * chance for to_wound, chance in first_roll.chances(with_second_try=limit is None).items()}


def _mean_rerolls(dice: int, picked_up: float, limit: int) -> float:
    """How many dice are re-rolled, if each qualifies with one probability and no more than `limit` may be."""
    short = range(min(limit, dice + 1))
    return limit - sum((limit - n) * comb(dice, n) * picked_up**n * (1 - picked_up) ** (dice - n) for n in short)


def _per_hit(to_wound: Check[Wound], attack: Attack | None, victim: Victim) -> float:
    """`attack` is None for an extra hit, which brings no more."""
    bonus = _per_hit(attack.extra_hit, None, victim) if attack and attack.extra_hit else 0.0
    brings = attack.extra_hit_rule if attack else ""
    return sum(
        wounding * wounds_taken(each, victim.defence(each), victim.wounds, bonus * (brings in wound.traits))
        for wound, wounding in to_wound.chances().items()
        for each in wound.in_turn()
    )


def wounds_taken(wound: Wound, defence: Defence, left: int, bonus: float = 0.0) -> float:
    """The mean Wounds that a wound takes, and a bonus each time that it is unsaved. Spilled damage all counts."""
    left = EVERYTHING if wound.spills else left
    ends = harms(wound, defence, left)
    return sum(chance * (left - harm.left + bonus * harm.unsaved) for harm, chance in ends.items())
