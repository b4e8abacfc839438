"""The targets that a mission sets beyond the table's edge."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeAlias

from wartable.engine.decisions import Procedure
from wartable.engine.effects_battle import Facts
from wartable.engine.state import Unit
from wartable.rulesets.hh3.battle import Battle3e
from wartable.rulesets.hh3.forecasts import Use
from wartable.rulesets.hh3.profiles import Weapon, WeaponProfile


class DistantTarget(NamedTuple):
    """Something that is not on the table, for the weapons that may attack it."""

    name: str
    points: Callable[[Sequence[Use]], float]
    """The Victory Points that some weapons' attacks on it are expected to be worth."""
    fire: Callable[[Sequence[tuple[int, Weapon, WeaponProfile, Facts]]], Procedure[None]]
    """Resolves all the weapons that are sent against it."""


_Offer: TypeAlias = Callable[[Battle3e, Unit], list[DistantTarget]]
_OFFERS: list[_Offer] = []


def off_table_targets(offer: _Offer) -> _Offer:
    """Register what finds such targets for a unit."""
    _OFFERS.append(offer)
    return offer


def distant_targets(battle: Battle3e, unit: Unit) -> list[DistantTarget]:
    """The targets off the table that a unit has now."""
    return [each for offer in _OFFERS for each in offer(battle, unit)]
