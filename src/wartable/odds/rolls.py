"""The rolls that an attack needs, and the protections that it gets past, in a player's words."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

from msgspec import structs

from wartable.effects.attack import Attack, Check, Wound
from wartable.odds.answer import Reason, Rolls
from wartable.odds.exact import Butt
from wartable.odds.loadouts import Use
from wartable.odds.stage import wounds_of
from wartable.odds.target import Victim
from wartable.odds.volley import Strike


def rolls_of(butt: Butt, uses: Iterable[Use]) -> tuple[Rolls, ...]:
    """One line for each weapon that is used differently."""
    bearers: Counter[Rolls] = Counter()
    for use in uses:
        attack = use.attack(butt.unharmed)
        rolls = Rolls(
            weapon=attack.weapon,
            models=0,
            attacks=str(attack.shots),
            to_hit=_needed(attack.to_hit) if attack.to_hit else "no roll",
            to_wound=_needed(attack.to_wound),
            wound_roll=attack.to_wound.name,
            saves=_saves(attack, butt.target.victims[0]),
        )
        bearers[rolls] += len(use.models)
    return tuple(structs.replace(rolls, models=models) for rolls, models in bearers.items())


def denials(butt: Butt, uses: Iterable[Use]) -> list[Reason]:
    """Each protection of the target that does not work against some wound."""
    wounds = wounds_of(Strike(use.attack(butt.unharmed)) for use in uses)
    denied = (each for wound in wounds for victim in butt.target.victims for each in victim.defence(wound).denied)
    return [Reason(name=rule, why=why) for rule, why in dict.fromkeys(denied)]


def _needed(check: Check[Any]) -> str:
    least = next((total for total, outcome in enumerate(check.outcomes, start=1) if outcome is not None), None)
    if least is None:
        return "cannot"
    if check.automatic:
        return "no roll"
    dice = f" on {check.dice}" if check.dice else ""
    return f"{least}+{dice}{', re-roll' if check.second_try else ''}"


def _saves(attack: Attack, victim: Victim) -> str:
    """Against its usual wound, and then any that fares differently."""
    return " or ".join(dict.fromkeys(_against(wound, victim) for wound in wounds_of([Strike(attack)])))


def _against(wound: Wound, victim: Victim) -> str:
    defence = victim.defence(wound)
    rolls = [f"{check.name} {_needed(check)}" for check in (defence.save, defence.mitigation, defence.shrug) if check]
    return (", then ".join(rolls) or "none") + (", slain outright" if defence.fatal and victim.wounds > 1 else "")
