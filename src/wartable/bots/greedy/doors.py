"""What it is worth to shut a door, to break one down, and to take control of them all."""

import math
from collections.abc import Iterator, Sequence

from wartable.bots.greedy.objectives import errand_for
from wartable.bots.greedy.survey import Survey
from wartable.bots.wayfinding import BREACHING, Corridors
from wartable.engine.analyst import harm_at
from wartable.engine.decisions import Intent, Option
from wartable.engine.views import SeenUnit
from wartable.table.measure import Point, centre_of

_AN_INCH = 0.015
"""What a unit loses by each inch that it is held up, as a share of its worth and of its errand's."""
_THROUGH_A_DOORWAY = 0.5
"""The share of a unit's fire that is guessed to get through an open door."""
_A_CHARGE = 0.3
"""The chance that an enemy which could charge through an open door does."""
_IN_LINE = 4.0
"""The greatest detour by which a door can lie between two units, and still let one shoot at the other."""
_OUT_OF_THE_WAY = 3.0
"""The points that a unit gives up by going to a door, or by having to open it again."""
_KEPT = 0.7
"""The share of the good of controlling the doors that is had before the enemy can take them back."""
_A_RUN = 5.0
"""What a door that is already open is worth to a unit that is going through it."""


def worth_of_a_door(survey: Survey, option: Option) -> float:
    """The points that are gained by what an option does to a piece of terrain."""
    assert option.piece is not None
    gain = option.forecast().gain if option.forecast else 0.0
    unit = None if option.unit is None else survey.units.get(option.unit)
    if option.intent is Intent.SHUT:
        if gain:  # it crushes someone, and is broken
            return gain - _OUT_OF_THE_WAY
        return _shelter(survey, option.piece, [unit] if unit else survey.friends) - _OUT_OF_THE_WAY
    if option.intent is Intent.OPEN:  # a unit that walks through a door opens it anyway
        is_wanted = unit is None and any(option.piece in _doors_ahead(survey, each) for each in survey.friends)
        return _A_RUN - max(0.0, _shelter(survey, option.piece, survey.friends)) if is_wanted else -_OUT_OF_THE_WAY
    return gain + option.chance * sum(_held_up_by(survey, option.piece)) - _OUT_OF_THE_WAY


def worth_of_control(survey: Survey) -> float:
    """What it gains to have every door open to the player's units, and bar the enemy's."""
    goals = [*(prize.point for prize in survey.prizes if prize.point), *(each.centre for each in survey.friends)]
    gain = 0.0
    for unit, ways in _among_walls(survey, survey.friends):
        goal = _goal_of(survey, unit)
        saved = ways.between(unit.centre, goal) - ways.with_doors(barred=False).between(unit.centre, goal)
        gain += _an_inch(survey, unit) * min(saved, BREACHING)
    for unit, ways in _among_walls(survey, survey.enemies):
        if goals and survey.turns_left > 1:  # it is taken to be making for the nearest
            now, then = (each.distances([unit.centre], goals)[0] for each in (ways, ways.with_doors(barred=True)))
            gain += _AN_INCH * survey.analyst.worth(unit.id) * float(then.min() - now.min())
    return _KEPT * gain


def _shelter(survey: Survey, door: int, friends: Sequence[SeenUnit]) -> float:
    """The harm that a shut door spares some units, less what it spares the enemy and what it holds them up."""
    analyst, middle, gain = survey.analyst, centre_of(survey.view.table.terrain[door].outline), 0.0
    for enemy, ways in _among_walls(survey, survey.enemies):
        reopens = not ways.is_barred_by(door) and ways.between(enemy.centre, middle) <= survey.speed(enemy.id)
        balances = []
        for friend in friends if not enemy.engaged else ():
            inches = ways.between(friend.centre, enemy.centre)
            in_line = inches - math.dist(friend.centre, enemy.centre) < _IN_LINE
            if in_line and door in ways.doors_on(ways.route(friend.centre, enemy.centre)):
                threat = _THROUGH_A_DOORWAY * harm_at(analyst.firepower(enemy.id, friend.id, moved=0), inches)
                if inches < survey.speed(enemy.id) + len(analyst.charge_chances(enemy.id)):
                    threat += _A_CHARGE * max(0.0, analyst.assault(enemy.id, friend.id).gain)
                ours = _THROUGH_A_DOORWAY * harm_at(analyst.firepower(friend.id, enemy.id, moved=1), inches)
                balances.append(threat * (not reopens) - ours)
        gain += max(balances, default=0.0)
        gain += _A_RUN * (ways.is_barred_by(door) and door in _doors_to_a_friend(survey, enemy, ways))
    return gain - _A_RUN * sum(door in _doors_ahead(survey, each) for each in survey.friends)


def _held_up_by(survey: Survey, door: int) -> Iterator[float]:
    """What each of the player's units would gain if a door that bars its best way were gone."""
    for unit, ways in _among_walls(survey, survey.friends):
        if ways.is_barred_by(door) and door in _doors_ahead(survey, unit):
            yield _an_inch(survey, unit) * BREACHING


def _doors_ahead(survey: Survey, unit: SeenUnit) -> dict[int, float]:
    ways = survey.ways(unit.id)
    return ways.doors_on(ways.route(unit.centre, _goal_of(survey, unit))) if isinstance(ways, Corridors) else {}


def _doors_to_a_friend(survey: Survey, enemy: SeenUnit, ways: Corridors) -> dict[int, float]:
    """The doors on an enemy's way to the nearest of the player's units, were it free to use them."""
    if not survey.friends:
        return {}
    free = ways.with_doors(barred=False)
    nearest = min((each.centre for each in survey.friends), key=lambda point: free.between(enemy.centre, point))
    return free.doors_on(free.route(enemy.centre, nearest))


def _goal_of(survey: Survey, unit: SeenUnit) -> Point:
    """Its errand, or else the nearest enemy."""
    if errand := errand_for(survey, unit):
        return errand.point
    return min((each.centre for each in survey.enemies), key=lambda at: survey.walk(unit, at), default=unit.centre)


def _an_inch(survey: Survey, unit: SeenUnit) -> float:
    errand = errand_for(survey, unit)
    return _AN_INCH * (survey.analyst.worth(unit.id) + (errand.worth if errand else 0.0))


def _among_walls(survey: Survey, units: Sequence[SeenUnit]) -> list[tuple[SeenUnit, Corridors]]:
    return [(unit, ways) for unit in units if isinstance(ways := survey.ways(unit.id), Corridors)]
