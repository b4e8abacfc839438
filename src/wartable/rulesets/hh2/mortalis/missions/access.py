"""Access Points: where models come onto the battlefield, and where they Fall Back to."""

import math
from collections.abc import Sequence
from functools import lru_cache

import shapely

from wartable.engine.added_terrain import as_laid
from wartable.engine.answers import Fault
from wartable.engine.decisions import PlacePoint, Procedure, ask
from wartable.engine.missions.tokens import numbered, place_token
from wartable.engine.state import Token, Unit
from wartable.rulesets.heresy.gateways import Gateway
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.missions.preparation import advantaged
from wartable.rulesets.hh2.missions.sides import attacker, defender
from wartable.rulesets.hh2.mortalis.missions.maps import extent, own_edge, seen_from
from wartable.rulesets.hh2.mortalis.missions.mission import force_of
from wartable.rulesets.hh2.movement.havens import EdgeHaven, Haven, PointHaven
from wartable.table.measure import Point, within
from wartable.table.terrain import Kind, Table
from wartable.table.zones import Edge

RULE = "Access Points"
ACCESS_POINT = "Access Point"
EITHER_SIDE = 6.0
"""How far along the edge a marked Access Point serves."""
TOKEN = 1.5
_SMALLEST_BASE = 0.5
_STEP = 0.5
_NEAR_ENOUGH = 1.0
"""How near an edge a player must point to mark a place on it."""


def marked_points(battle: HeresyBattle) -> dict[str, Token]:
    """The numbered Access Points of a mission that has them, but for any that are Sealed."""
    return numbered(battle.state.tokens, ACCESS_POINT)


def edge_of(table: Table, point: Point) -> Edge:
    """The edge that is nearest a point."""
    return min(Edge, key=lambda edge: edge.distance(table, point))


def gateways(battle: HeresyBattle, unit: Unit) -> list[Gateway]:
    """Every edge, or every marked Access Point, by which a unit's largest base could come on."""
    table, radius = as_laid(battle), max(map(battle.field.radius, unit.models))
    if force_of(battle, unit.player).by_marked_points:
        ways = [(edge_of(table, each.point), each.point, name) for name, each in marked_points(battle).items()]
        found = [(edge, threshold(table, edge, radius, by=point), name) for edge, point, name in ways]
    else:
        found = [(edge, threshold(table, edge, radius, _hatch(battle, edge)), f"the {edge} edge") for edge in Edge]
    return [Gateway(edge, line, name) for edge, line, name in found if not line.is_empty]


@lru_cache(maxsize=256)
def threshold(table: Table, edge: Edge, radius: float, by: Point | None = None) -> shapely.MultiLineString:
    """The stretches of an edge that a base can touch. Those `by` a marked point are near it, and level with it."""
    length, _ = extent(table, edge)
    solids = [
        shapely.Polygon(piece.outline).buffer(radius, quad_segs=4)
        for piece in table.terrain
        if piece.kind is Kind.IMPASSABLE or (piece.solids and piece.kind not in (Kind.DOOR, Kind.BARRICADE))
    ]
    blocked, along = shapely.union_all(solids), _along(table, edge, by) if by else length / 2
    reach = EITHER_SIDE if by else length
    ends = max(radius, along - reach), min(length - radius, along + reach)
    out = edge.distance(table, by) if by else 0.0
    free = shapely.LineString([seen_from(table, edge, end, out + radius) for end in ends]).difference(blocked)
    stretches = [[_along(table, edge, end) for end in part.coords] for part in shapely.get_parts(free) if part.length]
    return shapely.MultiLineString([[seen_from(table, edge, end, out) for end in each] for each in stretches])


def open_place(table: Table, point: Point) -> Point:
    """The place nearest a point of an edge at which a model can be set down: on the edge, or as close as may be."""
    edge = edge_of(table, point)
    depths = range(1, int(extent(table, edge)[1] / 2 / _STEP))
    inwards = (seen_from(table, edge, _along(table, edge, point), step * _STEP) for step in depths)
    line = next(filter(None, (threshold(table, edge, _SMALLEST_BASE, by) for by in (None, *inwards))), None)
    x, y = Gateway(edge, line, "").nearest(point) if line else point
    return round(x, 3), round(y, 3)


def designate_access_points(battle: HeresyBattle) -> Procedure[None]:
    """Each edge that no model can touch has one marked: by its own player, or by the one with Strategic Advantage."""
    table = as_laid(battle)
    owners = {own_edge(battle, player): player for player in battle.state.order}
    for edge in (edge for edge in _unnumbered_edges(battle) if not threshold(table, edge, _SMALLEST_BASE)):
        player = owners.get(edge, advantaged(battle))
        point = (yield from ask(_designation(table, edge, player))).point
        place = open_place(table, seen_from(table, edge, _along(table, edge, point), 0))
        place_token(battle, _hatch_name(edge), Token(place, TOKEN), rule=RULE, player=player)


def access_points(battle: HeresyBattle, unit: Unit) -> Sequence[Haven]:  # noqa: ARG001
    """All of them, whichever side's they are."""
    hatches = {edge: _hatch(battle, edge) for edge in _unnumbered_edges(battle)}
    return [
        *(PointHaven(point) if point else EdgeHaven(battle.setup.table, edge) for edge, point in hatches.items()),
        *(PointHaven(token.point) for token in marked_points(battle).values()),
    ]


def _unnumbered_edges(battle: HeresyBattle) -> list[Edge]:
    """Where the Attacker has numbered Access Points, only the Defender's edge has others."""
    return [own_edge(battle, defender(battle))] if force_of(battle, attacker(battle)).by_marked_points else list(Edge)


def _designation(table: Table, edge: Edge, player: int) -> PlacePoint:
    length, _ = extent(table, edge)

    def check(point: Point) -> list[Fault]:
        is_on = within(abs(edge.distance(table, point)), _NEAR_ENOUGH) and 0 <= _along(table, edge, point) <= length
        return [] if is_on else [Fault(RULE, f"it must be on the {edge} edge")]

    places = sorted(range(1, math.ceil(length)), key=lambda along: abs(along - length / 2))
    candidates = [seen_from(table, edge, along, 0) for along in places]
    prompt = f"Mark an Access Point on the {edge} edge, which is walled off"
    return PlacePoint(player=player, rule=RULE, prompt=prompt, check=check, candidates=candidates)


def _hatch(battle: HeresyBattle, edge: Edge) -> Point | None:
    """The Access Point that is marked on an edge that is walled off."""
    token = battle.state.tokens.get(_hatch_name(edge))
    return token.point if token else None


def _hatch_name(edge: Edge) -> str:
    return f"the {edge} {ACCESS_POINT}"


def _along(table: Table, edge: Edge, point: Sequence[float]) -> float:
    """How far a point is from the left of a player at an edge."""
    left = next(side for side in Edge if side.outward == (edge.outward - 90) % 360)
    return left.distance(table, (point[0], point[1]))
