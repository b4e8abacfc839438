"""How far a win rate can be trusted."""

import math
from statistics import NormalDist

_Z = NormalDist().inv_cdf(0.975)


def wilson_interval(successes: float, trials: int) -> tuple[float, float]:
    """The 95% interval for a proportion. Unlike the usual one, it holds for few trials and for rates near 0 or 1."""
    if not trials:
        return 0.0, 1.0
    middle = (successes + _Z**2 / 2) / (trials + _Z**2)
    half_width = _Z * math.sqrt(successes * (trials - successes) / trials + _Z**2 / 4) / (trials + _Z**2)
    return max(0.0, middle - half_width), min(1.0, middle + half_width)
