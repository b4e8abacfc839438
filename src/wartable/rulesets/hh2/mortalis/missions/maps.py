"""The players' edges, and the Deployment Zones along them."""

from collections.abc import Callable
from dataclasses import dataclass

from wartable.engine.decisions import Option, Procedure, choose
from wartable.engine.events import ZonesDrawn
from wartable.engine.missions.maps import claim_zone, own_zone
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.missions.preparation import advantaged
from wartable.rulesets.hh2.missions.sides import attacker
from wartable.rulesets.hh2.mortalis.missions.house_rules import BOARD, LOST_PAGES, Corners, Map, Maps
from wartable.table.measure import Outline, Point, offset
from wartable.table.terrain import Table
from wartable.table.zones import Edge, Zone

RULE = "Strategic Advantage"


def own_edge(battle: HeresyBattle, player: int) -> Edge:
    """A player's battlefield edge."""
    return own_zone(battle, player).edges[0]


def extent(table: Table, edge: Edge) -> tuple[float, float]:
    """How long an edge is, and how far it is from the opposite one."""
    return (table.width, table.depth) if edge in (Edge.SOUTH, Edge.NORTH) else (table.depth, table.width)


def seen_from(table: Table, edge: Edge, along: float, out: float) -> Point:
    """The point that is so far from the left of a player at an edge, and so far out from it."""
    length, depth = extent(table, edge)
    abreast = offset((table.width / 2, table.depth / 2), edge.outward + 90, along - length / 2)
    x, y = offset(abreast, edge.outward, depth / 2 - out)
    return round(x, 3) + 0.0, round(y, 3) + 0.0


def strip(table: Table, edge: Edge, inches: float) -> Outline:
    """The ground within some inches of an edge."""
    length, depth = extent(table, edge)
    out = min(inches, depth)
    return tuple(seen_from(table, edge, *corner) for corner in ((0, 0), (length, 0), (length, out), (0, out)))


def drawn(table: Table, edge: Edge, corners: Corners) -> Outline:
    """A zone of a map, on a table of any size."""
    length, depth = extent(table, edge)
    return tuple(seen_from(table, edge, along * length / BOARD, out * min(1, depth / BOARD)) for along, out in corners)


def choose_edges(battle: HeresyBattle) -> Procedure[Edge]:
    """The player with Strategic Advantage picks any edge. Returns the Attacker's."""
    player, table = advantaged(battle), battle.setup.table
    edges = sorted((Edge.SOUTH, Edge.NORTH, Edge.WEST, Edge.EAST), key=lambda edge: -extent(table, edge)[0])
    choices = [(Option(f"The {edge} edge"), edge) for edge in edges]
    edge = yield from choose(choices, player=player, rule=RULE, prompt="Choose your battlefield edge")
    return edge if player == attacker(battle) else edge.opposite


def draw_zones(battle: HeresyBattle, name: str, edge: Edge, attacking: Outline, defending: Outline) -> None:
    """Give the Attacker a zone on an edge, and the Defender one on the opposite edge."""
    battle.state.zones = Zone(edge.value, attacking, (edge,)), Zone(edge.opposite.value, defending, (edge.opposite,))
    battle.tell(ZonesDrawn(name, battle.state.zones, rule="Deployment Maps"))
    claim_zone(battle, attacker(battle), 0)


@dataclass(frozen=True)
class OnTheMap:
    """The step in which the edges are chosen, and one of the house rules' maps is laid out from them."""

    its_map: Callable[[Maps], Map]

    def __call__(self, battle: HeresyBattle) -> Procedure[None]:
        """Lay it out."""
        edge, table = (yield from choose_edges(battle)), battle.setup.table
        plan = self.its_map(LOST_PAGES.of(battle.setup).maps)
        zones = drawn(table, edge, plan.attacker), drawn(table, edge.opposite, plan.defender)
        draw_zones(battle, plan.marked(battle.mission.name), edge, *zones)
