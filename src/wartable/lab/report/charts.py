"""The report's charts of win rates, scores and units."""

from collections.abc import Sequence

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from wartable.lab.report.drawing import GREY, SIDES, chart, label
from wartable.lab.report.figures import Figures, UnitFigures
from wartable.lab.statistics import Mean

HALF, WHOLE = 4.7, 9.8
"""Widths in inches, at which text comes out at its size in a page 1,024 pixels wide."""
_ROW = 0.3
_MARKERS = "osD^"


@chart
def rates(names: Sequence[str], means: Sequence[Mean]) -> Figure:
    """Win rates or changes in them, each with its interval, and a line half way between their bounds."""
    figure = Figure((HALF, 0.4 + _ROW * len(names)))
    axes, limits = figure.subplots(), (means[0].least, means[0].most)
    _name_rows(axes, names)
    axes.axvline(sum(limits) / 2, color=GREY, linestyle="--", linewidth=1)
    for row, mean in enumerate(means):
        axes.plot(mean.interval, [row, row], color=SIDES[0], alpha=0.4, linewidth=7, solid_capstyle="butt")
        axes.plot(mean.value, row, "o", color=SIDES[0], markersize=8, clip_on=False)
    axes.set_xlim(limits)
    axes.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    axes.xaxis.set_major_locator(MaxNLocator(4, steps=[1, 2, 2.5, 5, 10]))
    axes.grid(axis="x")
    return figure


@chart
def score_by_round(figures: Figures) -> Figure:
    """Each army's mean score as the rounds go by, in a band that is its interval."""
    figure = Figure((HALF, 2.6))
    axes = figure.subplots()
    lines = []
    for army in range(len(figures.armies)):
        scores = figures.scores(army)
        rounds, colour = range(1, len(scores) + 1), SIDES[army]
        lows, highs = zip(*(score.interval for score in scores), strict=True)
        axes.fill_between(rounds, lows, highs, color=colour, alpha=0.18, linewidth=0)
        lines += axes.plot(rounds, [score.value for score in scores], color=colour, marker=_MARKERS[army])
        axes.set_xticks(rounds)
    axes.set(xlabel="At the end of round", ylabel="Victory points", ylim=(0, None))
    axes.grid(axis="y")
    legend = axes.legend(lines, ["army"] * len(lines), loc="upper left")
    for text, name in zip(legend.texts, figures.armies, strict=True):
        text.set_text(label(name))  # given to `legend`, a name that begins with an underscore may be left out
    return figure


@chart
def units(figures: Figures, army: int) -> Figure:
    """An army's units: the damage that each deals and takes, what that earns back, and how often it survives."""
    rows = figures.units_of(army)
    figure = Figure((WHOLE, 0.7 + _ROW * len(rows)))
    damage, earned, survival = figure.subplots(1, 3, sharey=True, width_ratios=[5, 4, 2.2])
    _name_rows(damage, [unit.card.name for unit in rows])
    _damage(damage, rows, SIDES[army], max(max(unit.dealt.value, unit.taken.value) for unit in figures.units))
    _earned_back(earned, rows, SIDES[army], figures.earned_back(army))
    earned.set_xlim(0, 1.2 * max(0.5, *(unit.earned_back_interval[1] for unit in figures.units)))
    bars = survival.barh(range(len(rows)), [unit.survived.value for unit in rows], 0.62, color=SIDES[army])
    survival.bar_label(bars, fmt="{:.0%}", padding=3)
    survival.set(title="Survives", xlim=(0, 1.35), xticks=[0, 0.5, 1])
    for axes in (earned, survival):
        axes.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    for axes in (damage, earned, survival):
        axes.grid(axis="x")
    return figure


def _damage(axes: Axes, rows: Sequence[UnitFigures], colour: str, most: float) -> None:
    taken, dealt = [unit.taken.value for unit in rows], [unit.dealt.value for unit in rows]
    for points, sign, shade in ((taken, -1, GREY), (dealt, 1, colour)):
        bars = axes.barh(range(len(rows)), [sign * each for each in points], 0.62, color=shade)
        axes.bar_label(bars, [f"{each:.0f}" if sign > 0 or each else "" for each in points], padding=3)
    reach = 1.25 * max(1, most)
    axes.set_title("\N{LEFTWARDS ARROW} Taken \N{MIDDLE DOT} Dealt \N{RIGHTWARDS ARROW}", loc="center")
    axes.set(xlim=(-reach, reach))
    axes.xaxis.set_major_locator(MaxNLocator(6, symmetric=True, integer=True))
    axes.xaxis.set_major_formatter(lambda points, _: f"{abs(points):g}")


def _earned_back(axes: Axes, rows: Sequence[UnitFigures], colour: str, army_rate: float) -> None:
    axes.axvline(army_rate, color=GREY, linestyle="--", linewidth=1)
    for row, unit in enumerate(rows):
        if unit.card.points:
            ends = unit.earned_back_interval
            axes.plot(ends, [row, row], color=colour, alpha=0.4, linewidth=7, solid_capstyle="butt")
            axes.plot(unit.earned_back, row, "o", color=colour, markersize=7, clip_on=False)
            axes.annotate(f"{unit.earned_back:.0%}", (ends[1], row), (7, 0), textcoords="offset points", va="center")
    axes.set_title("Points earned back")
    axes.xaxis.set_major_locator(MaxNLocator(5, steps=[1, 2.5, 5, 10]))


def _name_rows(axes: Axes, names: Sequence[str]) -> None:
    axes.set_yticks(range(len(names)), [label(name) for name in names])
    axes.set_ylim(len(names) - 0.5, -0.5)
