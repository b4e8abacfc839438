"""Where to move: the best of a few dozen places, by objectives, targets, cover and danger."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from wartable.bots.greedy.objectives import errand_for
from wartable.bots.greedy.survey import Survey
from wartable.engine.analyst import RangeBand
from wartable.engine.views import SeenUnit
from wartable.table.kernels.layout import Floats
from wartable.table.measure import Position, centre_of, offset, towards
from wartable.table.sight import look

_COMPASS = range(0, 360, 45)
_QUARRIES = 2
_NEXT_TURN = 0.6
"""What harm in the next turn is worth, as a share of the same harm now."""
_FADES_OVER = 14.0
"""Inches, over which the worth of a distant target falls to a third."""
_DRAWS_FIRE = 0.15
"""The chance that an enemy which could shoot at this unit chooses to."""
_DRAWS_A_CHARGE = 0.3
_FIRE_BEFORE_A_CHARGE = 0.3
_MELEE_REACH = 30.0
_INERTIA = 0.5
_MUST_STAND = 2.0
"""How much better a unit shoots when standing still, if its guns are heavy."""
_WALKING_PACE = 8.0
"""Only for a faster unit is it worth asking whether half speed would improve its aim."""
_CROWDING = 2.5
"""Points lost for each inch by which units would tangle, and so get in each other's way."""


class Destination(NamedTuple):
    """A place to go, or None to stay, and the worth of being there."""

    place: Position | None
    worth: float


class Manoeuvre:
    """One unit's choice of where to be."""

    def __init__(self, survey: Survey, unit: SeenUnit) -> None:
        self._survey, self._unit = survey, unit
        self._errand = errand_for(survey, unit)

    def best(self, *gaits: tuple[float, bool]) -> list[Destination]:
        """The best destination for each gait: how far it goes, and whether the unit may still attack."""
        survey, here = self._survey, _middle(self._unit)
        by_gait = [self._places(here, inches) for inches, _ in gaits]
        places = [here, *(place for each in by_gait for place in each)]
        standing, attacking = self._worth(places)
        found, first = [], 1
        for (_, may_attack), options in zip(gaits, by_gait, strict=True):
            worths = standing + attacking if may_attack else standing
            best = first + int(worths[first : first + len(options)].argmax()) if options else 0
            stays = worths[0] + _INERTIA >= worths[best] or not (survey.enemies or self._errand)
            found.append(
                Destination(None, float(worths[0])) if stays else Destination(places[best], float(worths[best]))
            )
            first += len(options)
        return found

    def _places(self, here: Position, inches: float) -> list[Position]:
        survey, table = self._survey, self._survey.view.table
        quarries = sorted(survey.enemies, key=lambda enemy: math.dist(enemy.centre, here.point))[:_QUARRIES]
        points = [offset(here.point, degrees, inches) for degrees in _COMPASS]
        points += [
            towards(here.point, enemy.centre, min(inches, math.dist(here.point, enemy.centre) - self._clearance(enemy)))
            for enemy in quarries
        ]
        if self._errand:
            points.append(towards(here.point, self._errand.point, inches))
            points += [offset(self._errand.point, degrees, self._errand.reach * 0.7) for degrees in _COMPASS[::2]]
        places = [Position(*point) for point in points]
        for piece in table.terrain:
            places.append(Position(*centre_of(piece.outline)))
            places += [Position(*centre_of(floor.outline), floor.height) for floor in piece.floors]
        margin = survey.spread(self._unit.models)
        return [
            place
            for place in places
            if math.dist(place.point, here.point) + abs(place.z - here.z) * bool(place.z) <= inches + 0.01
            and margin <= place.x <= table.width - margin
            and margin <= place.y <= table.depth - margin
        ]

    def _clearance(self, enemy: SeenUnit) -> float:
        return self._survey.spread(self._unit.models) + self._survey.spread(enemy.models)

    def _share_with_a_shot(self, enemy: SeenUnit) -> float:
        """How many of the unit's models truly see an enemy now. A guess could make it give up a good position."""
        return float(look(self._survey.field, self._unit.models, enemy.models).seen.any(axis=1).mean())

    def _worth(self, places: list[Position]) -> tuple[Floats, Floats]:
        """For each place, the worth of standing there, and of the attack that can be made from it in this turn.

        The first place is where the unit is, and so needs no move.
        """
        survey, analyst, unit = self._survey, self._survey.analyst, self._unit.id
        points = np.array([place.point for place in places])
        vantage = survey.vantage(places, [_middle(enemy) for enemy in survey.enemies])
        shooting, charging, promise, fire_drawn, threat = np.zeros((5, len(places)))
        chances, speed = analyst.charge_chances(unit), analyst.speed(unit)
        is_steady_pace = np.hypot(*(points - points[0]).T) <= speed / 2 + 0.01
        is_fast = speed > _WALKING_PACE
        fighter = next((each.id for each in survey.passengers(unit)), unit)

        for enemy, exposure in zip(survey.enemies, vantage.exposure.T, strict=True):
            apart = np.hypot(points[:, 0] - enemy.centre[0], points[:, 1] - enemy.centre[1])
            range_, gap = apart - survey.spread(enemy.models), np.maximum(1.0, apart - self._clearance(enemy))
            steady = analyst.firepower(unit, enemy.id, moved=0)
            if not enemy.engaged:
                fire = _harm(analyst.firepower(unit, enemy.id, moved=1), range_)
                if is_fast:
                    fire = np.where(is_steady_pace, _harm(analyst.firepower(unit, enemy.id, moved=0.5), range_), fire)
                moving, fire[0] = fire[0], _harm(steady, range_[:1])[0]
                if fire[0] > _MUST_STAND * moving:
                    exposure[0] = self._share_with_a_shot(enemy)
                shooting = np.maximum(shooting, fire * exposure)
                closing = range_ - analyst.speed(enemy.id) / 2
                fire_drawn += _harm(analyst.firepower(enemy.id, unit, moved=0), closing) * exposure
            for inches, harm in steady:
                promise = np.maximum(promise, harm * (exposure + 0.5) / 1.5 * _fading(range_ - inches))
            if gap[0] < _MELEE_REACH or not steady or fighter != unit:
                gain = analyst.assault(fighter, enemy.id).gain if analyst.charge_chances(fighter) else 0.0
                charging = np.maximum(charging, gain * _chance(chances, gap))
                promise = np.maximum(promise, gain * _fading(gap - speed))
                if not enemy.engaged:
                    reaches = _chance(analyst.charge_chances(enemy.id), gap - analyst.speed(enemy.id))
                    threat = np.maximum(threat, analyst.assault(enemy.id, unit).gain * reaches)

        worth = analyst.worth(unit)
        danger = np.minimum(_DRAWS_FIRE * fire_drawn, worth / 2) * (1 - vantage.shelter) + _DRAWS_A_CHARGE * threat
        standing = _NEXT_TURN * (survey.turns_left > 1) * promise - danger + worth * np.minimum(0, vantage.shelter) / 2
        if self._errand:
            standing += self._errand.worth_at(points)
        standing -= _CROWDING * survey.crowding(points, unit, survey.spread(self._unit.models))
        standing[1:] -= vantage.blocked[1:] * 1e6
        return standing, np.maximum(shooting, charging + _FIRE_BEFORE_A_CHARGE * shooting)


def _middle(unit: SeenUnit) -> Position:
    return Position(*unit.centre, unit.level)


def _harm(bands: Sequence[RangeBand], inches: Floats) -> Floats:
    harms: Floats = np.array([*(band.harm for band in bands), 0.0])
    return harms[np.searchsorted([band.inches for band in bands], inches)]


def _chance(chances: Sequence[float], inches: Floats) -> Floats:
    table: Floats = np.array([*chances, 0.0])
    return table[np.minimum(np.maximum(np.ceil(inches), 0), len(chances)).astype(np.int64)]


def _fading(inches_short: Floats) -> Floats:
    short: Floats = np.maximum(0.0, inches_short)
    return 1 / (1 + 2 * short / _FADES_OVER)
