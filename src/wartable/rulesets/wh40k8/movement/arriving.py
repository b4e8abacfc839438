"""Where a unit may be set up when it arrives from reserve."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from wartable.engine.answers import Fault
from wartable.engine.moving import label
from wartable.engine.setting_down import table_centre, whole_table
from wartable.engine.state import Unit
from wartable.rulesets.wh40k8.battle import Battle40k
from wartable.rulesets.wh40k8.movement.placing import Placement
from wartable.rulesets.wh40k8.movement.terms import Arrival
from wartable.table.marching import Steps
from wartable.table.measure import TOLERANCE, Outline, Point, rectangle, towards
from wartable.table.terrain import Table
from wartable.table.zones import Edge


@dataclass(frozen=True, kw_only=True)
class Landing(Placement):
    """Anywhere that is far enough from the enemy, and perhaps only by an edge of the table."""

    by_an_edge: int

    @classmethod
    def of(cls, battle: Battle40k, unit: Unit, way: Arrival, rule: str) -> "Landing":
        """The terms that an ability sets."""
        area, clear = whole_table(battle), way.clear_of_enemies
        return cls(battle, unit, rule, area, clear_of_enemies=clear, reinforcing=True, by_an_edge=way.by_an_edge)

    @property
    def aim(self) -> Point:
        """Beside the dearest enemy, on the side of the middle of the table."""
        battle, centre = self.battle, table_centre(self.battle)
        enemies = battle.enemies_of(self.unit.player)
        if not enemies:
            return centre
        quarry = max(enemies, key=lambda enemy: battle.datasheets[enemy.id].points)
        at = battle.field.middle_of(quarry.models)
        return towards(at, centre, self.clear_of_enemies)

    def formations(self, point: Point) -> Iterator[Steps | None]:
        """If it must be by an edge, along each in turn from the nearest."""
        if not self.by_an_edge:
            yield from super().formations(point)
            return
        for edge in sorted(Edge, key=lambda edge: edge.distance(self.battle.table, point)):
            yield from replace(self, area=strip(self.battle.table, edge, self.by_an_edge), by_an_edge=0).formations(
                point
            )

    def faults(self, steps: Steps) -> list[Fault]:
        """Why a place is illegal, or is too far from the edges."""
        if (faults := super().faults(steps)) or not self.by_an_edge:
            return faults
        gaps = self.limits.after(steps).gaps_to(whole_table(self.battle, self.by_an_edge), self.unit.models)
        return [
            Fault(self.rule, f'{label(self.battle, model)} would not be wholly within {self.by_an_edge}" of an edge')
            for model, gap in zip(self.unit.models, gaps, strict=True)
            if gap < -TOLERANCE
        ]


def strip(table: Table, edge: Edge, inches: float) -> Outline:
    """The ground within a distance of an edge."""
    width, depth = table.width, table.depth
    return {
        Edge.WEST: rectangle(0, 0, inches, depth),
        Edge.EAST: rectangle(width - inches, 0, width, depth),
        Edge.SOUTH: rectangle(0, 0, width, inches),
        Edge.NORTH: rectangle(0, depth - inches, width, depth),
    }[edge]
