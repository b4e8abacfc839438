"""What some places are worth to a unit: the attacks that it could make from them, and those that it would draw."""

from collections.abc import Sequence
from functools import cached_property, lru_cache
from itertools import chain
from typing import NamedTuple

import numpy as np

from wartable.bots.greedy.objectives import STRANDING
from wartable.bots.greedy.survey import Survey
from wartable.engine.analyst import Aspect, RangeBand
from wartable.engine.views import SeenUnit
from wartable.table.kernels.layout import Flags, Floats
from wartable.table.measure import Position
from wartable.table.sight import look

_ENEMIES_WEIGHED = 16
"""About all that an ordinary army has on the table. In a great battle, the rest are other units' business."""
_NEXT_TURN = 0.6
"""What harm in the next turn is worth, as a share of the same harm now."""
_FADES_OVER = 14.0
"""Inches, over which the worth of a distant target falls to a third."""
_DRAWS_FIRE = 0.15
"""The chance that an enemy which could shoot at this unit chooses to."""
_DRAWS_A_CHARGE = 0.3
_FIRE_BEFORE_A_CHARGE = 0.3
_MELEE_REACH = 26.0
_OUTFLANKED_WITHIN = 12.0
_MUST_STAND = 2.0
"""How much better a unit shoots when standing still, if its guns are heavy."""
_CROWDING = 2.5
"""Points lost for each inch by which units would tangle, and so get in each other's way."""
_BEYOND = RangeBand(1e6, 0.0)
_ONE_MORE_UNIT = 20.0
"""What a unit is worth for being one, beyond its models: missions count units destroyed, and units left."""


class Offence(NamedTuple):
    """For each place, the most harm that a unit could do from it."""

    fire: Floats
    charge: Floats
    promise: Floats
    """What the harm that it could do in later turns is worth now."""
    fire_before_a_charge: float
    """The share of its fire that it keeps if it charges."""

    def attack(self, *, shoots: bool | Flags = True, charges: bool | Flags = True) -> Floats:
        """The best that it could do in this turn."""
        fire = self.fire * shoots
        return np.maximum(fire, self.charge * charges + self.fire_before_a_charge * fire)


class Appraisal:
    """One unit, imagined at each of some places. Its tables have a row for each place and a column for each enemy."""

    def __init__(self, survey: Survey, unit: SeenUnit, places: Sequence[Position]) -> None:
        self._survey, self._unit, self.enemies = survey, unit, survey.nearest_enemies(unit.centre, _ENEMIES_WEIGHED)
        self.points = np.array([place.point for place in places])
        ways, centres = survey.ways(unit.id), np.array([enemy.centre for enemy in self.enemies]).reshape(-1, 2)
        apart = ways.distances(self.points, centres)
        directness = ways.directness(self.points, centres, apart)
        self.vantage = survey.vantage(unit.id, unit.models, places, list(map(middle, self.enemies)), directness)
        self.ranges: Floats = apart - [survey.spread(enemy.models) for enemy in self.enemies]
        self._gaps = np.maximum(1.0, self.ranges - survey.spread(unit.models))

    def offence(self, fighter: int, moved: Floats, *, head_start: float = 0.0) -> Offence:
        """What the unit or a passenger could do, after moving a share of its speed to each place, and so much more."""
        survey, analyst, enemies = self._survey, self._survey.analyst, self.enemies
        ranges, gaps = self.ranges - head_start, np.maximum(1.0, self._gaps - head_start)
        steady = [analyst.firepower(fighter, enemy.id, moved=0) for enemy in enemies]
        fire = _harm(steady, ranges)
        on_the_move = {
            share: _harm([analyst.firepower(fighter, enemy.id, moved=share) for enemy in enemies], ranges)
            for share in {1.0, *moved.tolist()} - {0.0}
        }
        exposure = self.vantage.exposure
        if not moved[0]:
            exposure = self._with_true_sight(fire[0] > _MUST_STAND * on_the_move[1.0][0])
        for share, moving in on_the_move.items():
            fire = np.where(moved[:, None] == share, moving, fire)

        chances = analyst.charge_chances(fighter)
        is_relevant = (gaps[0] < _MELEE_REACH + survey.speed(fighter)) | (not any(steady))
        gains = np.array(
            [
                analyst.assault(fighter, enemy.id).gain if chances and matters else 0.0
                for enemy, matters in zip(enemies, is_relevant.tolist(), strict=True)
            ]
        )
        allowed = survey.company(survey.units.get(fighter, self._unit)).may_target(enemies, gaps)
        edges, harms = _tabled(tuple(steady))
        in_time = (harms[:-1, None] * _fading(ranges - edges)).max(axis=0, initial=0.0) * allowed
        promise = np.maximum(in_time * (exposure + 0.5) / 1.5, gains * _fading(gaps - survey.speed(fighter)))
        return Offence(
            _best(fire * exposure * self._is_free * allowed),
            _best(gains * _chance([chances] * len(enemies), gaps)),
            _best(promise) * _NEXT_TURN * (survey.turns_left > 1),
            _FIRE_BEFORE_A_CHARGE if analyst.customs.binds_charge else 1.0,
        )

    def drawbacks(self) -> Floats:
        """The harm that the unit would draw and how much it would be in its friends' way, less its help to them."""
        survey, analyst, unit = self._survey, self._survey.analyst, self._unit
        stake = analyst.worth(unit.id) + _ONE_MORE_UNIT
        stake += STRANDING * sum(analyst.worth(each.id) for each in survey.passengers(unit.id))
        dearness = stake / analyst.worth(unit.id)
        speeds = np.array([survey.speed(enemy.id) for enemy in self.enemies])
        fire = self.fire_drawn(Aspect.FRONT, speeds / 2)
        if survey.has_facings(unit) and (is_close := self.ranges < _OUTFLANKED_WITHIN + speeds / 2).any():
            fire = np.where(is_close, self.fire_drawn(Aspect.SIDE, speeds / 2), fire)
        company = survey.company(unit)
        fire = fire * company.is_targeted(self.enemies, self._gaps)
        shot = np.minimum(_DRAWS_FIRE * dearness * fire.sum(axis=1), stake / 2) * (1 - self.vantage.shelter)

        reaches = _chance([analyst.charge_chances(enemy.id) for enemy in self.enemies], self._gaps - speeds)
        reaches *= self._is_free
        gains = [
            analyst.assault(enemy.id, unit.id).gain if could else 0.0
            for enemy, could in zip(self.enemies, reaches.max(axis=0).tolist(), strict=True)
        ]
        tangled = survey.crowding(self.points, unit.id, survey.spread(unit.models))
        total: Floats = shot + _DRAWS_A_CHARGE * dearness * _best(reaches * gains) + _CROWDING * tangled
        return total + stake * self.vantage.peril - company.support(self.points)

    def fire_drawn(self, aspect: Aspect, closing: Floats) -> Floats:
        """The harm that each enemy could do to one aspect of the unit, from so many inches nearer."""
        analyst = self._survey.analyst
        bands = [analyst.firepower(enemy.id, self._unit.id, moved=0, aspect=aspect) for enemy in self.enemies]
        fire: Floats = _harm(bands, self.ranges - closing) * self.vantage.exposure * self._is_free
        return fire

    @cached_property
    def _is_free(self) -> Floats:
        return np.array([float(not enemy.engaged) for enemy in self.enemies])

    def _with_true_sight(self, wanted: Flags) -> Floats:
        """Look truly from where the unit stands, at some enemies. A guess could make it give up a good position."""
        survey, exposure = self._survey, self.vantage.exposure.copy()
        for column in np.flatnonzero(wanted):
            seen = look(survey.field, self._unit.models, self.enemies[column].models).seen
            exposure[0, column] = seen.any(axis=1).mean()
        return exposure


def middle(unit: SeenUnit) -> Position:
    """Where a unit is."""
    return Position(*unit.centre, unit.level)


def _best(table: Floats) -> Floats:
    best: Floats = table.max(axis=1, initial=0.0)
    return best


@lru_cache(maxsize=16)
def _tabled(bands: tuple[Sequence[RangeBand], ...]) -> tuple[Floats, Floats]:
    """The edges of some enemies' bands, and the harm within each and beyond the last. An enemy is a column."""
    width = max(map(len, bands), default=0) + 1
    numbers = chain.from_iterable(chain.from_iterable([*each, *[_BEYOND] * (width - len(each))] for each in bands))
    edges, harms = np.fromiter(numbers, float).reshape(len(bands), width, 2).T.copy()
    return edges[:-1, None], harms


def _harm(bands: Sequence[Sequence[RangeBand]], inches: Floats) -> Floats:
    edges, harms = _tabled(tuple(bands))
    found: Floats = harms[(inches > edges).sum(axis=0), np.arange(len(bands))]
    return found


@lru_cache(maxsize=256)
def _chances_tabled(chances: tuple[Sequence[float], ...]) -> Floats:
    width = max(map(len, chances), default=0) + 1
    return np.array([[*each, *[0.0] * (width - len(each))] for each in chances]).reshape(len(chances), width)


def _chance(chances: Sequence[Sequence[float]], inches: Floats) -> Floats:
    table = _chances_tabled(tuple(chances))
    needed = np.minimum(np.maximum(np.ceil(inches), 0), table.shape[1] - 1).astype(np.int64)
    found: Floats = table[np.arange(len(chances)), needed]
    return found


def _fading(inches_short: Floats) -> Floats:
    short: Floats = np.maximum(0.0, inches_short)
    return 1 / (1 + 2 * short / _FADES_OVER)
