"""The Flanking Assault: units that move on together from a marker on any edge of the table."""

import shapely

from wartable.engine.answers import Fault
from wartable.engine.decisions import PlacePoint, Procedure, ask
from wartable.engine.events import Noted
from wartable.engine.marks import Note
from wartable.engine.setting_down import whole_table
from wartable.engine.state import Lasts, Unit
from wartable.rulesets.heresy.gateways import Gateway
from wartable.rulesets.heresy.goals import goal_of, nearest_first
from wartable.rulesets.heresy.presence import mustered, off_the_table
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.missions.reserves.actions import ReservesAction
from wartable.rulesets.hh2.missions.reserves.assaults import is_disordered, next_of, startle
from wartable.rulesets.hh2.missions.reserves.interceptor import intercept
from wartable.rulesets.hh2.missions.reserves.moving_on import move_on
from wartable.rulesets.hh2.missions.terms import OUTFLANKED
from wartable.table.measure import Point, within
from wartable.table.zones import Edge

RULE = ReservesAction.FLANKING.value
DISORDERED_SLIDE = 24.0
_MARKER = Note("Flanking marker", Lasts.BATTLE)
"""On a player: how far round the table's edge it is, in hundredths of an inch."""
_ON_THE_EDGE = 1.0
"""How near an edge a point must be to stand for the nearest point on it."""
_PITCH = 2


def place_flanking_markers(battle: HeresyBattle) -> Procedure[None]:
    """Each player who has declared a Flanking Assault marks where it will come on."""
    for player in battle.state.order:
        if units := [unit for unit in mustered(battle, player) if ReservesAction.FLANKING.includes(unit)]:
            zone = battle.zone_of(player)
            spots = nearest_first(_spots(battle), goal_of(battle, units[0]))
            spots.sort(key=lambda spot: zone is not None and _edge_at(battle, spot) in zone.edges)
            yield from _put_marker(battle, units[0], player, spots)


def flanking_assault(battle: HeresyBattle, units: list[Unit]) -> Procedure[None]:
    """Bring on a player's flanking units, one by one. Any that finds no room stays in Reserve."""
    first = units[0]
    if (yield from is_disordered(battle, first.player, rule=RULE)):
        was = _marker(battle, first.player)
        spots = [spot for spot in _spots(battle) if within(_round_the_edge(battle, spot, was), DISORDERED_SLIDE)]
        worst_first = nearest_first(spots, goal_of(battle, first))[::-1]
        yield from _put_marker(battle, first, battle.opponents(first.player)[0], worst_first, sliding_from=was)
    marker = _marker(battle, first.player)
    gateway = Gateway(_edge_at(battle, marker), shapely.Point(marker), "the Flanking marker")
    waiting, arrivals = list(units), []
    while waiting:
        arrivals += yield from move_on(battle, (yield from next_of(battle, waiting, rule=RULE)), [gateway], rule=RULE)
    for unit in arrivals:
        battle.give(unit, OUTFLANKED)
    yield from startle(battle, arrivals)
    yield from intercept(battle, arrivals)


def flanking_marker(battle: HeresyBattle, player: int) -> Point | None:
    """Where a player's marker is, while any of their units has yet to come on by it."""
    is_awaited = any(ReservesAction.FLANKING.includes(unit) for unit in off_the_table(battle, player))
    return _marker(battle, player) if is_awaited and _MARKER.on(battle.state.players[player]) else None


def _put_marker(
    battle: HeresyBattle, unit: Unit, chooser: int, spots: list[Point], sliding_from: Point | None = None
) -> Procedure[None]:
    def check(point: Point) -> list[Fault]:
        if not within(_rim(battle).distance(shapely.Point(point)), _ON_THE_EDGE):
            return [Fault(RULE, "the marker must be on an edge of the table")]
        if sliding_from and not within(_round_the_edge(battle, point, sliding_from), DISORDERED_SLIDE):
            return [Fault(RULE, f'the marker may move up to {DISORDERED_SLIDE:g}" along the edge')]
        return []

    prompt = "Move the enemy's Flanking marker" if sliding_from else "Place the Flanking marker"
    decision = PlacePoint(player=chooser, rule=RULE, prompt=prompt, unit=unit.id, check=check, candidates=spots)
    along = _rim(battle).project(shapely.Point((yield from ask(decision)).point))
    battle.note(battle.state.players[unit.player], _MARKER, round(100 * along))
    x, y = marker = _marker(battle, unit.player)
    text = f"puts the Flanking marker on the {_edge_at(battle, marker)} edge, at ({x:.1f}, {y:.1f})"
    battle.tell(Noted(text, player=chooser, rule=RULE))


def _rim(battle: HeresyBattle) -> shapely.LinearRing:
    return shapely.LinearRing(whole_table(battle))


def _marker(battle: HeresyBattle, player: int) -> Point:
    point = _rim(battle).interpolate((_MARKER.of(battle.state.players[player]) or 0) / 100)
    return point.x, point.y


def _spots(battle: HeresyBattle) -> list[Point]:
    return [(x, y) for x, y in shapely.get_coordinates(_rim(battle).segmentize(_PITCH))[:-1].tolist()]


def _edge_at(battle: HeresyBattle, point: Point) -> Edge:
    return min(Edge, key=lambda edge: edge.distance(battle.table, point))


def _round_the_edge(battle: HeresyBattle, point: Point, other: Point) -> float:
    rim = _rim(battle)
    apart = abs(rim.project(shapely.Point(point)) - rim.project(shapely.Point(other)))
    return min(apart, rim.length - apart)
