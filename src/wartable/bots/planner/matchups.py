"""What each unit of one side would do to each of the other's, at any distance."""

import math
from collections.abc import Hashable, Sequence
from functools import lru_cache

import numpy as np

from wartable.bots.planner.forces import Force
from wartable.engine.analyst import Analyst, Aspect, RangeBand
from wartable.table.kernels.layout import Floats

FURTHEST = 90
"""Curves have an entry for each inch between two units, up to this many."""
_OVERKILL = 1.3
"""An estimate stops at its target's worth. One that gets there is guessed to be so many times as much."""
_DEPTH = 1.3
"""How far a unit's rear rank is behind its front, in spreads."""
_MELEE_REACH = 34.0
_NOTHING = np.zeros(FURTHEST + 1)
_MOST_REMEMBERED = 20_000

# Estimates that every plan shares. A key holds all that its estimate depends on, so they change no answer.
_curves: dict[Hashable, Floats] = {}
_assaults: dict[Hashable, tuple[float, float]] = {}


def forget() -> None:
    """Drop every estimate."""
    _curves.clear()
    _assaults.clear()


class Matchups:
    """Attacks by one force on another. Units are named by their places in their forces."""

    def __init__(self, analyst: Analyst, attackers: Force, targets: Force) -> None:
        if len(_curves) > _MOST_REMEMBERED:
            forget()
        self._analyst, self._attackers, self._targets = analyst, attackers, targets
        self._ids = [[unit.id for unit in force.units] for force in (attackers, targets)]
        self._depths = [round(depth) for depth in (_DEPTH * attackers.spread * (1 - attackers.single)).tolist()]
        self._worths, self._open = targets.worth.tolist(), (targets.afoot * (1 - targets.engaged)).tolist()
        self._tables: dict[Hashable, Floats] = {}  # `functools.cache` on a method would keep its tables in a cycle

    def _curve(self, unit: int, target: int, moved: float, aspect: Aspect) -> Floats:
        """The harm that a unit's shooting does at each distance."""
        key = self._attackers.likenesses[unit], self._targets.likenesses[target], moved, aspect, self._depths[unit]
        if (curve := _curves.get(key)) is None:
            bands = self._analyst.firepower(self._ids[0][unit], self._ids[1][target], moved=moved, aspect=aspect)
            curve = _curves[key] = _by_the_inch(bands, self._depths[unit], self._worths[target])
        return curve

    def fire_by(self, unit: int, moved: float, aspect: Aspect) -> Floats:
        """A unit's curve against each target that can be shot at."""
        if (key := ("by", unit, moved, aspect)) not in self._tables:
            aspects = [aspect if hull else Aspect.FRONT for hull in self._targets.hulls]
            self._tables[key] = _stacked(
                [self._curve(unit, at, moved, aspects[at]) if on else _NOTHING for at, on in enumerate(self._open)]
            )
        return self._tables[key]

    def fire_at(self, target: int, *, moving: bool, aspect: Aspect = Aspect.FRONT) -> Floats:
        """Each attacker's curve against a target. A hull moves no faster than lets it fire."""
        if (key := ("at", target, moving, aspect)) not in self._tables:
            paces = enumerate(moving * (0.5 if hull else 1.0) for hull in self._attackers.hulls)
            self._tables[key] = _stacked([self._curve(unit, target, moved, aspect) for unit, moved in paces])
        return self._tables[key]

    def assault(self, unit: int, target: int) -> tuple[float, float]:
        """The harm done and suffered if a unit's charge reaches a target; none if it is out of the question."""
        apart = math.dist(self._attackers.units[unit].centre, self._targets.units[target].centre)
        if apart > _MELEE_REACH or not self._attackers.charge_chances[unit]:
            return 0.0, 0.0
        key = self._attackers.likenesses[unit], self._targets.likenesses[target]
        if (forecast := _assaults.get(key)) is None:
            forecast = _assaults[key] = self._analyst.assault(self._ids[0][unit], self._ids[1][target])
        return forecast

    def assaults(self) -> Floats:
        """For each attacker and each target, the harm done and the harm suffered."""
        shape = len(self._attackers), len(self._targets)
        return np.array([self.assault(*pair) for pair in np.ndindex(shape)]).reshape(*shape, 2)


def at_gaps(curves: Floats, gaps: Floats) -> Floats:
    """Look up a curve for each column of a table of distances."""
    found: Floats = curves[np.arange(len(curves)), np.ceil(gaps).clip(0, FURTHEST).astype(np.int64)]
    return found


@lru_cache(maxsize=256)
def charge_curves(chances: tuple[tuple[float, ...], ...]) -> Floats:
    """For each of some units, the chance that its charge covers each distance."""
    return _stacked([np.array([*each, *_NOTHING[len(each) :]]) for each in chances])


def _stacked(curves: list[Floats]) -> Floats:
    return np.array(curves).reshape(-1, FURTHEST + 1)


def _by_the_inch(bands: Sequence[RangeBand], depth: int, most: float) -> Floats:
    nearest_band = np.searchsorted([band.inches for band in bands], np.arange(FURTHEST + 1 + depth))
    harms = np.array([*(band.harm for band in bands), 0.0])[nearest_band]
    harms = np.where(harms >= most, _OVERKILL * most, harms)
    return np.convolve(harms, np.full(depth + 1, 1 / (depth + 1)), mode="valid").astype(np.float64)
