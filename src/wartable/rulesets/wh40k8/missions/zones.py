"""The steps that draw the deployment zones and share them out."""

import math
from dataclasses import dataclass
from functools import partial

import shapely

from wartable.dice import D6
from wartable.engine.decisions import Option, Procedure, choose
from wartable.engine.events import NotApplied, ZonesDrawn
from wartable.engine.missions import maps
from wartable.engine.missions.maps import DeploymentMap
from wartable.engine.setting_down import table_centre
from wartable.errors import BadInputError
from wartable.rulesets.wh40k8.battle import Battle40k
from wartable.rulesets.wh40k8.missions.sides import Side
from wartable.rulesets.wh40k8.rolls import roll_for_the_mission
from wartable.table.measure import TOLERANCE, offset, rectangle
from wartable.table.terrain import Table
from wartable.table.zones import Edge, Zone

RULE = "Deployment Maps"
DIVIDING = "Dividing the Battlefield"
STANDARD_MAPS = (
    maps.SPEARHEAD_ASSAULT,
    maps.DAWN_OF_WAR,
    maps.SEARCH_AND_DESTROY,
    maps.HAMMER_AND_ANVIL,
    maps.FRONT_LINE_ASSAULT,
    maps.VANGUARD_STRIKE,
)
_TOO_SMALL = "The table has no room for this mission's deployment zones. Use a larger one."
_DEGREES_A_SIDE = 5


@dataclass(frozen=True)
class RollForMap:
    """A player rolls for one of the standard deployment maps."""

    by: Side

    def __call__(self, battle: Battle40k) -> Procedure[None]:
        """Roll, and again for a map that the table is too small for."""
        table, player = battle.setup.table, self.by.player(battle)
        if not any(each.fits(table) for each in STANDARD_MAPS):
            raise BadInputError(_TOO_SMALL)
        while True:
            rolled = STANDARD_MAPS[(yield from roll_for_the_mission(battle, player, D6, "map", rule=RULE)) - 1]
            if rolled.fits(table):
                return rolled.draw(battle)
            battle.tell(NotApplied("the table is too small for it", rule=rolled.name))


@dataclass(frozen=True)
class DivideTheTable:
    """A player halves the table. Each zone is the part of a half that is more than so far from the other half."""

    by: Side
    apart: float = 12.0

    def __call__(self, battle: Battle40k) -> Procedure[None]:
        """Choose the line."""
        table = battle.setup.table
        slant = math.degrees(math.atan2(table.width, table.depth))
        lines = (
            ("Halves along the length", 270.0, (Edge.SOUTH,)),
            ("Halves across the width", 180.0, (Edge.WEST,)),
            ("Halves from north-west to south-east", 180 + slant, (Edge.SOUTH, Edge.WEST)),
            ("Halves from south-west to north-east", 360 - slant, (Edge.SOUTH, Edge.EAST)),
        )
        halves = (DeploymentMap(name, partial(self._zone, towards, edges)) for name, towards, edges in lines)
        choices = [(Option(each.name), each) for each in halves if each.fits(table)]
        if not choices:
            raise BadInputError(_TOO_SMALL)
        player, prompt = self.by.player(battle), "Divide the table; the other player picks a half"
        (yield from choose(choices, player=player, rule=DIVIDING, prompt=prompt)).draw(battle)

    def _zone(self, towards: float, edges: tuple[Edge, ...], table: Table) -> Zone:
        return Zone("-".join(edges), maps.half_of(table, towards, self.apart + 3 * TOLERANCE), edges)


@dataclass(frozen=True)
class PickAZone:
    """A player picks a zone, and their opponent has the other."""

    by: Side

    def __call__(self, battle: Battle40k) -> Procedure[None]:
        """The suggestion is the zone that is nearer the markers."""
        points = [shapely.Point(marker.point) for marker in battle.state.markers]
        marches = [round(sum(map(shapely.Polygon(zone.outline).distance, points)), 1) for zone in battle.state.zones]
        return maps.choose_zone(battle, self.by.player(battle), marches.index(min(marches)))


@dataclass(frozen=True)
class Surround:
    """One player's zone is a circle about the centre of the table, and the other's is the whole table."""

    who: Side
    radius: float

    def __call__(self, battle: Battle40k) -> None:
        """Draw and share out both."""
        table, centre = battle.setup.table, table_centre(battle)
        circle = [offset(centre, degrees, self.radius) for degrees in range(0, 360, _DEGREES_A_SIDE)]
        inner = Zone("central", maps.on_the_table(table, *circle), ())
        battle.state.zones = inner, Zone("outer", rectangle(0.0, 0.0, table.width, table.depth), tuple(Edge))
        battle.tell(ZonesDrawn("Surrounded", battle.state.zones, rule=RULE))
        maps.claim_zone(battle, self.who.player(battle), 0)
