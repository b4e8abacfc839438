"""Where to move: the best of a few dozen places, by objectives, targets, cover and danger."""

import math
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from wartable.bots.greedy.appraisal import Appraisal, middle
from wartable.bots.greedy.objectives import ON_THE_WAY, errand_for
from wartable.bots.greedy.survey import Survey
from wartable.bots.greedy.transports import fare_for, stride
from wartable.bots.wayfinding import Corridors, middle_of
from wartable.engine.answers import Arranged
from wartable.engine.views import SeenUnit
from wartable.table.kernels.layout import Floats
from wartable.table.measure import Position, centre_of, offset, towards
from wartable.table.terrain import Table

_COMPASS = range(0, 360, 45)
_QUARRIES = 2
_INERTIA = 1.5
_PLACES_TRIED = 3
_NEAR_ENOUGH = 3.0
_A_FLIGHT = 14.0
_UNLOADING = 0.7
"""What its passengers' attack is worth to a transport. They are safer inside."""


class Gait(NamedTuple):
    """How far a unit may go, and what it may do afterwards."""

    inches: float
    shoots: bool = True
    charges: bool = True
    opens: bool = True
    """Whether it may open doors on its way."""


class Manoeuvre:
    """One unit's choice of where to be. A transport goes where its passengers need to, or else to fetch some."""

    def __init__(self, survey: Survey, unit: SeenUnit) -> None:
        self._survey, self._unit = survey, unit
        self._hold = survey.analyst.hold(unit.id)
        self._rider = next(iter(survey.passengers(unit.id)), None)
        if self._rider:
            errand = errand_for(survey, self._rider)
            self._errand = errand and errand._replace(reach=errand.reach + stride(survey, self._rider))
        else:
            self._errand = errand_for(survey, unit) or (fare_for(survey, unit) if self._hold else None)

    def worth_of(self, *gaits: Gait) -> list[float]:
        """The worth of the best place that each gait could reach."""
        here = middle(self._unit)
        by_gait = [[here, *self._places(here, gait)] for gait in gaits]
        pairs = [(place, gait) for gait, places in zip(gaits, by_gait, strict=True) for place in places]
        worths = self._worth([place for place, _ in pairs], [gait for _, gait in pairs])
        shares = np.split(worths, np.cumsum(list(map(len, by_gait)))[:-1])
        self._survey.worths |= {(self._unit.id, gait): own for gait, own in zip(gaits, shares, strict=True)}
        return [float(own.max() if self._has_a_purpose else own[0]) for own in shares]

    def make(self, gait: Gait, move_to: Callable[[Position | None], Arranged]) -> Arranged:
        """The move to the best place. If something is in the way, the best of the moves towards a few good ones."""
        here = middle(self._unit)
        places = [here, *self._places(here, gait)]
        if (worths := self._survey.worths.get((self._unit.id, gait))) is None:
            worths = self._worth(places, [gait] * len(places))
        best_first = (-worths).argsort(kind="stable")
        moves, ends = [], []
        for index in best_first[:_PLACES_TRIED] if self._has_a_purpose else [0]:
            moves.append(move_to(self._aim(here, places[index], gait) if index else None))
            ends.append(self._middle_after(moves[-1]) if index or self._is_swept_on(moves[-1]) else here)
            if math.dist(ends[-1].point, places[index].point) <= _NEAR_ENOUGH:
                break
        if len(moves) == 1:
            return moves[0]
        return moves[int(self._worth([here, *ends], [gait] * (1 + len(ends)))[1:].argmax())]

    @property
    def _has_a_purpose(self) -> bool:
        return bool(self._survey.enemies or self._errand)

    def _is_swept_on(self, least: Arranged) -> bool:
        """Whether the least that a unit must do takes it far from where it is, as it does an aircraft."""
        return any(math.dist(path[0].point, path[-1].point) > _A_FLIGHT for _, path in least.steps)

    def _middle_after(self, move: Arranged) -> Position:
        moved = {model: path[-1] for model, path in move.steps}
        ends = [moved.get(model) or self._survey.field.position(model) for model in self._unit.models]
        return Position(*middle_of(self._survey.view.table, [end.point for end in ends]), ends[0].z)

    def _aim(self, here: Position, place: Position, gait: Gait) -> Position:
        survey, unit = self._survey, self._unit
        x, y = survey.ways(unit.id).head_of_the_file(here.point, place.point, gait.inches, survey.spread(unit.models))
        return place._replace(x=x, y=y)

    def _places(self, here: Position, gait: Gait) -> list[Position]:
        if not gait.inches:
            return []
        if isinstance(ways := self._survey.ways(self._unit.id), Corridors):
            return self._places_among_walls(ways, here, gait)
        return self._places_in_the_open(here, gait.inches)

    def _places_among_walls(self, ways: Corridors, here: Position, gait: Gait) -> list[Position]:
        survey, spread = self._survey, self._survey.spread(self._unit.models)
        goals = [self._errand.point] if self._errand else []
        quarries = [(each.centre, survey.spread(each.models)) for each in survey.enemies]
        goals += ways.closing_on(here.point, quarries, spread, _QUARRIES)
        points = ways.on_the_way(here.point, gait.inches, goals, spread, opens=gait.opens)
        points += ways.round_about(here.point, gait.inches, opens=gait.opens)
        return [Position(*point) for point in dict.fromkeys(points) if point != here.point]

    def _places_in_the_open(self, here: Position, inches: float) -> list[Position]:
        survey, table = self._survey, self._survey.view.table
        margin = survey.spread(self._unit.models)
        points = [offset(here.point, degrees, inches) for degrees in _COMPASS]
        for enemy in sorted(survey.enemies, key=lambda enemy: math.dist(enemy.centre, here.point))[:_QUARRIES]:
            room = min(inches, math.dist(here.point, enemy.centre) - margin - survey.spread(enemy.models))
            points += [towards(here.point, enemy.centre, share * room) for share in (1, 0.5)]
        if self._errand:
            points.append(towards(here.point, self._errand.point, inches))
            points += [offset(self._errand.point, degrees, self._errand.reach * 0.7) for degrees in _COMPASS[::2]]
        places = [Position(*point) for point in points]
        places += () if survey.has_a_hull(self._unit) else _landmarks(table)
        return [
            place
            for place in places
            if math.dist(place.point, here.point) + abs(place.z - here.z) * bool(place.z) <= inches + 0.01
            and margin <= place.x <= table.width - margin
            and margin <= place.y <= table.depth - margin
        ]

    def _worth(self, places: list[Position], gaits: list[Gait]) -> Floats:
        """The worth of going to each place at its gait. The first is where the unit is.

        No place's worth may depend on what others are weighed with it, since it is kept for the move itself.
        """
        survey, analyst, unit = self._survey, self._survey.analyst, self._unit
        appraisal = Appraisal(survey, unit, places)
        moves = np.array([place != places[0] for place in places])
        inches = moves * np.array([gait.inches for gait in gaits])
        is_steady = survey.has_facings(unit) & (inches <= survey.speed(unit.id) / 2)
        offence = appraisal.offence(unit.id, moves * np.where(is_steady, 0.5, 1.0))
        shoots, charges = np.array([(gait.shoots, gait.charges) for gait in gaits]).T
        worth = offence.attack(shoots=shoots, charges=charges) + offence.promise - appraisal.drawbacks()

        errand = self._errand.worth_at(appraisal.points) if self._errand else np.zeros(len(places))
        stake = analyst.worth(unit.id)
        if self._rider and self._hold:
            unloads = (inches <= self._hold.pace) | bool(self._hold.head_start)
            head_start = stride(survey, self._rider)
            theirs = appraisal.offence(self._rider.id, np.ones(len(places)), head_start=head_start)
            worth += _UNLOADING * unloads * theirs.attack(charges=self._hold.lets_charge) + theirs.promise
            errand = np.where(
                unloads, errand, np.minimum(errand, ON_THE_WAY * self._errand.worth if self._errand else 0)
            )
            stake += analyst.worth(self._rider.id) / 2
        hazard = np.maximum(appraisal.vantage.hazard, survey.hazard_on_the_way(unit, [each.point for each in places]))
        total: Floats = worth + errand - moves * (_INERTIA + stake * hazard + 1e6 * appraisal.vantage.blocked)
        return total


@lru_cache(maxsize=8)
def _landmarks(table: Table) -> list[Position]:
    """The middle of each piece of terrain, and of each of its floors."""
    places = []
    for piece in table.terrain:
        places.append(Position(*centre_of(piece.outline)))
        places += [Position(*centre_of(floor.outline), floor.height) for floor in piece.floors]
    return places
