"""Where this edition lets a unit be set down."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from wartable.engine.setting_down import SettingDown
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.movement.limits import KEEP_AWAY, march
from wartable.table.freedom import Freedom
from wartable.table.marching import March, Steps
from wartable.table.measure import Point


@dataclass(frozen=True)
class Placement(SettingDown):
    """The terms on which one unit is set down."""

    battle: HeresyBattle
    gaps: tuple[float, ...] = (KEEP_AWAY,)
    """The gaps from the enemy with which a suggestion is tried, in turn."""

    @cached_property
    def limits(self) -> March:
        """Those of a move."""
        return march(self.battle, self.unit, 0)

    def formations(self, point: Point) -> Iterator[Steps | None]:
        """One for each gap from the enemy."""
        return (self.formation(point, Freedom(gap, closed=self.battle.ground.impassable)) for gap in self.gaps)
