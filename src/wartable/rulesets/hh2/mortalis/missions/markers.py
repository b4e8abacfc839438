"""Placing and controlling Objectives in a Zone Mortalis."""

from collections.abc import Sequence

import shapely

from wartable.engine.added_terrain import as_laid
from wartable.engine.decisions import Procedure
from wartable.engine.events import Noted
from wartable.engine.missions.maps import own_zone
from wartable.engine.missions.markers import RULE as PLACING
from wartable.engine.missions.markers import MarkerLimits, place_marker, put_marker_near
from wartable.engine.setting_down import table_centre
from wartable.engine.state import Marker, Unit
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.missions.control import CONTROL_REACH, is_denial_unit, is_scoring_unit
from wartable.rulesets.hh2.missions.preparation import MARKER_FROM_EDGES, MARKER_FROM_MARKERS, advantaged
from wartable.table.labyrinth import labyrinth
from wartable.table.measure import TOLERANCE, Outline, Point, centre_of, within
from wartable.table.templates import blast_outline

TERRAIN_AS_OBJECTIVES = "Terrain as Objectives"
MARKER_RADIUS = 1.0
OBJECTIVES = 6
_TOUCHING = 0.05


def open_floor(
    battle: HeresyBattle, *, from_edges: float, from_markers: float = 0.0, outside: Sequence[Outline] = ()
) -> MarkerLimits:
    """Limits whose suggestions keep a marker's breadth clear of everything solid, and well clear of tokens."""
    solid = [piece.outline for piece in as_laid(battle).terrain if piece.solids]
    tokens = [blast_outline(token.point, 2 * token.diameter) for token in battle.state.tokens.values()]
    return MarkerLimits(from_edges, from_markers, outside=outside, shuns=solid + tokens, berth=MARKER_RADIUS)


def place_objectives(battle: HeresyBattle) -> Procedure[None]:
    """One goes at the centre. The players take turns with the rest, and they are numbered as they are placed."""
    first = advantaged(battle)
    players = first, battle.opponents(first)[0]
    limits = open_floor(battle, from_edges=MARKER_FROM_EDGES, from_markers=MARKER_FROM_MARKERS)
    for number in range(OBJECTIVES):
        if number:
            player = players[number % 2]
            yield from place_marker(battle, player, limits, centre_of(own_zone(battle, player).outline))
        else:
            yield from put_marker_near(battle, 0, table_centre(battle), player=first, rule=PLACING)
        if (piece := nominated(battle, battle.state.markers[number])) is not None:
            name = battle.table.terrain[piece].name or battle.table.terrain[piece].kind
            battle.tell(Noted(f"Objective {number + 1} is the {name.lower()} itself", rule=TERRAIN_AS_OBJECTIVES))


def nominated(battle: HeresyBattle, marker: Marker) -> int | None:
    """The piece of machinery that stands for a marker which was placed on it. The marker's point is its centre."""
    pieces = battle.deck.obstacles
    return next((piece for piece in pieces if battle.field.crosses(marker.point, marker.point, (piece,))), None)


def is_within(battle: HeresyBattle, unit: Unit, inches: float, point: Point) -> bool:
    """Whether a unit has a model so near a point, measured round walls under a Ceiling."""
    field = battle.field
    apart = zip(unit.models, field.distances_to(point, 0.0, unit.models).tolist(), strict=True)
    near = [model for model, gap in apart if within(gap, inches)]
    if not (near and battle.deck.ceiling):
        return bool(near)
    centres = [field.position(model).point for model in near]
    ways = labyrinth(battle.table, battle.deck.bulkheads).distances(centres, [point])[:, 0].tolist()
    return any(within(way - field.radius(model), inches) for model, way in zip(near, ways, strict=True))


def in_base_contact(battle: HeresyBattle, marker: Marker) -> list[Unit]:
    """The Scoring units that touch an Objective, and have no enemy Scoring or Denial unit near its centre."""
    units, piece = [unit for unit in battle.units if battle.on_table(unit)], nominated(battle, marker)

    def touches(unit: Unit) -> bool:
        if piece is None:
            return is_within(battle, unit, MARKER_RADIUS, marker.point)
        return within(battle.field.gaps_to(battle.table.terrain[piece].outline, unit.models).min(), _TOUCHING)

    def is_denied(unit: Unit) -> bool:
        near = (each for each in battle.enemies_of(unit.player) if is_within(battle, each, CONTROL_REACH, marker.point))
        return any(is_denial_unit(battle, each) for each in near)

    able = [unit for unit in units if touches(unit) and is_scoring_unit(battle, unit) and not is_denied(unit)]
    return [] if any(battle.are_enemies(able[0].player, unit.player) for unit in able) else able


def zone_controller(battle: HeresyBattle, zone: Outline) -> int | None:
    """Who has a Scoring unit wholly in an Objective zone, when no Scoring enemy has a model wholly in it."""
    ground = shapely.Polygon(zone).buffer(TOLERANCE)

    def inside(unit: Unit) -> list[bool]:
        bases = (battle.model_cards[model].footprint.outline(battle.field.position(model)) for model in unit.models)
        return [ground.covers(shapely.Polygon(base)) for base in bases]

    scoring = [unit for unit in battle.units if battle.on_table(unit) and is_scoring_unit(battle, unit)]
    for unit in (unit for unit in scoring if all(inside(unit))):
        if not any(any(inside(each)) for each in scoring if battle.are_enemies(unit.player, each.player)):
            return unit.player
    return None


def stands_in(battle: HeresyBattle, unit: Unit, area: Outline) -> bool:
    """Whether any part of a unit's bases is over an area."""
    return battle.on_table(unit) and bool(battle.field.gaps_to(area, unit.models).min() < -TOLERANCE)
