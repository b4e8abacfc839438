"""The ways onto the table in the Apex Missions: stretches of its edge, and Sunken Bastions."""

from dataclasses import dataclass

import shapely
from shapely.geometry.base import BaseGeometry

from wartable.engine.setting_down import table_centre
from wartable.rulesets.heresy.gateways import SLACK, Gateway
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.table.footprints import Footprint
from wartable.table.measure import Outline, Point, bearing, centre_of, offset
from wartable.table.zones import Edge

_SHORTEST = 0.1
_SWERVES = 0, 45, -45, 90, -90, 135, -135, 180


def stretches(battle: HeresyBattle, ground: BaseGeometry, *, within: bool) -> list[Gateway]:
    """The stretches of the table's edge that lie within some ground, or outside it."""
    gateways = []
    for whole in (Gateway.along(battle, edge) for edge in Edge):
        for line in shapely.get_parts(whole.line & ground if within else whole.line - ground):
            if line.length >= whole.line.length - _SHORTEST:
                gateways.append(whole)
            elif line.length > _SHORTEST:
                west, south, east, north = line.bounds
                start, end = (south, north) if whole.edge in (Edge.WEST, Edge.EAST) else (west, east)
                gateways.append(Gateway(whole.edge, line, f'{whole.name} between {start:.0f}" and {end:.0f}"'))
    return gateways


def near_the_enemy(battle: HeresyBattle, player: int, inches: float) -> BaseGeometry:
    """The ground that is so near to any model of a player's enemies."""
    models = (model for unit in battle.enemies_of(player) for model in unit.models)
    bases = (battle.model_cards[model].footprint.outline(battle.field.position(model)) for model in models)
    return shapely.union_all([shapely.Polygon(base).buffer(inches + SLACK / 2) for base in bases])


@dataclass(frozen=True)
class Hatch(Gateway):
    """A marker whose rim counts as the table's edge."""

    facing: float = 0.0
    can_be_screened = True

    @classmethod
    def of(cls, battle: HeresyBattle, outline: Outline, name: str) -> "Hatch":
        """The way on that a marker gives."""
        x, y = middle = centre_of(outline)
        nearest = min(Edge, key=lambda edge: edge.distance(battle.table, middle))
        facing = bearing(middle, table_centre(battle))
        return cls(nearest, shapely.Polygon(outline), f"the {name} at ({x:.0f}, {y:.0f})", facing)

    @property
    def inward(self) -> float:
        """Towards the middle of the table."""
        return self.facing

    def spots(self, goal: Point, reach: float, footprint: Footprint) -> list[Point]:  # noqa: ARG002
        """Places to try all round it, those towards a goal first."""
        middle = self.line.centroid.x, self.line.centroid.y
        heading = bearing(middle, goal)
        return [*(offset(middle, heading + swerve, 0.7 * reach) for swerve in _SWERVES), middle]
