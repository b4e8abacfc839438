"""What holding places is expected to pay, from the chance of holding each."""

from collections.abc import Sequence

import numpy as np

from wartable.bots.planner.forces import floats
from wartable.engine.missions.stakes import Holding
from wartable.table.kernels.layout import Floats
from wartable.table.measure import Point

_PATIENCE = 0.6
"""What a single payment is worth for each turn that it is put off, since another could have followed it."""
_TINY = 1e-9


class Tariff:
    """One Holding, in each of the turns to come. Chances have a row for each plan, and a column for each place.

    The number held has a generating function that is a product, so any mean over it is a sum of a few of its values.
    """

    def __init__(self, holding: Holding, places: Sequence[Point], rounds: Sequence[int]) -> None:
        self.holding = holding
        counts = range(len(holding.places) + 1)
        self._own = floats(place in holding.places for place in places)
        self._pays = np.array([floats(number and holding.pays(held, number) for number in rounds) for held in counts])
        self._nodes = np.cos(np.linspace(0, np.pi, len(counts)))
        self._weights = np.linalg.solve(np.vander(self._nodes, increasing=True).T, self._pays).T

    def expected(self, chances: Floats, turn: int) -> Floats:
        """The points that each plan can expect."""
        points: Floats = (1 + (chances * self._own)[:, :, None] * (self._nodes - 1)).prod(axis=1) @ self._weights[turn]
        return points

    def over(self, held: Floats, own_turns: Floats, played: Floats) -> Floats:
        """The points that each plan can expect from here to the end, given the chances in every turn."""
        pays_then = -np.diff(played, append=0.0) if self.holding.at_the_end else own_turns * played
        total, owed = np.zeros(len(held)), np.ones(len(held))
        for turn in np.flatnonzero(pays_then).tolist():
            points = self.expected(held[:, turn], turn)
            total += pays_then[turn] * owed * points
            if self.holding.pays_once and (most := self._pays[:, turn].max()):
                owed *= _PATIENCE * (1 - points / most)
        return total

    def share_that_pays(self, chances: Floats, points: Floats, turn: int) -> Floats:
        """The chance that a place is one of those that pay, if it is held."""
        share: Floats = np.clip(points / (chances @ self._own * self._pays[1, turn] + _TINY), 0, 1)[:, None] * self._own
        return share
