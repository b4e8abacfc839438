"""How each battle of a batch went, and the count of them. Armies are numbered as in the batch, wherever they sat."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Self

from msgspec import Struct

from wartable.lab.ledger import Ledger
from wartable.lab.statistics import Mean


class Result(Struct, frozen=True, omit_defaults=True):
    """One battle of a batch. One that failed has no first turn, winners, Victory points or ledger."""

    number: int
    seed: int
    mission: str
    seats: tuple[int, ...]
    """The army in each seat: the battle's own player `p` is the batch's army `seats[p]`."""
    first_turn: int | None = None
    """The army that took it."""
    winners: tuple[int, ...] = ()
    vp: tuple[int, ...] = ()
    failure: str | None = None
    ledger: Ledger | None = None

    def share(self, army: int) -> float:
        """What the battle adds to an army's win rate: 1 for a win, and an equal part of a draw."""
        return float(army in self.winners) if self.winners else 1 / len(self.seats)


@dataclass
class Tally:
    """A running count of results. The win rate is the first army's, over the battles that did not fail."""

    wins: list[int]
    draws: int = 0
    failures: list[Result] = field(default_factory=list)
    shares: Mean = field(default_factory=Mean)

    @classmethod
    def of(cls, results: Iterable[Result], players: int) -> Self:
        """Count some results."""
        tally = cls([0] * players)
        for result in results:
            tally.add(result)
        return tally

    def add(self, result: Result) -> None:
        """Count one more."""
        if result.failure is not None:
            self.failures.append(result)
            return
        for army in result.winners:
            self.wins[army] += 1
        self.draws += not result.winners
        self.shares.add(result.share(0))

    @property
    def games(self) -> int:
        """How many battles were fought, with those that failed."""
        return self.shares.count + self.failed

    @property
    def failed(self) -> int:
        """How many of them failed."""
        return len(self.failures)

    @property
    def win_rate(self) -> float:
        """The share that the first army won, with a draw as half a win."""
        return self.shares.value

    @property
    def interval(self) -> tuple[float, float]:
        """The 95% interval of the win rate."""
        return self.shares.interval
