"""Two versions of a list against the same opponents, on the same seeds."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from msgspec.structs import replace

from wartable.armies.army import Army
from wartable.lab.batch import Batch
from wartable.lab.results import Result, Tally
from wartable.lab.statistics import Mean


def paired_batches(versions: tuple[Army, Army], opponents: Sequence[Army], like: Batch) -> tuple[Batch, ...]:
    """Opponent by opponent, a batch for each version. Each opponent has its own seed, so that no two share luck."""
    return tuple(
        replace(like, armies=(version, opponent), seed=like.seed + place)
        for place, opponent in enumerate(opponents)
        for version in versions
    )


@dataclass
class Pairs:
    """A running count of battles that each version fought with the same seed, terrain, mission and seat."""

    tallies: tuple[Tally, Tally] = field(default_factory=lambda: (Tally([0, 0]), Tally([0, 0])))
    gain: Mean = field(default_factory=lambda: Mean(least=-1.0))
    """The second version's win rate less the first's, over the pairs in which neither battle failed."""

    def add(self, first: Result, second: Result) -> None:
        """Count one more pair."""
        self.tallies[0].add(first)
        self.tallies[1].add(second)
        if first.failure is None and second.failure is None:
            self.gain.add(second.share(0) - first.share(0))

    @property
    def better(self) -> int | None:
        """The version that is ahead by more than luck explains, if either is."""
        low, high = self.gain.interval
        return 1 if low > 0 else 0 if high < 0 else None


class Comparison:
    """The count against each opponent, and against them all."""

    def __init__(self, opponents: int) -> None:
        self.against = [Pairs() for _ in range(opponents)]
        self.overall = Pairs()

    def add(self, results: Sequence[Result]) -> None:
        """Count one result from each of the `paired_batches`."""
        for pairs, first, second in zip(self.against, results[::2], results[1::2], strict=True):
            pairs.add(first, second)
            self.overall.add(first, second)
