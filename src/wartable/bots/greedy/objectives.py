"""Which unit goes for which objective, and what it is worth to be there."""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from wartable.bots.greedy.survey import Survey
from wartable.bots.wayfinding import Ways
from wartable.engine.analyst import Claim
from wartable.engine.missions.mission import Prize
from wartable.engine.missions.stakes import POINTS_A_VP, Contest
from wartable.engine.views import SeenUnit
from wartable.table.kernels.layout import Floats
from wartable.table.measure import TOLERANCE, Outline, Point

_EACH_MORE_UNIT = 0.5
"""What a further unit on an objective is worth, as a share of the one before."""
_SPARE_UNIT = 0.2
"""The same, where no enemy is near enough to contest it."""
_DENYING = 0.5
ON_THE_WAY = 0.7
"""The share of an objective's worth that a unit has earned when it is just short of it."""
_LOST_AN_INCH = 0.03
_RUNNING = 1.5
_NO_HURRY = 0.3
"""What an errand that can wait is worth, as a share of one that cannot."""
_TURNS_IN_HAND = 1.5
_LEAVING_A_POST = 0.3
"""How much less an objective appeals to a garrison, so that others are sent first."""
_WARNING = 2.5
"""How many of its moves from a place an enemy is, when that needs a guard."""
_TOUCHING = 1.0
"""A place with no more reach than this must be touched."""
STRANDING = 0.25
"""What it is worth to destroy a transport, as a share of its passengers' points."""


class Errand(NamedTuple):
    """A place that a unit has been sent to, and the worth of its being there."""

    point: Point
    reach: float
    """How near the unit's centre must be."""
    worth: float
    ways: Ways
    can_wait: bool = False
    """Whether it pays only at the end, and the unit has time to spare."""
    area: Outline = ()
    """The zone to be in, if any part of one will do. The point is then the nearest way into it."""

    def worth_at(self, places: Floats) -> Floats:
        """The worth of standing at each of some places."""
        if self.area:
            short = self.ways.short_of(self.area, places)
        else:
            short = self.ways.distances(places, [self.point])[:, 0] - self.reach
        return self.worth * np.where(
            short <= 0, 1 - _LOST_AN_INCH / 3 * (short + self.reach), ON_THE_WAY - _LOST_AN_INCH * short
        )


def errand_for(survey: Survey, unit: SeenUnit) -> Errand | None:
    """The objective that a unit should make for, when all the units that can hold one have been shared out."""
    claim = survey.claim(unit.id)
    if claim is Claim.NONE:
        return None
    errand = _shared_out(survey).get(unit.id) if claim is Claim.HOLDS or _is_open_to_all(survey) else None
    if claim is Claim.DENIES and not errand:
        errands = [
            _errand(survey, unit, prize, point, _DENYING)
            for prize, point in _places(survey)
            if (_is_held(survey, prize, point) if prize.area else _is_coveted(survey, prize, point))
        ]
        return max(filter(None, errands), key=lambda errand: _appeal(survey, unit, errand), default=None)
    return errand._replace(worth=_NO_HURRY * errand.worth) if errand and errand.can_wait else errand


def _is_open_to_all(survey: Survey) -> bool:
    return any(prize.by_any for prize in survey.prizes)


@lru_cache(maxsize=2)
def _shared_out(survey: Survey) -> dict[int, Errand]:
    """The errands of the units that can hold an objective. The most appealing is given out first, and so on."""
    places, errands = _places(survey), dict[int, Errand]()
    holders = [each for each in survey.friends if survey.claim(each.id) is Claim.HOLDS]
    queues = [_keenest_last(survey, survey.friends if prize.by_any else holders, prize, at) for prize, at in places]
    shares = [1.0] * len(places)
    decays = [_EACH_MORE_UNIT if _is_coveted(survey, *place) else _SPARE_UNIT for place in places]
    while open_places := [index for index, queue in enumerate(queues) if queue]:
        index = max(open_places, key=lambda each: shares[each] * queues[each][-1][0])
        _, sent, errand = queues[index].pop()
        if sent not in errands:
            errands[sent] = errand._replace(worth=errand.worth * shares[index])
            shares[index] *= decays[index]
    return errands


def _keenest_last(survey: Survey, units: list[SeenUnit], prize: Prize, point: Point) -> list[tuple[float, int, Errand]]:
    """Those of some units that could reach an objective, each with its appeal to them and its errand."""
    rivals = _rivals(survey, prize, point)
    offers = [
        (_appeal(survey, unit, errand) * _fitness(survey, unit, errand, rivals), unit.id, errand)
        for unit in units
        if (errand := _errand(survey, unit, prize, point, 1.0))
    ]
    return sorted(offers, key=lambda offer: (offer[0], -offer[1]))


def _fitness(survey: Survey, unit: SeenUnit, errand: Errand, rivals: int) -> float:
    """Less for a garrison that would have to leave its post, and for a unit that could be outnumbered."""
    posted = _LEAVING_A_POST if _must_leave(survey, unit, errand) else 1
    return posted * (len(unit.models) / (len(unit.models) + rivals))


def _rivals(survey: Survey, prize: Prize, point: Point) -> int:
    """The enemy models that must be outnumbered at an objective. One more may always come."""
    if prize.contest is not Contest.AS_MANY:
        return 0
    near = (enemy for enemy in survey.enemies if _is_within(survey, enemy, prize, point, 0.0))
    return 1 + sum(len(enemy.models) for enemy in near)


def is_held_from(survey: Survey, post: int, errand: Errand) -> bool:
    """Whether a building is near enough to an objective for its garrison to hold it."""
    gap = survey.field.distances_to(errand.point, 0.0, survey.units[post].models).min()
    return any(point == errand.point and gap <= prize.reach for prize, point in _places(survey))


def bounty(survey: Survey, unit: int, target: int, harm: float) -> float:
    """What a unit's harm to a target is worth beyond the models: it may be worth Victory points, or carry others."""
    share = min(1.0, harm / survey.analyst.worth(target))
    enemy, holds = survey.units[target], survey.claim(target) is Claim.HOLDS
    points = sum(prize.points for prize in survey.prizes if prize.unit == target and prize.is_open_to(unit))
    points += sum(
        _present_worth(survey, prize) * (0.6 if holds or prize.by_any else 0.2)
        for prize in survey.prizes
        if prize.point and prize.contest is not Contest.NONE and _is_within(survey, enemy, prize, prize.point, 3)
    )
    stranded = STRANDING * sum(survey.analyst.worth(each.id) for each in survey.passengers(target))
    return (POINTS_A_VP * points / 2 + stranded) * share


def _present_worth(survey: Survey, prize: Prize) -> float:
    """A place that pays only at the end is worth little while there is time to get there later."""
    return prize.points / survey.turns_left if prize.at_the_end else prize.points


def _places(survey: Survey) -> list[tuple[Prize, Point]]:
    """A place that is only to be guarded needs no one until an enemy draws near."""
    places = [(prize, prize.point) for prize in survey.prizes if prize.point]
    return [place for place in places if not place[0].is_guarded or _is_coveted(survey, *place, moves=_WARNING)]


def _must_leave(survey: Survey, unit: SeenUnit, errand: Errand) -> bool:
    if unit.aboard is None or not (hold := survey.analyst.hold(unit.aboard)):
        return False
    return hold.is_a_post and not is_held_from(survey, unit.aboard, errand)


def _errand(survey: Survey, unit: SeenUnit, prize: Prize, point: Point, share: float) -> Errand | None:
    """None if the unit cannot get there before the battle ends, or is not one that can earn the prize."""
    if not prize.is_open_to(unit.id):
        return None
    ways = survey.ways(unit.id)
    if prize.area:
        point, reach = ways.way_into(prize.area, unit.centre), 0.0
    else:
        reach = _reach(survey, unit, prize, point)
    speed = survey.speed(unit.id) if unit.aboard is None else max(survey.speed(unit.id), survey.speed(unit.aboard))
    most = 0.0 if unit.engaged else survey.turns_left * speed * _RUNNING
    if (inches := survey.walk(unit, point)) > reach + most:
        return None
    can_wait = prize.at_the_end and max(1.0, inches - reach) < (survey.turns_left - _TURNS_IN_HAND) * speed
    return Errand(point, reach, POINTS_A_VP * _present_worth(survey, prize) * share, ways, can_wait, prize.area)


def _reach(survey: Survey, unit: SeenUnit, prize: Prize, point: Point) -> float:
    """How near a place the middle of a unit must be. To touch it that is very near, unless a model does already."""
    if prize.reach > _TOUCHING:
        return prize.reach + survey.spread(unit.models) / 2
    is_standing = survey.is_on_table(unit.id) and survey.field.present[unit.models[0]]
    if is_standing and survey.field.distances_to(point, 0.0, unit.models).min() <= prize.reach + TOLERANCE:
        return survey.walk(unit, point) + TOLERANCE
    return prize.reach


def _appeal(survey: Survey, unit: SeenUnit, errand: Errand) -> float:
    return errand.worth / (1 + max(0.0, survey.walk(unit, errand.point) - errand.reach) / 10)


def _is_within(survey: Survey, unit: SeenUnit, prize: Prize, point: Point, inches: float) -> bool:
    """Whether a unit is no more than so many inches from being at a prize's place."""
    if prize.area:
        point = survey.ways(unit.id).way_into(prize.area, unit.centre)
    near = (0.0 if prize.area else prize.reach) + survey.spread(unit.models) + inches
    return math.dist(unit.centre, point) <= near and survey.walk(unit, point) <= near


def _is_held(survey: Survey, prize: Prize, point: Point) -> bool:
    """Whether an enemy that can hold a place is at it."""
    return any(
        survey.claim(it.id) is Claim.HOLDS and _is_within(survey, it, prize, point, 0.0) for it in survey.enemies
    )


def _is_coveted(survey: Survey, prize: Prize, point: Point, moves: float = 1) -> bool:
    """Whether an enemy could hold or deny an objective after its next move, or so many."""
    return prize.contest is not Contest.NONE and any(
        _is_within(survey, enemy, prize, point, moves * survey.speed(enemy.id))
        and survey.claim(enemy.id) is not Claim.NONE
        for enemy in survey.enemies
    )
