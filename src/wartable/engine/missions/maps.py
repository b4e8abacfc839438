"""Deployment maps. On a table of any size, the zones keep their distance from the centre."""

import math
from collections.abc import Callable
from dataclasses import dataclass

from wartable.engine.battle import Battle
from wartable.engine.decisions import Option, Procedure, choose
from wartable.engine.events import ZoneClaimed, ZonesDrawn
from wartable.table.measure import offset, rectangle
from wartable.table.terrain import Table
from wartable.table.zones import Edge, Zone

FROM_CENTRE_LINE = 12.0
BARRED_RADIUS = 9.0
_ARC_SIDES = 16


@dataclass(frozen=True)
class DeploymentMap:
    """Two zones, of which the second is the first turned half way round the table's centre."""

    name: str
    first_zone: Callable[[Table], Zone]

    def draw(self, battle: Battle) -> None:
        """Make this the battle's map."""
        first = self.first_zone(battle.setup.table)
        second_name = "-".join(edge.opposite for edge in first.edges)
        battle.state.zones = first, first.turned(battle.setup.table, second_name)
        battle.tell(ZonesDrawn(self.name, battle.state.zones, rule="Deployment Maps"))


def choose_zone(battle: Battle, player: int) -> Procedure[None]:
    """One player picks a zone, and the opposing team has the other."""
    choices = [(Option(f"The {zone.name} zone"), index) for index, zone in enumerate(battle.state.zones)]
    picked = yield from choose(choices, player=player, rule="Deployment", prompt="Choose a Deployment Zone")
    for other in battle.state.order:
        zone = battle.state.players[other].zone = 1 - picked if battle.are_enemies(player, other) else picked
        battle.tell(ZoneClaimed(other, zone, rule="Deployment"))


def _short_edge(table: Table) -> Zone:
    return Zone("west", rectangle(0.0, 0.0, table.width / 2 - FROM_CENTRE_LINE, table.depth), (Edge.WEST,))


def _long_edge(table: Table) -> Zone:
    return Zone("south", rectangle(0.0, 0.0, table.width, table.depth / 2 - FROM_CENTRE_LINE), (Edge.SOUTH,))


def _quarter(table: Table) -> Zone:
    """A quarter of the table, less a polygon that holds the barred circle."""
    centre = x, y = table.width / 2, table.depth / 2
    radius = BARRED_RADIUS / math.cos(math.radians(45 / _ARC_SIDES))
    arc = [offset(centre, 270 - 90 * corner / _ARC_SIDES, radius) for corner in range(_ARC_SIDES + 1)]
    outline = ((0.0, 0.0), (x, 0.0), *((round(ax, 3), round(ay, 3)) for ax, ay in arc), (0.0, y))
    return Zone("south-west", outline, (Edge.SOUTH, Edge.WEST))


HAMMER_AND_ANVIL = DeploymentMap("Hammer and Anvil", _short_edge)
DAWN_OF_WAR = DeploymentMap("Dawn of War", _long_edge)
SEARCH_AND_DESTROY = DeploymentMap("Search and Destroy", _quarter)
