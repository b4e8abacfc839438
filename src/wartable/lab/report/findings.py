"""What a player should look at in the first list. A finding is made only where an interval bears it out."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator
from statistics import median_low
from typing import Literal, NamedTuple

from wartable.lab.report.figures import Figures, UnitFigures
from wartable.lab.statistics import Mean

FEWEST_BATTLES = 20
"""With fewer, an interval for damage cannot be trusted."""
WEAK = 2 / 3
"""A unit is weak if it earns back less than this much of its army's rate, and surely less than all of it."""
_CLOSE = 0.05
_MOST_WEAK = 3
_OFTEN = 0.25
_MOSTLY = 0.5
_NOTABLE_MISHAPS = 0.1
_IN_A_SQUAD = "It fights as part of a squad, and what it does for that squad is not counted."


class Finding(NamedTuple):
    """A heading that can be acted on, and the figures behind it."""

    tone: Literal["good", "warn", "bad"]
    heading: str
    evidence: str


def verdict(figures: Figures) -> str:
    """Which list is the better, if the battles can tell."""
    (low, high), rate, even = figures.tally.interval, figures.tally.win_rate, 1 / len(figures.armies)
    ahead = figures.armies[0] if rate > even else " and ".join(figures.armies[1:])
    if low > even or high < even:
        return f"The better list here is {ahead}"
    return "Too close to call" if abs(rate - even) < _CLOSE else f"{ahead} led, but that could be luck"


def findings(figures: Figures) -> list[Finding]:
    """The findings, with what most needs changing first."""
    if figures.played < FEWEST_BATTLES:
        return []
    finders = _weak_units, _mishaps, _threat, _best_unit, _scorer, _missions, _first_turn
    return [finding for find in finders for finding in find(figures)]


def _weak_units(figures: Figures) -> Iterator[Finding]:
    rate = figures.earned_back(0)
    weak = [unit for unit in figures.units_of(0) if _deals_little(figures, unit) and not _scores_well(figures, unit)]
    weak.sort(key=lambda unit: (unit.joined.value >= _MOSTLY, unit.dealt.value - rate * unit.card.points))
    for unit in [each for each in weak if each.carried.value < _MOSTLY][:_MOST_WEAK]:
        scored = f"scores {unit.vp.value:.1f} VP" if unit.vp.value else "holds no objective"
        evidence = f"{_earnings(unit)}, against {rate:.0%} for the army, and {scored}."
        name, points = unit.card.name, unit.card.points
        if unit.joined.value >= _MOSTLY:
            yield Finding("warn", f"{name} does little damage for its {points:g} points", f"{evidence} {_IN_A_SQUAD}")
        else:
            reasons = " ".join([evidence, *_reasons(figures, unit)])
            yield Finding("bad", f"{name} is not earning its {points:g} points", reasons)


def _reasons(figures: Figures, unit: UnitFigures) -> Iterator[str]:
    if (idle := 1 - unit.attacked.value) >= _OFTEN:
        yield f"In {idle:.0%} of battles it never attacks."
    if unit.survived.value < _MOSTLY and (bane := figures.bane(unit)):
        usual = median_low(unit.destroyed_in.elements())
        yield (
            f"It is destroyed in {1 - unit.survived.value:.0%} of battles, typically in round {usual}, "
            f"and the enemy's {bane.card.name} hurts it most."
        )
    elif unit.attacked.value > 1 - _OFTEN:
        yield f"It does get to attack, and survives {unit.survived.value:.0%} of battles, so look at its weapons."
    for rule, points in Counter(unit.mishaps).most_common(1):
        if (share := _share(points, [unit.taken.total])) >= _NOTABLE_MISHAPS:
            yield f"{share:.0%} of its losses are to {rule}."
    drawn = _share(unit.taken.value, (each.taken.value for each in figures.units_of(0)))
    if drawn * WEAK > _cost_share(figures, unit):
        yield f"It does draw {drawn:.0%} of the damage that the army takes."


def _mishaps(figures: Figures) -> Iterator[Finding]:
    units = figures.units_of(0)
    causes = sum((Counter(unit.mishaps) for unit in units), Counter[str]())
    for rule, points in causes.most_common(1):
        if (share := _share(points, (unit.taken.total for unit in units))) >= _NOTABLE_MISHAPS:
            worst = max(units, key=lambda unit: unit.mishaps.get(rule, 0))
            evidence = f"That is {share:.0%} of the army's losses, and {worst.card.name} suffers most."
            yield Finding("warn", f"{rule} costs {points / figures.played:.0f} points a battle", evidence)


def _threat(figures: Figures) -> Iterator[Finding]:
    enemies = [unit for unit in figures.units if unit.card.army and _deals_much(figures, unit)]
    if threat := max(enemies, key=lambda unit: unit.dealt.value, default=None):
        most = f", most of all to your {prey.card.name}" if (prey := figures.prey(threat)) else ""
        answer = f", and your {bane.card.name} hurts it most" if (bane := figures.bane(threat)) else ""
        evidence = f"{_earnings(threat)}{most}. It survives {threat.survived.value:.0%} of battles{answer}."
        yield Finding("warn", f"The enemy's {threat.card.name} needs an answer", evidence)


def _best_unit(figures: Figures) -> Iterator[Finding]:
    if best := next((unit for unit in figures.units_of(0) if _deals_much(figures, unit)), None):
        evidence = f"{_earnings(best)}, against {figures.earned_back(0):.0%} for the army."
        yield Finding("good", f"{best.card.name} does most for its points", evidence)


def _scorer(figures: Figures) -> Iterator[Finding]:
    units = figures.units_of(0)
    if scorers := [unit for unit in units if _deals_little(figures, unit) and _scores_well(figures, unit)]:
        names = " and ".join(unit.card.name for unit in scorers)
        share = _share(sum(unit.vp.value for unit in scorers), (unit.vp.value for unit in units))
        cost = sum(_cost_share(figures, unit) for unit in scorers)
        evidence = f"Little damage, but {share:.0%} of the VP that units score, for {cost:.0%} of its points."
        yield Finding("good", f"Keep {names} for the objectives", evidence)


def _missions(figures: Figures) -> Iterator[Finding]:
    """One of several is always the worst, so its interval must be wholly below that of the rest."""
    worst = min(figures.by_mission, key=lambda name: figures.by_mission[name].win_rate)
    there, whole = figures.by_mission[worst].shares, figures.tally.shares
    rest = Mean(count=whole.count - there.count, total=whole.total - there.total, squares=whole.squares - there.squares)
    if there.interval[1] < rest.interval[0]:
        evidence = f"The win rate is {there.value:.0%} there, and {rest.value:.0%} in the others."
        yield Finding("warn", f"{worst} is the list's weak mission", evidence)


def _first_turn(figures: Figures) -> Iterator[Finding]:
    if (first := figures.by_first_turn.get(0)) and (second := figures.by_first_turn.get(1)):
        evidence = f"The win rate is {first.win_rate:.0%} going first, and {second.win_rate:.0%} going second."
        for turn, one, other in (("first", first, second), ("second", second, first)):
            if _is_higher(one.shares, other.shares):
                yield Finding("warn", f"It pays to go {turn} against this enemy", evidence)


def _deals_little(figures: Figures, unit: UnitFigures) -> bool:
    rate = figures.earned_back(unit.card.army)
    return bool(unit.card.points) and unit.earned_back < WEAK * rate and unit.earned_back_interval[1] < rate


def _deals_much(figures: Figures, unit: UnitFigures) -> bool:
    return unit.earned_back_interval[0] > figures.earned_back(unit.card.army)


def _scores_well(figures: Figures, unit: UnitFigures) -> bool:
    """Whether its share of the Victory points that units score may be as large as its share of the army's cost."""
    scored = (each.vp.value for each in figures.units_of(unit.card.army))
    return _share(unit.vp.interval[1], scored) >= _cost_share(figures, unit)


def _earnings(unit: UnitFigures) -> str:
    return f"It deals {unit.dealt.value:.0f} points of damage a battle, which is {unit.earned_back:.0%} of its cost"


def _cost_share(figures: Figures, unit: UnitFigures) -> float:
    return _share(unit.card.points, (each.card.points for each in figures.units_of(unit.card.army)))


def _share(part: float, parts: Iterable[float]) -> float:
    return part / whole if (whole := sum(parts)) else 0.0


def _is_higher(one: Mean, other: Mean) -> bool:
    """Whether the 95% interval of the difference, by Newcombe's method, is above zero."""
    return one.value - other.value > math.hypot(one.value - one.interval[0], other.interval[1] - other.value)
