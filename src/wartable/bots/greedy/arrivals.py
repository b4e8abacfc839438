"""Where a unit comes on from reserve: by an objective or a target, and not in front of all the enemy's guns."""

import math
from collections.abc import Sequence

import numpy as np
import shapely

from wartable.bots.greedy.appraisal import Appraisal
from wartable.bots.greedy.objectives import errand_for
from wartable.bots.greedy.survey import Survey
from wartable.bots.wayfinding import is_walled, middle_of
from wartable.engine.answers import Arranged, Pointed
from wartable.engine.decisions import MoveModels, Option, PlacePoint
from wartable.engine.views import SeenUnit
from wartable.table.kernels.layout import Floats
from wartable.table.measure import Point, Position, offset

_AIMS_WEIGHED = 80
_SAFE = 7.0
"""How far from enemies and edges an aim must be for a miss to be unlikely to matter."""
_MISHAP = 0.35
"""The share of its worth that a unit is guessed to lose by aiming right beside one."""
_RINGS = 6.0, 12.0, 20.0
_PLACES_TRIED = 2
_A_SQUEEZE = 1.0
_PITCH = 2.5
_ROOMS_TRIED = 5
_A_ROOM = 9.0
_IN_A_FIREFIGHT = 18.0


def aim(survey: Survey, decision: PlacePoint, unit: int) -> Pointed:
    """The best of a sample of the places at which a unit could aim to come down."""
    table, candidates = survey.view.table, decision.candidates
    points = candidates[:: math.ceil(len(candidates) / _AIMS_WEIGHED)]
    models = _models_of(survey, unit)
    clearances = np.array([min(x, y, table.width - x, table.depth - y) for x, y in points])
    for enemy in survey.enemies:
        apart = np.hypot(*(np.array(points) - enemy.centre).T)
        clearances = np.minimum(clearances, apart - survey.spread(enemy.models))
    risk = _MISHAP * survey.analyst.worth(unit) * np.maximum(0.0, 1 - clearances / _SAFE)
    return Pointed(points[int((_worth(survey, unit, models, points) - risk).argmax())])


def come_on(survey: Survey, decision: MoveModels, unit: int) -> Arranged:
    """The best of the place that is suggested for a unit, and those that it can get to round about."""
    suggestion, table = decision.suggest(), survey.view.table
    middle = _middle(survey, suggestion)
    if is_walled(table) and decision.area:
        return _come_on_among_walls(survey, decision, unit, suggestion)
    round_about = [offset(middle, degrees, inches) for inches in _RINGS for degrees in range(0, 360, 30)]
    if decision.berth:
        round_about = _landing_grounds(survey, decision)
    points = [middle, *((x, y) for x, y in round_about if 0 < x < table.width and 0 < y < table.depth)]
    best_first = (-_worth(survey, unit, decision.models, points)).argsort(kind="stable")
    answers = [suggestion, *(decision.toward(points[index]) for index in best_first[:_PLACES_TRIED])]
    return answers[int(_worth(survey, unit, decision.models, [_middle(survey, each) for each in answers]).argmax())]


def _come_on_among_walls(survey: Survey, decision: MoveModels, unit: int, suggestion: Arranged) -> Arranged:
    """Rooms that are side by side may lead to different errands, so a few are tried, and the best is searched."""
    table, models, area = survey.view.table, decision.models, shapely.Polygon(decision.area)
    grid = np.mgrid[_A_SQUEEZE : table.width : _PITCH, _A_SQUEEZE : table.depth : _PITCH].reshape(2, -1).T
    points = [(x, y) for x, y in grid[shapely.contains_xy(area, *grid.T)].tolist()]
    rooms = [_middle(survey, suggestion), *points[:: math.ceil(len(points) / _ROOMS_TRIED) or 1]]
    room = max(rooms, key=lambda point: _worth(survey, unit, models, [point])[0])
    points = [room, *(point for point in points if math.dist(point, room) < _A_ROOM)]
    answers = [suggestion, decision.toward(points[int(_worth(survey, unit, models, points).argmax())])]
    return max(answers, key=lambda answer: _worth(survey, unit, models, [_middle(survey, answer)])[0])


def pace_of_arrival(survey: Survey, unit: int, options: Sequence[Option]) -> int:
    """The longest move on, unless it costs a shot at an enemy that may be near."""
    places = [place for option in options for place in option.places]
    distances = survey.ways(unit).distances(places, [enemy.centre for enemy in survey.enemies])
    is_near = distances.min(initial=math.inf) < _IN_A_FIREFIGHT
    return max(range(len(options)), key=lambda at: (not (is_near and options[at].forgoes), options[at].inches))


def worth_of_a_way_on(survey: Survey, unit: int, places: Sequence[Point]) -> float:
    """What the best of some places on the table's edge is worth to a unit that would come on there."""
    models = _models_of(survey, unit)
    return max(float(_worth(survey, unit, models, [place])[0]) for place in places)


def _models_of(survey: Survey, unit: int) -> tuple[int, ...]:
    return tuple(model for model, card in enumerate(survey.view.model_cards) if card.unit == unit)


def _landing_grounds(survey: Survey, decision: MoveModels) -> list[Point]:
    """The objectives, and places just far enough from each enemy, of those that are too near none."""
    room = decision.berth + survey.spread(decision.models)
    reaches = [(enemy.centre, room + survey.spread(enemy.models)) for enemy in survey.enemies]
    points = [prize.point for prize in survey.prizes if prize.point]
    points += [offset(centre, degrees, inches) for centre, inches in reaches for degrees in range(0, 360, 45)]
    return [point for point in points if all(math.dist(point, at) > inches - _A_SQUEEZE for at, inches in reaches)]


def _middle(survey: Survey, answer: Arranged) -> Point:
    return middle_of(survey.view.table, [path[-1].point for _, path in answer.steps])


def _worth(survey: Survey, unit: int, models: Sequence[int], points: Sequence[Point]) -> Floats:
    """The unit's errand is the one that it would have at the first point, which is the one suggested."""
    arrival = SeenUnit(unit, survey.view.unit_cards[unit].player, tuple(models), points[0], 0.0, (), engaged=False)
    survey = survey.supposing(arrival)
    appraisal = Appraisal(survey, arrival, [Position(*point) for point in points])
    offence = appraisal.offence(unit, np.ones(len(points)))
    worth = offence.attack() + offence.promise - appraisal.drawbacks()
    worth -= survey.analyst.worth(unit) * appraisal.vantage.hazard + 1e6 * appraisal.vantage.blocked
    errand = errand_for(survey, arrival)
    return worth + errand.worth_at(appraisal.points) if errand else worth
