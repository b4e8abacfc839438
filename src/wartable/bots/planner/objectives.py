"""Choices about objectives: where they go, which side of the table to take, and which to cash in."""

import math

import shapely

from wartable.engine.answers import Picked, Pointed
from wartable.engine.decisions import Pick, PlacePoint
from wartable.engine.missions.stakes import Holding
from wartable.engine.views import View
from wartable.table.zones import Zone

_DECISIONS_AHEAD = 12
_TOGETHER = 0.3
"""What an inch from the middle of a zone counts for, against an inch from its edge."""
_CLOSE_BY = 3.0


def place_an_objective(view: View, decision: PlacePoint, seed: int) -> Pointed | None:
    """Beside a deployment zone, if this player is the one who will then choose a zone."""
    game = view.imagine(seed)
    for _ in range(_DECISIONS_AHEAD):
        if (asked := game.decision) is None:
            break
        game.answer(asked.suggest())
        if zone := game.view(decision.player).zone(decision.player):
            return _beside(zone, decision) if isinstance(asked, Pick) and asked.player == decision.player else None
    return None


def choose_a_zone(view: View, decision: Pick, seed: int) -> Picked | None:
    """The zone that is nearest to the mission's places, if that is what a Pick is for."""
    stakes = view.stakes(decision.player, seed)
    places = [shapely.Point(place) for stake in stakes if isinstance(stake, Holding) for place in stake.places]
    distances = []
    for number in range(len(decision.options)) if places else ():
        game = view.imagine(seed)
        game.answer(Picked((number,)))
        if (zone := game.view(decision.player).zone(decision.player)) is None:
            return None
        distances.append(sum(map(shapely.Polygon(zone.outline).distance, places)))
    return Picked((distances.index(min(distances)),)) if distances else None


def choose_what_to_score(view: View, decision: Pick) -> Picked:
    """As many markers as are suggested: those nearest the enemy, since the others will keep."""
    points = {marker.id: marker.point for marker in view.picture().markers}
    enemies = [unit.centre for unit in view.units() if view.is_enemy(unit.player)]
    markers = [points[option.marker] for option in decision.options if option.marker is not None]
    safety = [min(math.dist(marker, enemy) for enemy in enemies) for marker in markers]
    return Picked(tuple(sorted(range(len(markers)), key=safety.__getitem__)[: len(decision.default)]))


def _beside(zone: Zone, decision: PlacePoint) -> Pointed:
    area, points = shapely.Polygon(zone.outline), shapely.points(decision.candidates)
    remoteness = shapely.distance(area, points).clip(min=_CLOSE_BY) + _TOGETHER * shapely.distance(
        area.centroid, points
    )
    return Pointed(decision.candidates[int(remoteness.argmin())])
