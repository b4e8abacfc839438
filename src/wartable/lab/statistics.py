"""How far a win rate can be trusted."""

import math
from dataclasses import dataclass
from statistics import NormalDist

_Z = NormalDist().inv_cdf(0.975)


def wilson_interval(successes: float, trials: int) -> tuple[float, float]:
    """The 95% interval for a proportion. Unlike the usual one, it holds for few trials and for rates near 0 or 1."""
    if not trials:
        return 0.0, 1.0
    middle = (successes + _Z**2 / 2) / (trials + _Z**2)
    half_width = _Z * math.sqrt(successes * (trials - successes) / trials + _Z**2 / 4) / (trials + _Z**2)
    return max(0.0, middle - half_width), min(1.0, middle + half_width)


@dataclass
class Mean:
    """The running mean of values between two bounds, such as battles that count 0, a half or 1."""

    least: float = 0.0
    most: float = 1.0
    count: int = 0
    total: float = 0.0
    squares: float = 0.0

    def add(self, value: float) -> None:
        """Take in one more value."""
        self.count += 1
        self.total += value
        self.squares += value**2

    @property
    def value(self) -> float:
        """The mean; 0 while there are no values."""
        return self.total / self.count if self.count else 0.0

    @property
    def interval(self) -> tuple[float, float]:
        """Its 95% interval, by Agresti and Coull's method, with the values' own variance so that draws narrow it.

        About two imagined values at each bound keep it honest when the real ones are few, or all alike.
        """
        imagined = _Z**2 / 2
        count = self.count + 2 * imagined
        middle = (self.total + imagined * (self.least + self.most)) / count
        variance = (self.squares + imagined * (self.least**2 + self.most**2)) / count - middle**2
        half_width = _Z * math.sqrt(variance / count)
        return max(self.least, middle - half_width), min(self.most, middle + half_width)
