"""When to ride, when to man a building, and when to get out."""

import math

import numpy as np

from wartable.bots.greedy.appraisal import Appraisal, middle
from wartable.bots.greedy.deployment import is_gun_line
from wartable.bots.greedy.objectives import ON_THE_WAY, Errand, errand_for, is_held_from
from wartable.bots.greedy.survey import Survey
from wartable.engine.analyst import Hold
from wartable.engine.decisions import Intent
from wartable.engine.views import SeenUnit
from wartable.table.measure import Point

_LOST_AT_THE_DOOR = 0.5
_WORTH_GETTING_OUT = 0.15
"""What an attack must gain, as a share of the passengers' worth and their errand's."""
_SAFE_INSIDE = 0.1
"""What a building's walls are worth to its garrison, as a share of the garrison's worth."""
_A_LONG_WALK = 2.0
"""In moves."""
_FETCHING = 0.4
"""What it is worth to bring a transport to a unit, as a share of that unit's errand."""


def stride(survey: Survey, unit: SeenUnit) -> float:
    """How far from the middle of its transport a unit can count on being, once it has got out and moved."""
    hold = None if unit.aboard is None else survey.analyst.hold(unit.aboard)
    return survey.speed(unit.id) - _LOST_AT_THE_DOOR + (hold.head_start if hold else 0.0)


def cannot_wait(survey: Survey, unit: SeenUnit) -> bool:
    """Whether a passenger has its say before its transport moves: it has arrived, or could not get out afterwards."""
    assert unit.aboard is not None
    hold = survey.analyst.hold(unit.aboard)
    return bool(hold and hold.head_start) or has_arrived(survey, unit)


def way_out(survey: Survey, unit: SeenUnit) -> Point:
    """What a passenger makes for as it gets out: its errand, or else the nearest enemy."""
    if errand := errand_for(survey, unit):
        return errand.point
    return next((enemy.centre for enemy in survey.nearest_enemies(unit.centre, 1)), unit.centre)


def has_arrived(survey: Survey, unit: SeenUnit) -> bool:
    """Whether a ride can do no more for a unit: it can walk to its errand, or it is there to stand and shoot."""
    assert unit.aboard is not None
    analyst, errand = survey.analyst, errand_for(survey, unit)
    if not survey.speed(unit.aboard) or analyst.is_barred(unit.aboard, Intent.MOVE) or is_gun_line(survey, unit.id):
        return True
    return errand is not None and math.dist(unit.centre, errand.point) <= errand.reach + stride(survey, unit)


def wants_out(survey: Survey, unit: SeenUnit) -> bool:
    """Whether a passenger is better off on foot."""
    assert unit.aboard is not None
    hold, errand = survey.analyst.hold(unit.aboard), errand_for(survey, unit)
    assert hold is not None
    if hold.is_a_post:
        return _is_needed_elsewhere(survey, unit, survey.units[unit.aboard], hold, errand)
    if survey.turns_left == 1 or has_arrived(survey, unit):
        return True
    if errand and math.dist(unit.centre, errand.point) <= errand.reach + stride(survey, unit) + 2:
        return True
    return _sortie(survey, unit, hold) > _WORTH_GETTING_OUT * (survey.analyst.worth(unit.id) + _worth(errand))


def wants_in(survey: Survey, unit: SeenUnit, carrier: SeenUnit) -> bool:
    """Whether a unit on foot would do better aboard: it has far to go or a building to man, and would stay there."""
    hold = survey.analyst.hold(carrier.id)
    if hold is None or (survey.view.is_enemy(carrier.player) and not hold.is_a_post):
        return False
    errand, aboard = errand_for(survey, unit), unit._replace(centre=carrier.centre, aboard=carrier.id)
    if hold.is_a_post:
        is_free = errand is None or is_held_from(survey, carrier.id, errand) or is_gun_line(survey, unit.id)
        return is_free and survey.turns_left > 1 and not wants_out(survey.supposing(aboard), aboard)
    return _needs_a_ride(survey, unit, carrier) and not wants_out(survey.supposing(aboard), aboard)


def is_awaited(survey: Survey, carrier: SeenUnit) -> bool:
    """Whether a unit is an empty transport, and one that could board it is within a move of it."""
    if not survey.analyst.hold(carrier.id) or survey.passengers(carrier.id):
        return False
    return any(
        math.dist(unit.centre, carrier.centre) <= survey.speed(unit.id) + survey.spread(carrier.models)
        and survey.analyst.may_board(unit.id, carrier.id)
        for unit in _walkers(survey, carrier)
    )


def fare_for(survey: Survey, carrier: SeenUnit) -> Errand | None:
    """An empty transport's errand: to stand by the nearest unit that has far to go."""
    for unit in sorted(_walkers(survey, carrier), key=lambda unit: math.dist(unit.centre, carrier.centre)):
        if survey.analyst.may_board(unit.id, carrier.id) and _needs_a_ride(survey, unit, carrier):
            reach = survey.spread(unit.models) + survey.spread(carrier.models) + 1
            worth = max(_worth(errand_for(survey, unit)), survey.analyst.worth(unit.id) / 2)
            return Errand(unit.centre, reach, _FETCHING * worth, survey.ways(carrier.id))
    return None


def _walkers(survey: Survey, carrier: SeenUnit) -> list[SeenUnit]:
    return [unit for unit in survey.friends if unit.aboard is None and unit.id != carrier.id and not unit.engaged]


def _needs_a_ride(survey: Survey, unit: SeenUnit, carrier: SeenUnit) -> bool:
    errand = errand_for(survey, unit)
    if survey.turns_left == 1 or survey.speed(carrier.id) <= survey.speed(unit.id):
        return False
    if errand:
        walk = math.dist(unit.centre, errand.point) - errand.reach
    else:
        nearest = min((math.dist(unit.centre, enemy.centre) for enemy in survey.enemies), default=0.0)
        walk = nearest - survey.speed(unit.id)
    return walk > _A_LONG_WALK * survey.speed(unit.id) and not is_gun_line(survey, unit.id)


def _is_needed_elsewhere(survey: Survey, unit: SeenUnit, post: SeenUnit, hold: Hold, errand: Errand | None) -> bool:
    """A garrison stays for as long as its own guns and the building's are worth more than its errand or a sortie."""
    if errand and is_held_from(survey, post.id, errand):
        return False
    appraisal, worth = Appraisal(survey, post, [middle(post)]), _SAFE_INSIDE * survey.analyst.worth(unit.id)
    for gunners in (post, unit):
        offence = appraisal.offence(gunners.id, np.zeros(1))
        worth += float(offence.fire[0])
    is_wanted = ON_THE_WAY * _worth(errand) > worth and not is_gun_line(survey, unit.id)
    return is_wanted or _sortie(survey, unit, hold) > worth + _WORTH_GETTING_OUT * survey.analyst.worth(unit.id)


def _sortie(survey: Survey, unit: SeenUnit, hold: Hold) -> float:
    """The attack that a passenger could make by getting out now."""
    offence = Appraisal(survey, unit, [middle(unit)]).offence(unit.id, np.ones(1), head_start=stride(survey, unit))
    return float(offence.attack(charges=hold.lets_charge)[0] + (not hold.lets_charge) * offence.charge[0] / 2)


def _worth(errand: Errand | None) -> float:
    return errand.worth if errand else 0.0
