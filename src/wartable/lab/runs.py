"""Carries a saved run on to its goal. Where it stops depends on its results alone, taken in order."""

import math
from collections.abc import Collection, Iterator
from contextlib import closing
from itertools import islice
from threading import Event

from wartable.bots.registry import bot_named
from wartable.errors import BadInputError
from wartable.lab.comparison import Comparison
from wartable.lab.release import release
from wartable.lab.results import Result, Tally
from wartable.lab.saved import Goal, SavedRun
from wartable.lab.statistics import Mean
from wartable.lab.workers import Fixture, Workers

_HOPELESS = 20
"""A run gives up on a precision once so many battles have failed, if they are most of them."""


class Run:
    """A run, with the count of as many of its saved battles as its goal needs."""

    def __init__(self, saved: SavedRun, goal: Goal) -> None:
        self.saved, self.goal, self.batches = saved, goal, saved.batches
        self.played = 0
        """How many battles of each batch are counted."""
        self.tallies = [Tally([0] * len(batch.armies)) for batch in self.batches]
        self.comparison = Comparison(len(self.batches) // 2) if len(self.batches) > 1 else None
        for row in saved.rows():
            if self.is_done:
                break
            self._count(row)

    @property
    def measure(self) -> Mean:
        """What it is run to find: a win rate, or the difference between two."""
        return self.comparison.overall.gain if self.comparison else self.tallies[0].shares

    @property
    def margin(self) -> float:
        """Half the width of that measure's interval, in percentage points."""
        low, high = self.measure.interval
        return 100 * (high - low) / 2

    @property
    def is_done(self) -> bool:
        """Whether it needs no more battles. One that seeks a precision ends with its missions and sides in balance."""
        if self.played >= self.goal.games:
            return True
        if self.goal.precision is None or not self.played or self.played % self.batches[0].cycle:
            return False
        failed = sum(tally.failed for tally in self.tallies)
        return self.margin <= self.goal.precision or failed >= max(_HOPELESS, self.measure.count)

    @property
    def expected(self) -> int:
        """How many battles of each batch it looks like needing in all."""
        if self.goal.precision is None:
            return self.goal.games
        cycle = self.batches[0].cycle
        needed = (self.played + 4) * (self.margin / self.goal.precision) ** 2
        return min(self.goal.games, cycle * math.ceil(max(needed, self.played) / cycle))

    def results(self, batch: int) -> Iterator[Result]:
        """The results that are counted in one of its batches, read from the file as they are wanted."""
        return (row[batch] for row in islice(self.saved.rows(), self.played))

    def check_playable(self, trusted: Collection[str]) -> None:
        """Refuse to go on under other rules, or with a bot whose name only the file vouches for."""
        if self.saved.release != release():
            raise BadInputError(
                f"{self.saved.path}: wartable {self.saved.release} played this run, and this is {release()}, whose "
                f"battles may differ. Start a new run, or ask for no more than the {self.played} played, with --games."
            )
        check_bots(self.saved, trusted)

    def play(self, workers: Workers, stop: Event, trusted: Collection[str] = ()) -> Iterator[list[Result]]:
        """Play, store and count the rows that it still needs, until any thread sets `stop`."""
        if self.is_done:
            return
        self.check_playable(trusted)
        self.saved.mend()
        if self.goal != self.saved.goal():
            self.saved.add(self.goal)
        width = len(self.batches)
        fixtures = (Fixture(batch, number) for number in range(self.played, self.goal.games) for batch in range(width))
        with closing(workers.play(self.batches, fixtures, stop)) as results:
            while not self.is_done and len(row := list(islice(results, width))) == width:
                self.saved.add(row)
                self._count(row)
                yield row

    def _count(self, row: list[Result]) -> None:
        self.played += 1
        for tally, result in zip(self.tallies, row, strict=True):
            tally.add(result)
        if self.comparison:
            self.comparison.add(row)


def check_bots(saved: SavedRun, trusted: Collection[str]) -> None:
    """Refuse a run with a bot that is neither built in nor among those that the player has just named."""
    for name in dict.fromkeys(name for batch in saved.batches for name in batch.bots):
        bot_named(name, seed=0, trusted=trusted)
