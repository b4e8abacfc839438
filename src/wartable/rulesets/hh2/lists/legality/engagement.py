"""The terms on which armies are chosen for a kind of battle."""

from collections.abc import Callable, Iterable
from typing import NamedTuple, TypeAlias

from wartable.rulesets.hh2.lists.legality.chart import CRUSADE, Chart
from wartable.rulesets.hh2.lists.legality.reading import Units

Limit: TypeAlias = Callable[[Units, float], Iterable[str]]
"""It says what is wrong with some units, under a points limit."""


class Engagement(NamedTuple):
    """By default, those of the Core Missions."""

    chart: Chart = CRUSADE
    limits: tuple[Limit, ...] = ()
    traits_above: int = 0
    """The points limit up to which no Warlord has a Trait."""
    defenders_share: float = 1.0
    """What the Defender may spend for each point of the limit."""
    primarch_limits: tuple[Limit, ...] = ()
    """Those that keep a Primarch out of a small battle."""
    uncapped: tuple[str, ...] = ()
    """The types and sub-types that do not count towards the share of the points for Lords of War and Primarchs."""
