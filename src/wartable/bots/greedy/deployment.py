"""Where to deploy: long guns in cover with a view, and the rest forward, spread over the objectives."""

import math
from collections.abc import Sequence

import numpy as np
import shapely

from wartable.bots.greedy.survey import GREATEST, Survey
from wartable.engine.analyst import Analyst, Claim, harm_at
from wartable.table.kernels.layout import Floats
from wartable.table.measure import Point, Position, centre_of, towards
from wartable.table.zones import Zone

_GRID = 3.5
_FROM_THE_EDGE = 2.0
_LONG_RANGE = 30.0
_RIFLE_RANGE = 24.0
_MUST_STAND = 2.2
_ELBOW_ROOM = 1.5
_GUN_TANK = 0.1
"""The share of its own worth that a unit destroys in a turn at long range, if that is what it is for."""
# Weights, in inches of marching saved
_SHELTER = 14.0
_HAZARD = 120.0
_FIELD_OF_FIRE = 30.0
_CROWDING = 6.0
_DETOUR = 2.0
"""For each inch from a unit's centre to its edge."""


def need_of_room(survey: Survey, unit: int) -> float:
    """The wide and the fast deploy first, so as not to be boxed in."""
    width = max(card.footprint.width for card in survey.view.model_cards if card.unit == unit)
    return width * survey.speed(unit)


def deployment_point(survey: Survey, unit: int, models: Sequence[int], zone: Zone) -> Point:
    """The best place in a zone for a unit's centre."""
    table = survey.view.table
    grid = np.mgrid[_FROM_THE_EDGE : table.width : _GRID, _FROM_THE_EDGE : table.depth : _GRID].reshape(2, -1).T
    front = shapely.Polygon(zone.outline).buffer(-_FROM_THE_EDGE + 0.01)
    rim = shapely.get_coordinates(shapely.segmentize(front, _GRID))
    points = np.vstack([grid[shapely.contains_xy(front, *grid.T)], rim])
    if not len(points):
        return centre_of(zone.outline)

    centre = table.width / 2, table.depth / 2
    objectives = [prize.point for prize in survey.prizes if prize.point] or [centre]
    stays_put = _shoots_from_afar(survey, unit)
    sights = [*objectives, centre, *(enemy.centre for enemy in survey.enemies)][:8] if stays_put else []
    places = [Position(x, y) for x, y in points.tolist()]
    vantage = survey.vantage(unit, models, places, [Position(*each) for each in sights])
    goal = _least_attended(survey, unit, objectives, zone)
    ways, area = survey.ways(unit), next((prize.area for prize in survey.prizes if prize.point == goal), ())
    march = ways.short_of(area, points) if area else ways.distances(points, [goal])[:, 0]

    worth = _SHELTER * vantage.shelter - _HAZARD * (vantage.hazard + vantage.peril) - 1e6 * vantage.blocked
    worth += _FIELD_OF_FIRE * vantage.exposure.mean(axis=1) - march / 4 if stays_put else -march
    worth -= _CROWDING * survey.crowding(points, unit, survey.spread(models) + _ELBOW_ROOM)
    if not stays_put:
        worth -= _cost_of_setting_out(survey, unit, models, places, goal)
    return places[worth.argmax()].point


def _cost_of_setting_out(
    survey: Survey, unit: int, models: Sequence[int], places: Sequence[Position], goal: Point
) -> Floats:
    """For each place, what lies in the way of a unit's first move towards its goal."""
    routes = [(place.point, towards(place.point, goal, survey.speed(unit))) for place in places]
    detour = _DETOUR * survey.spread(models)
    return _HAZARD * survey.hazard_along(unit, models, routes) + detour * survey.obstacles_along(unit, models, routes)


def is_gun_line(survey: Survey, unit: int) -> bool:
    """Whether a unit only shoots well when it is standing still."""
    analyst, targets = survey.analyst, survey.greatest_enemies
    still, moving = (distant_fire(analyst, unit, targets, _RIFLE_RANGE, moved=moved) for moved in (0, 0.5))
    return still > _MUST_STAND * moving


def distant_fire(
    analyst: Analyst, unit: int, targets: Sequence[int], inches: float = _LONG_RANGE, *, moved: float = 0
) -> float:
    """The harm that a unit does from a distance, on average, to the greatest of its enemy's units."""
    return sum(harm_at(analyst.firepower(unit, target, moved=moved), inches) for target in targets) / GREATEST


def _shoots_from_afar(survey: Survey, unit: int) -> bool:
    """Whether a unit wants a field of fire more than a head start. A transport wants what its passengers do."""
    analyst = survey.analyst
    if riders := survey.view.aboard(unit):
        return _shoots_from_afar(survey, riders[0])
    fire = distant_fire(analyst, unit, survey.greatest_enemies)
    is_a_gun_tank = fire > _GUN_TANK * analyst.worth(unit) and survey.claim(unit) is Claim.NONE
    return is_a_gun_tank or (fire > 0 and is_gun_line(survey, unit))


def _least_attended(survey: Survey, unit: int, objectives: list[Point], zone: Zone) -> Point:
    """The objective with the fewest units like this one already sent to it; the nearer, of two that tie."""
    claim = survey.claim(next(iter(survey.view.aboard(unit)), unit))
    home = centre_of(zone.outline)
    alike = sum((survey.claim(friend.id) is Claim.HOLDS) == (claim is Claim.HOLDS) for friend in survey.friends)
    nearest_first = sorted(objectives, key=lambda point: math.dist(point, home))
    if claim is not Claim.HOLDS:
        nearest_first = [
            point for point in nearest_first if not shapely.Polygon(zone.outline).contains(shapely.Point(point))
        ] or nearest_first
    return nearest_first[alike % len(nearest_first)]
