"""A matchup, laid out for a terminal."""

from collections.abc import Iterator

from rich.console import Group
from rich.text import Text

from wartable.cli.odds_sheet import laid_out, sheet
from wartable.cli.output import safe
from wartable.odds.matchup import HeatMap, Matchup
from wartable.odds.question import Question
from wartable.odds.wording import Remarks

_NAME_WIDTH = 30
_COLUMN_WIDTH = 5
_STYLES = ("dim", "", "yellow", "bold red")


def matchup_sheet(matchup: Matchup, question: Question, width: int) -> Group:
    """Targets are numbered columns, in as many blocks as the terminal's width needs."""
    key = [f"{n:>2}  {each.name} ({each.points:g} points)" for n, each in enumerate(matchup.targets, start=1)]
    parts = [laid_out(Remarks("Targets", key))]
    for heat_map in matchup.heat_maps():
        parts += _blocks(matchup, heat_map, max(1, (width - _NAME_WIDTH) // _COLUMN_WIDTH))
    caveats = Remarks("Not applied", matchup.unapplied), Remarks("Approximate", matchup.approximations)
    parts += (laid_out(each) for each in caveats if each.lines)
    return sheet(matchup.attacker, matchup.target, question, parts)


def _blocks(matchup: Matchup, heat_map: HeatMap, columns: int) -> Iterator[Group]:
    for first in range(0, len(matchup.targets), columns):
        shown = range(first, min(first + columns, len(matchup.targets)))
        lines = [
            Text(heat_map.title, "bold"),
            Text(" " * _NAME_WIDTH + "".join(f"{n + 1:>{_COLUMN_WIDTH}}" for n in shown), "bold"),
        ]
        for attacker, row in zip(matchup.attackers, heat_map.rows, strict=True):
            cells = (
                (f"{row[n].text:>{_COLUMN_WIDTH}}", _STYLES[round(row[n].heat * (len(_STYLES) - 1))]) for n in shown
            )
            lines.append(Text.assemble(_shortened(attacker.name), *cells))
        yield Group(*lines)


def _shortened(name: str) -> Text:
    """The end of a name is kept, since that is where units of one name differ."""
    short = name if len(name) <= _NAME_WIDTH else f"{name[: _NAME_WIDTH - 11]}...{name[-8:]}"
    text = safe(" ".join(short.split()))
    text.truncate(_NAME_WIDTH, pad=True)
    return text
