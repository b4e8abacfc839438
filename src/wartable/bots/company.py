"""What units do for one another by standing near: screening those that hide, and lending auras."""

from collections.abc import Callable, Iterable, Sequence

import numpy as np

from wartable.engine.analyst import Analyst
from wartable.engine.decisions import Intent
from wartable.engine.views import SeenUnit
from wartable.table.kernels.layout import Floats

_SIDESTEP = 2.0
"""The inches by which an enemy's move is guessed to get it round a screen."""
_SCREEN_FALLS = 0.12
"""The chance that even a good screen is shot away first."""
_BLUR = 1.5
"""Inches, over which a rough distance is in doubt."""


class Company:
    """A unit among its friends. Tables have a row for each of its places, and a column for each enemy."""

    def __init__(
        self, analyst: Analyst, unit: SeenUnit, friends: Iterable[SeenUnit], spread: Callable[[SeenUnit], float]
    ) -> None:
        self._analyst, self._unit, self._friends, self._spread = analyst, unit, friends, spread
        self._bearing = analyst.bearing(unit.id)

    def may_target(self, enemies: Sequence[SeenUnit], gaps: Floats) -> Floats | float:
        """The chance that the unit is allowed to shoot at each enemy."""
        hidden = np.array([self._analyst.bearing(enemy.id).hides for enemy in enemies], dtype=bool)
        if self._bearing.picks_out or not hidden.any():
            return 1.0
        screens = ~hidden & [enemy.aboard is None for enemy in enemies]
        nearest = gaps[:, screens].min(axis=1, initial=np.inf, keepdims=True)
        return np.where(hidden, _likely(nearest - gaps), 1.0)

    def is_targeted(self, enemies: Sequence[SeenUnit], gaps: Floats) -> Floats | float:
        """The chance that each enemy is allowed to shoot at the unit, once it has moved."""
        if not self._bearing.hides or not enemies:
            return 1.0
        centres, nearest = np.array([enemy.centre for enemy in enemies]), np.full(len(enemies), np.inf)
        for friend in self._others():
            if not self._analyst.bearing(friend.id).hides:
                nearest = np.minimum(nearest, self._gaps(centres, friend))
        nearest -= [self._spread(enemy) for enemy in enemies]
        chances = np.maximum(_SCREEN_FALLS, _likely(nearest - gaps + _SIDESTEP))
        return np.where([self._analyst.bearing(enemy.id).picks_out for enemy in enemies], 1.0, chances)

    def support(self, points: Floats) -> Floats:
        """What the unit's auras are worth in a turn, from each of some points."""
        worth = np.zeros(len(points))
        for friend in self._others() if self._bearing.inspires else ():
            for inches, gain in self._analyst.support(self._unit.id, friend.id):
                worth += gain * _likely(inches - self._gaps(points, friend))
        return worth

    def _others(self) -> list[SeenUnit]:
        return [friend for friend in self._friends if friend.aboard is None and friend.id != self._unit.id]

    def _gaps(self, points: Floats, friend: SeenUnit) -> Floats:
        gaps: Floats = np.hypot(*(points - friend.centre).T) - self._spread(friend)
        return gaps


def precedence(analyst: Analyst, unit: int) -> int:
    """The lower acts first: a spotter before other firers, and one that needs company after its friends have moved."""
    bearing = analyst.bearing(unit)
    if not (bearing.spots or bearing.hides or bearing.inspires):
        return 0
    if Intent.MOVE in analyst.readiness(unit).to_come:
        return int(bearing.hides or bearing.inspires)
    return -int(bearing.spots)


def _likely(inches_to_spare: Floats) -> Floats:
    return np.clip(0.5 + inches_to_spare / (2 * _BLUR), 0.0, 1.0)
