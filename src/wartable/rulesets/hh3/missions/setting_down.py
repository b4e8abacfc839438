"""Where this edition lets a unit be set down."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import shapely

from wartable.engine.setting_down import SettingDown, whole_table
from wartable.rulesets.hh3.battle import Battle3e
from wartable.rulesets.hh3.movement.limits import KEEP_AWAY, march
from wartable.table.marching import March, Steps
from wartable.table.measure import Outline, Point
from wartable.table.zones import Zone


@dataclass(frozen=True)
class Placement(SettingDown):
    """The terms on which one unit is set down."""

    battle: Battle3e
    from_enemies: float = KEEP_AWAY

    @property
    def berth(self) -> float:
        """How far from the enemy it must be."""
        return self.from_enemies

    @cached_property
    def limits(self) -> March:
        """Those of a move, with its own distance from the enemy."""
        return march(self.battle, self.unit, 0).with_freedom(keep_away=self.from_enemies)

    def formations(self, point: Point) -> Iterator[Steps | None]:
        """There is only one."""
        yield self.formation(point, self.limits.freedom)


def all_but(battle: Battle3e, zone: Zone) -> Outline:
    """The table, less a Deployment Zone."""
    rest = shapely.Polygon(whole_table(battle)) - shapely.Polygon(zone.outline)
    return tuple((x, y) for x, y in shapely.get_coordinates(rest)[:-1].tolist())
