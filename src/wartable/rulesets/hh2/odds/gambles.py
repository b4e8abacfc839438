"""The choice to re-roll a Glancing Hit in the hope of a Penetrating one."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace
from functools import cache, partial

from wartable.effects.attack import Attack, Check, SecondTry, Wound
from wartable.effects.totals import TotalCheck
from wartable.odds.exact import Butt
from wartable.odds.loadouts import Loadout, Use


def gamble_in(attack: Attack) -> str:
    """The rule that lets an attack re-roll its Glancing Hits, if one does."""
    return attack.to_wound.gamble if isinstance(attack.to_wound, TotalCheck) else ""


def with_gambles(butt: Butt, choices: Sequence[Sequence[Loadout]]) -> list[list[Loadout]]:
    """Each loadout as it is and, if it may, re-rolling every Glancing Hit."""

    def ways(loadout: Loadout) -> Iterator[Loadout]:
        yield loadout
        if any(gamble_in(use.attack(butt.unharmed)) for use in loadout):
            yield tuple(use._replace(attack=cache(partial(_gambling, use))) for use in loadout)

    return [[way for loadout in loadouts for way in ways(loadout)] for loadouts in choices]


def _gambling(use: Use, aspect: Hashable) -> Attack:
    attack = use.attack(aspect)
    return replace(
        attack, to_hit=_leading_on(attack.to_hit), to_fire=_leading_on(attack.to_fire), to_wound=_bold(attack.to_wound)
    )


def _leading_on(roll: Check[Check[Wound]] | None) -> Check[Check[Wound]] | None:
    if roll is None:
        return None
    again = roll.second_try
    again = again and replace(again, outcomes=tuple(each and _bold(each) for each in again.outcomes))
    return replace(roll, outcomes=tuple(each and _bold(each) for each in roll.outcomes), second_try=again)


def _bold(roll: Check[Wound]) -> Check[Wound]:
    if not (isinstance(roll, TotalCheck) and roll.gamble and roll.need):
        return roll
    failures = roll.second_try.faces if roll.second_try else frozenset()
    return replace(roll, second_try=SecondTry(roll.gamble, failures | {roll.need - roll.modifier}, roll.outcomes))
