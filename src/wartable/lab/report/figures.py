"""All that a report says in numbers, gathered in one pass over a batch's results."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from statistics import NormalDist

from wartable.engine.narration.names import told_apart
from wartable.lab.batch import Batch
from wartable.lab.ledger import Account, Damage, Ledger
from wartable.lab.results import Result, Tally
from wartable.lab.statistics import Mean
from wartable.table.measure import Outline

_Z = NormalDist().inv_cdf(0.975)


class Average(Mean):
    """The mean of values that have no bounds, such as points of damage."""

    @property
    def interval(self) -> tuple[float, float]:
        """Its 95% interval, by the normal approximation. One value has no spread to judge it by."""
        variance = max(0.0, self.squares - self.count * self.value**2) / max(1, self.count - 1)
        margin = _Z * math.sqrt(variance / max(1, self.count))
        return self.value - margin, self.value + margin


@dataclass
class UnitFigures:
    """How a unit of a list fared in the average battle."""

    card: Account
    """Its account in any one battle, for its army, name and cost."""
    dealt: Average = field(default_factory=Average)
    """In points, as `taken` is."""
    taken: Average = field(default_factory=Average)
    wounds_dealt: Average = field(default_factory=Average)
    wounds_taken: Average = field(default_factory=Average)
    vp: Average = field(default_factory=Average)
    survived: Mean = field(default_factory=Mean)
    attacked: Mean = field(default_factory=Mean)
    carried: Mean = field(default_factory=Mean)
    joined: Mean = field(default_factory=Mean)
    destroyed_in: Counter[int] = field(default_factory=Counter)
    harmed_by: defaultdict[int, float] = field(default_factory=lambda: defaultdict(float))
    """The points that it lost to each enemy unit, in all the battles together."""
    mishaps: defaultdict[str, float] = field(default_factory=lambda: defaultdict(float))

    def add(self, account: Account, dealt: Damage) -> None:
        """Take in one more battle."""
        self.dealt.add(dealt.worth)
        self.taken.add(account.worth(account.taken))
        self.wounds_dealt.add(dealt.wounds)
        self.wounds_taken.add(account.taken)
        self.vp.add(account.vp)
        self.survived.add(account.models_left > 0)
        self.attacked.add(account.attacked)
        self.carried.add(account.carried)
        self.joined.add(account.joined)
        if account.destroyed_in is not None:
            self.destroyed_in[account.destroyed_in] += 1
        for by, wounds in account.harmed_by:
            self.harmed_by[by] += account.worth(wounds)
        for rule, wounds in account.mishaps:
            self.mishaps[rule] += account.worth(wounds)

    @property
    def earned_back(self) -> float:
        """The damage that it deals, as a share of its cost; 0 for a unit that costs nothing."""
        return self.dealt.value / self.card.points if self.card.points else 0.0

    @property
    def earned_back_interval(self) -> tuple[float, float]:
        """The 95% interval of that."""
        low, high = (max(0.0, end) / self.card.points if self.card.points else 0.0 for end in self.dealt.interval)
        return low, high


@dataclass
class Ground:
    """Where models died in the battles on one deployment map."""

    name: str
    table: tuple[float, float]
    zones: tuple[Outline, ...]
    battles: int = 0
    deaths: defaultdict[int, Counter[tuple[int, int]]] = field(default_factory=lambda: defaultdict(Counter))
    """For each army, in each square inch."""
    walls: Counter[Outline] = field(default_factory=Counter)
    """In how many of the battles each wall stood."""


class Figures:
    """The figures of a batch. Win rates are the first army's, and battles that failed count in none of them."""

    def __init__(self, batch: Batch, results: Iterable[Result]) -> None:
        self.batch = batch
        self.armies = told_apart(army.name for army in batch.armies)
        self.tally = Tally.of((), len(batch.armies))
        self.by_mission: defaultdict[str, Tally] = defaultdict(lambda: Tally.of((), len(batch.armies)))
        self.by_first_turn: defaultdict[int, Tally] = defaultdict(lambda: Tally.of((), len(batch.armies)))
        self.objectives: defaultdict[str, list[int]] = defaultdict(lambda: [0] * len(batch.armies))
        """Each army's Victory points from each objective, in all the battles together."""
        self.units: list[UnitFigures] = []
        self.grounds: dict[str, Ground] = {}
        self.unapplied = dict.fromkeys(batch.unapplied())
        self._by_margin: dict[int, Result] = {}
        """The first battle that ended with each lead in Victory points for the first army."""
        self._scores: Counter[tuple[tuple[int, ...], ...]] = Counter()
        for result in results:
            self.tally.add(result)
            if result.ledger:
                self._add(result, result.ledger)

    @property
    def played(self) -> int:
        """How many battles were played to their end."""
        return self.tally.games - self.tally.failed

    def units_of(self, army: int) -> list[UnitFigures]:
        """An army's units, with those that earn back most first."""
        return sorted((unit for unit in self.units if unit.card.army == army), key=lambda unit: -unit.earned_back)

    def earned_back(self, army: int) -> float:
        """The damage that a whole army deals, as a share of its cost."""
        points = self.batch.armies[army].points
        return sum(unit.dealt.value for unit in self.units_of(army)) / points if points else 0.0

    def scores(self, army: int) -> list[Average]:
        """An army's Victory points at the end of each round. A battle that is over keeps its last score."""
        rounds = [Average() for _ in range(max(map(len, self._scores), default=0))]
        for scores in self._scores.elements():
            for index, average in enumerate(rounds):
                average.add(scores[min(index, len(scores) - 1)][army])
        return rounds

    def notable(self) -> dict[str, Result]:
        """The battles most worth watching, by what they were for the first army."""
        margins, usual = sorted(self._by_margin), self.scores(0)[-1].value - self.scores(1)[-1].value
        names = {min(margins, key=lambda margin: abs(margin - usual)): "A typical result"}
        names.setdefault(margins[-1], "The best result")
        names.setdefault(margins[0], "The worst result")
        return {name: self._by_margin[margin] for margin, name in names.items()}

    def bane(self, unit: UnitFigures) -> UnitFigures | None:
        """The enemy unit that does a unit most harm."""
        return self.units[max(unit.harmed_by, key=unit.harmed_by.__getitem__)] if any(unit.harmed_by.values()) else None

    def prey(self, unit: UnitFigures) -> UnitFigures | None:
        """The enemy unit to which a unit does most harm."""
        index = self.units.index(unit)
        victims = [each for each in self.units if each.harmed_by.get(index)]
        return max(victims, key=lambda each: each.harmed_by[index], default=None)

    def _add(self, result: Result, ledger: Ledger) -> None:
        self.by_mission[ledger.mission].add(result)
        if ledger.first is not None:
            self.by_first_turn[ledger.first].add(result)
        self._scores[ledger.scores] += 1
        self._by_margin.setdefault(ledger.vp[0] - max(ledger.vp[1:]), result)
        self.unapplied |= dict.fromkeys(ledger.unapplied)
        for name, scored in ledger.objectives:
            self.objectives[name] = [sum(pair) for pair in zip(self.objectives[name], scored, strict=True)]
        self.units = self.units or [UnitFigures(account) for account in ledger.units]
        ground = self.grounds.setdefault(ledger.map, Ground(ledger.map, ledger.table, ledger.zones))
        ground.battles += 1
        ground.walls.update(ledger.walls)
        for unit, account, dealt in zip(self.units, ledger.units, ledger.dealt(), strict=True):
            unit.add(account, dealt)
            ground.deaths[account.army].update(account.fell_at)
