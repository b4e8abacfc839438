"""Two versions of a list, side by side."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from wartable.lab.comparison import Comparison, Pairs
from wartable.lab.report.figures import Figures, UnitFigures
from wartable.lab.report.titles import short_names


class Listed(NamedTuple):
    """A unit of one version in the average battle, against all the opponents together."""

    name: str
    points: float
    earned_back: float
    vp: float
    survived: float
    is_changed: bool
    """Whether the other version has no unit quite like it."""


class Versions:
    """A comparison, with the figures of its batches: for each opponent, those of each version."""

    def __init__(self, comparison: Comparison, names: Sequence[str], batches: Sequence[Figures]) -> None:
        short = short_names(names)
        self.names, self.opponents = short[:2], short[2:]
        self.overall, self._against, self._batches = comparison.overall, comparison.against, batches

    def rows(self) -> list[tuple[str, Pairs]]:
        """The count against each opponent, and against them all if there are several."""
        rows = list(zip(self.opponents, self._against, strict=True))
        return [*rows, ("All of them", self.overall)] if len(rows) > 1 else rows

    def units(self, version: int) -> list[Listed]:
        """A version's units, as listed."""
        played = [figures for figures in self._batches[version::2] if figures.units]
        own, other = (self._batches[each].batch.armies[0].units for each in (version, 1 - version))
        unmatched = [replace(unit, parent=None) for unit in other]
        listed = []
        for place, unit in enumerate(replace(unit, parent=None) for unit in own if played):
            listed.append(_pooled([figures.units[place] for figures in played], is_changed=unit not in unmatched))
            if unit in unmatched:
                unmatched.remove(unit)
        return listed


def _pooled(units: Sequence[UnitFigures], *, is_changed: bool) -> Listed:
    card, battles = units[0].card, sum(unit.dealt.count for unit in units)
    earned = sum(unit.earned_back * unit.dealt.count for unit in units)
    vp, survived = sum(unit.vp.total for unit in units), sum(unit.survived.total for unit in units)
    return Listed(card.name, card.points, earned / battles, vp / battles, survived / battles, is_changed)
