"""Plays many battles between the same armies, in one process or several."""

import multiprocessing
import signal
from collections.abc import Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass

from msgspec import Struct

from wartable.armies.army import Army
from wartable.bots.bot import play_out
from wartable.bots.registry import bots_for
from wartable.dice import derive_seed
from wartable.engine.setup import Setup
from wartable.lab.statistics import wilson_interval
from wartable.rulesets.registry import new_game, set_up
from wartable.table.terrain import Table

_SEED_DIGITS = 10**9


class Result(Struct, frozen=True):
    """How one battle of a batch went. `wartable battle --seed` plays it again."""

    seed: int
    winners: tuple[int, ...] = ()
    failure: str | None = None


@dataclass(frozen=True)
class Batch:
    """Battles that differ only in their seeds. Battle i depends on nothing but the batch and i."""

    armies: tuple[Army, ...]
    bots: tuple[str, ...]
    seed: int
    mission: str | None = None
    table: Table | None = None

    def setup(self, number: int) -> Setup:
        """The set-up of one of its battles."""
        seed = derive_seed(self.seed, "battle", number) % _SEED_DIGITS
        return set_up(self.armies, seed=seed, mission=self.mission, table=self.table, played_by=self.bots)

    def play(self, number: int) -> Result:
        """Play one of its battles. One that breaks is reported, and does not stop the rest."""
        setup = self.setup(number)
        try:
            return Result(setup.seed, play_out(new_game(setup), bots_for(setup)).winners)
        except Exception as error:
            return Result(setup.seed, failure=f"{type(error).__name__}: {error}")

    def play_all(self, games: int, jobs: int) -> Iterator[Result]:
        """The results of its first so many battles, in order."""
        if min(games, jobs) <= 1:
            yield from map(self.play, range(games))
            return
        context = multiprocessing.get_context("spawn")
        pool = ProcessPoolExecutor(min(games, jobs), context, signal.signal, (signal.SIGINT, signal.SIG_IGN))
        try:
            yield from pool.map(self.play, range(games))
        finally:
            pool.shutdown(cancel_futures=True)


class Tally(Struct, frozen=True):
    """A batch's results. The win rate is the first army's share of the battles that did not fail."""

    games: int
    wins: tuple[int, ...]
    draws: int
    failed: int
    win_rate: float
    interval: tuple[float, float]
    failures: tuple[Result, ...]

    @classmethod
    def of(cls, results: Iterable[Result], players: int) -> "Tally":
        """Count some results."""
        every = list(results)
        played = [result for result in every if result.failure is None]
        wins = tuple(sum(player in result.winners for result in played) for player in range(players))
        return cls(
            games=len(every),
            wins=wins,
            draws=sum(not result.winners for result in played),
            failed=len(every) - len(played),
            win_rate=wins[0] / len(played) if played else 0.0,
            interval=wilson_interval(wins[0], len(played)),
            failures=tuple(result for result in every if result.failure is not None),
        )
