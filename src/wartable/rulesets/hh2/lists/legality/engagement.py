"""The terms on which armies are chosen for a kind of battle."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from wartable.rulesets.hh2.lists.legality.chart import CRUSADE, Chart
from wartable.rulesets.hh2.lists.legality.reading import Units


class Engagement(NamedTuple):
    """By default, those of the Core Missions."""

    chart: Chart = CRUSADE
    limits: tuple[Callable[[Units, float], Iterable[str]], ...] = ()
    """Each says what else is wrong with some units, under a points limit."""
    traits_above: int = 0
    """The points limit up to which no Warlord has a Trait."""
    defenders_share: float = 1.0
    """What the Defender may spend for each point of the limit."""
