"""When passengers get out."""

import math

from wartable.bots.greedy.deployment import is_gun_line
from wartable.bots.greedy.objectives import errand_for
from wartable.bots.greedy.survey import Survey
from wartable.engine.views import SeenUnit

_STRIKING_DISTANCE = 9.0
"""How far beyond its move a unit can expect to do harm, with a charge or at close range."""


def wants_out(survey: Survey, unit: SeenUnit) -> bool:
    """Whether a unit is better off on foot: it is near its errand or an enemy, or its transport is going nowhere."""
    assert unit.aboard is not None
    analyst, errand = survey.analyst, errand_for(survey, unit)
    stride = analyst.speed(unit.id) + survey.spread(survey.units[unit.aboard].models) / 2
    if survey.turns_left == 1 or analyst.is_held_fast(unit.aboard) or is_gun_line(survey, unit.id):
        return True
    if errand and math.dist(unit.centre, errand.point) <= errand.reach + stride:
        return True
    return any(
        math.dist(unit.centre, enemy.centre) - survey.spread(enemy.models) <= stride + _STRIKING_DISTANCE
        for enemy in survey.enemies
    )
