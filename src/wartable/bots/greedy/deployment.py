"""Where to deploy: long guns in cover with a view, and the rest forward, spread over the objectives."""

import math
from collections.abc import Sequence

import numpy as np
import shapely

from wartable.bots.greedy.survey import Survey
from wartable.engine.analyst import Claim, harm_at
from wartable.table.measure import Point, Position, centre_of
from wartable.table.zones import Zone

_GRID = 3.5
_FROM_THE_EDGE = 2.0
_LONG_RANGE = 30.0
_ELBOW_ROOM = 2.5
# Weights, in inches of marching saved
_SHELTER = 14.0
_FIELD_OF_FIRE = 30.0
_CROWDING = 6.0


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
    stays_put = is_gun_line(survey, unit)
    sights = [*objectives, centre, *(enemy.centre for enemy in survey.enemies)][:8] if stays_put else []
    vantage = survey.vantage([Position(x, y) for x, y in points.tolist()], [Position(*each) for each in sights])
    goal = _least_attended(survey, unit, objectives, zone)
    march = np.hypot(points[:, 0] - goal[0], points[:, 1] - goal[1])

    worth = _SHELTER * vantage.shelter - 1e6 * vantage.blocked
    worth += _FIELD_OF_FIRE * vantage.exposure.mean(axis=1) - march / 4 if stays_put else -march
    worth -= _CROWDING * survey.crowding(points, unit, survey.spread(models) + _ELBOW_ROOM)
    x, y = points[worth.argmax()].tolist()
    return x, y


def is_gun_line(survey: Survey, unit: int) -> bool:
    """Whether a unit shoots far, and only does it well when standing still."""
    view = survey.view
    enemies = (enemy for enemy, card in enumerate(view.unit_cards) if view.is_enemy(card.player))
    target = max(enemies, key=survey.analyst.worth)
    if not survey.analyst.worth(target):
        return False
    still, moving = (harm_at(survey.analyst.firepower(unit, target, moved=moved), _LONG_RANGE) for moved in (0, 1))
    return still > 2 * moving and not survey.passengers(unit)


def _least_attended(survey: Survey, unit: int, objectives: list[Point], zone: Zone) -> Point:
    """The objective with the fewest units like this one already sent to it; the nearer, of two that tie."""
    claim, home = survey.analyst.claim(unit), centre_of(zone.outline)
    alike = sum((survey.analyst.claim(friend.id) is Claim.HOLDS) == (claim is Claim.HOLDS) for friend in survey.friends)
    nearest_first = sorted(objectives, key=lambda point: math.dist(point, home))
    if claim is not Claim.HOLDS:
        nearest_first = [
            point for point in nearest_first if not shapely.Polygon(zone.outline).contains(shapely.Point(point))
        ] or nearest_first
    return nearest_first[alike % len(nearest_first)]
