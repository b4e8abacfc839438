"""The set-up markers of Concealed Deployment: where they go, and who knows what is under each.

Every marker is the same size and is placed before any unit is given to it, so that nothing in the open depends on a
unit. Which marker is a unit's is a Secret, and is written nowhere else until it is revealed.
"""

from collections.abc import Sequence

import numpy as np
import shapely
from msgspec.structs import replace

from wartable.engine.answers import Fault
from wartable.engine.decisions import PlacePoint, Procedure, ask
from wartable.engine.missions.markers import MarkerLimits
from wartable.engine.missions.tokens import numbered, place_token
from wartable.engine.state import Secret, Token, Unit
from wartable.errors import BadInputError
from wartable.rulesets.wh40k8.battle import Battle40k
from wartable.rulesets.wh40k8.movement.placing import outline_of
from wartable.table.measure import Point
from wartable.table.templates import blast_outline
from wartable.table.terrain import Kind
from wartable.table.zones import Zone

RULE = "Concealed Deployment"
KIND = "Set-up marker"
DIAMETER = 1.0
_APART = 2.0
_SHELTER = Kind.RUINS, Kind.WOODS, Kind.CRATER
# For suggestions, in inches
_ROOM_FOR_A_TANK = 3.5
_ROOM_FOR_A_SQUAD = 1.5
_SPREAD = 8.0
_WORTH_OF_SHELTER = 3.0


def markers(battle: Battle40k) -> dict[int, Point]:
    """Those that are on the table, by their numbers."""
    return {int(name.split()[-1]): token.point for name, token in numbered(battle.state.tokens, KIND).items()}


def name_of(marker: int) -> str:
    """What a marker is called."""
    return f"{KIND} {marker}"


def place_marker(battle: Battle40k, player: int, zones: Sequence[Zone], total: int) -> Procedure[None]:
    """A player puts the next of so many markers wholly in one of some zones. The suggestion is in the first."""
    placed, where = list(markers(battle).values()), " or ".join(f"the {zone.name} zone" for zone in zones)
    grounds = (outline_of(shapely.Polygon(zone.outline).buffer(-DIAMETER / 2)) for zone in zones)
    limits = [MarkerLimits(from_markers=_APART, inside=ground, area=where, others=placed) for ground in grounds]

    def check(point: Point) -> list[Fault]:
        return [Fault(RULE, fault.reason) for fault in min((each.faults(battle, point) for each in limits), key=len)]

    sites = (_best_first(battle, zone, each.candidates(battle)) for zone, each in zip(zones, limits, strict=True))
    if not (candidates := [point for points in sites for point in points]):
        raise BadInputError("The table has no room for this army's set-up markers. Use a larger one.")
    name = name_of(len(placed) + 1)
    decision = PlacePoint(
        player=player,
        rule=RULE,
        prompt=f"Place {name} of {total} in {where}. You will then choose, in secret, what is under each",
        check=check,
        candidates=candidates,
        covers=lambda point: blast_outline(point, DIAMETER),
    )
    x, y = (yield from ask(decision)).point
    place_token(
        battle, name, Token((round(x, 3), round(y, 3)), DIAMETER, str(len(placed) + 1)), rule=RULE, player=player
    )


def _best_first(battle: Battle40k, zone: Zone, points: list[Point]) -> list[Point]:
    """Apart from the other markers but not far off; by turns in cover, and in the open where a tank has room."""
    if not points:
        return []
    spots, ground, terrain = shapely.points(points), shapely.Polygon(zone.outline), battle.table.terrain
    placed = list(markers(battle).values())
    is_open = len(placed) % 2
    walls = [shapely.Polygon(solid.outline) for piece in terrain for solid in piece.solids]
    shelter = shapely.union_all([shapely.Polygon(piece.outline) for piece in terrain if piece.kind in _SHELTER])
    room = shapely.distance(spots, shapely.GeometryCollection([ground.exterior, *walls]))
    worth = 10 * np.minimum(room, _ROOM_FOR_A_TANK if is_open else _ROOM_FOR_A_SQUAD)
    worth += _WORTH_OF_SHELTER * shapely.intersects(ground - shelter if is_open else shelter.buffer(-_APART), spots)
    worth += np.minimum(shapely.distance(spots, shapely.MultiPoint(placed)), _SPREAD) if placed else 0
    worth -= shapely.distance(spots, ground.centroid) / _SPREAD
    return [points[index] for index in np.argsort(-worth.round(3), kind="stable")]


def is_in(zone: Zone, point: Point) -> bool:
    """Whether a marker at a point is in a zone."""
    return bool(shapely.intersects_xy(shapely.Polygon(zone.outline), *point))


def conceal(battle: Battle40k, unit: Unit, marker: int) -> None:
    """Write down which marker is a unit's, for its own team alone."""
    team = tuple(player for player in sorted(battle.state.order) if not battle.are_enemies(player, unit.player))
    battle.state.secrets[_secret(unit)] = Secret(marker, tuple(markers(battle)), team, deck=KIND, listed=False)


def concealed(battle: Battle40k, viewer: int | None) -> dict[int, Unit]:
    """The units that a player knows to be hidden, by their markers."""
    secrets = ((battle.state.secrets.get(_secret(unit)), unit) for unit in battle.units)
    return {secret.value: unit for secret, unit in secrets if secret and viewer in secret.seen_by}


def unveil(battle: Battle40k, owner: int, marker: int) -> Unit | None:
    """The unit under a marker, which is a secret no longer; None for a decoy. No other unit can be guessed there."""
    secrets, unit = battle.state.secrets, concealed(battle, owner).get(marker)
    if unit:
        del secrets[_secret(unit)]
    for name in map(_secret, concealed(battle, owner).values()):
        secrets[name] = replace(secrets[name], among=tuple(each for each in secrets[name].among if each != marker))
    return unit


def _secret(unit: Unit) -> str:
    return f"{KIND} of unit {unit.id}"
