"""Deployment maps. On a table of any size, the zones keep their distance from the centre."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass

import shapely

from wartable.engine.battle import Battle
from wartable.engine.decisions import Option, Procedure, choose
from wartable.engine.events import ZoneClaimed, ZonesDrawn
from wartable.table.measure import Outline, Point, offset, rectangle
from wartable.table.terrain import Table
from wartable.table.zones import Edge, Zone

FROM_CENTRE_LINE = 12.0
BARRED_RADIUS = 9.0
DRAWN_FOR = Table()
"""The table in whose inches a map that is kept as data is written."""
_ARC_SIDES = 16
_SPEARHEAD = 15.0
_SALIENT = 9.0
"""How far the point of each wedge stands out from its flanks."""


@dataclass(frozen=True)
class DeploymentMap:
    """Two zones, of which the second is the first turned half way round the table's centre."""

    name: str
    first_zone: Callable[[Table], Zone]
    gist: str = ""
    """How the zones are measured out on a real table."""

    def fits(self, table: Table) -> bool:
        """Whether a table is large enough to have its zones."""
        zone = shapely.Polygon(self.first_zone(table).outline)
        return bool(zone.is_valid and zone.area and shapely.box(0, 0, table.width, table.depth).covers(zone))

    def draw(self, battle: Battle) -> None:
        """Make this the battle's map."""
        first = self.first_zone(battle.setup.table)
        second_name = "-".join(edge.opposite for edge in first.edges)
        battle.state.zones = first, first.turned(battle.setup.table, second_name)
        battle.tell(ZonesDrawn(self.name, battle.state.zones, rule="Deployment Maps"))


def choose_zone(battle: Battle, player: int, suggested: int = 0) -> Procedure[None]:
    """One player picks a zone, and the opposing team has the other."""
    choices = [(Option(f"The {zone.name} zone"), index) for index, zone in enumerate(battle.state.zones)]
    choices.insert(0, choices.pop(suggested))
    picked = yield from choose(choices, player=player, rule="Deployment", prompt="Choose a Deployment Zone")
    claim_zone(battle, player, picked)


def claim_zone(battle: Battle, player: int, picked: int) -> None:
    """One player's team has a zone, and the opposing team has the other."""
    for other in battle.state.order:
        zone = battle.state.players[other].zone = 1 - picked if battle.are_enemies(player, other) else picked
        battle.tell(ZoneClaimed(other, zone, rule="Deployment"))


def check_outlines(zones: Iterable[Zone]) -> None:
    """Raise a ValueError for a zone of a map, read from a file, that is no area of the table it is drawn for."""
    for zone in zones:
        area = shapely.Polygon(zone.outline if len(zone.outline) > 2 else ())
        if not (area.is_valid and area.area and shapely.box(0, 0, DRAWN_FOR.width, DRAWN_FOR.depth).covers(area)):
            raise ValueError(f'the {zone.name} zone must be a simple outline on a 72" by 48" table')


def to_scale(table: Table, *points: Point) -> Outline:
    """Some points of such a map, stretched to a table of any size."""
    across, along = table.width / DRAWN_FOR.width, table.depth / DRAWN_FOR.depth
    return tuple((round(x * across, 3), round(y * along, 3)) for x, y in points)


def half_of(table: Table, towards: float, from_the_line: float) -> Outline:
    """The ground so far beyond a line through the centre, in the direction that is square to it, in degrees."""
    reach = table.width + table.depth
    foot = offset((table.width / 2, table.depth / 2), towards, from_the_line)
    left, right = offset(foot, towards + 90, reach), offset(foot, towards - 90, reach)
    return on_the_table(table, left, right, offset(right, towards, reach), offset(left, towards, reach))


def on_the_table(table: Table, *corners: Point) -> Outline:
    """As much of a convex outline as is on a table, anticlockwise."""
    part = shapely.Polygon(corners).intersection(shapely.box(0, 0, table.width, table.depth))
    if not part.area:
        return ()
    ring = shapely.get_coordinates(part).round(3)
    return tuple((x, y) for x, y in (ring if shapely.LinearRing(ring).is_ccw else ring[::-1])[:-1].tolist())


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


def _wedge_on_a_short_edge(table: Table) -> Zone:
    tip, depth = table.width / 2 - BARRED_RADIUS, table.depth
    flank, rear = tip - _SPEARHEAD, -table.width - _SPEARHEAD
    outline = on_the_table(table, (rear, 0), (flank, 0), (tip, depth / 2), (flank, depth), (rear, depth))
    return Zone("west", outline, (Edge.WEST,))


def _wedge_on_a_long_edge(table: Table) -> Zone:
    tip, width = table.depth / 2 - BARRED_RADIUS, table.width
    flank, rear = tip - _SALIENT, -table.depth - _SALIENT
    outline = on_the_table(table, (0, rear), (width, rear), (width, flank), (width / 2, tip), (0, flank))
    return Zone("south", outline, (Edge.SOUTH,))


def _corner(table: Table) -> Zone:
    towards = 180 + math.degrees(math.atan2(table.width, table.depth))
    return Zone("south-west", half_of(table, towards, FROM_CENTRE_LINE), (Edge.SOUTH, Edge.WEST))


def _wedges(edge: str, stands_out: float) -> str:
    return (
        f'A wedge on each {edge} edge, with its tip {BARRED_RADIUS:g}" from the centre and its flanks {stands_out:g}" '
        "further back."
    )


_SHORT_OF = f'up to {FROM_CENTRE_LINE:g}" from'
HAMMER_AND_ANVIL = DeploymentMap("Hammer and Anvil", _short_edge, f"A zone on each short edge, {_SHORT_OF} the middle.")
DAWN_OF_WAR = DeploymentMap("Dawn of War", _long_edge, f"A zone on each long edge, {_SHORT_OF} the middle.")
SEARCH_AND_DESTROY = DeploymentMap(
    "Search and Destroy", _quarter, f'Opposite quarters, but for the {BARRED_RADIUS:g}" round the centre.'
)
SPEARHEAD_ASSAULT = DeploymentMap("Spearhead Assault", _wedge_on_a_short_edge, _wedges("short", _SPEARHEAD))
FRONT_LINE_ASSAULT = DeploymentMap("Front-line Assault", _wedge_on_a_long_edge, _wedges("long", _SALIENT))
VANGUARD_STRIKE = DeploymentMap("Vanguard Strike", _corner, f"Opposite corners, {_SHORT_OF} the diagonal between them.")


def own_zone(battle: Battle, player: int) -> Zone:
    """A player's Deployment Zone."""
    zone = battle.zone_of(player)
    assert zone is not None, "the zones are chosen first"
    return zone
