"""The odds of an attack, laid out for a terminal."""

from collections.abc import Iterable

from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from wartable.cli.output import safe, stdout
from wartable.odds.answer import Odds
from wartable.odds.question import Question
from wartable.odds.wording import Chart, Grid, Passage, Remarks, Verdict, passages

_BAR_WIDTH = 40
_EIGHTHS = " ▏▎▍▌▋▊▉"


def odds_sheet(odds: Odds, question: Question) -> Group:
    """A whole answer."""
    return sheet(odds.attacker, odds.target, question, map(laid_out, passages(odds)))


def sheet(attacker: str, target: str, question: Question, parts: Iterable[RenderableType]) -> Group:
    """Some parts under a title, with a blank line before each."""
    title = Text.assemble(safe(attacker, "bold"), " against ", safe(target, "bold"), safe(f": {question}"))
    return Group(title, *(each for part in parts for each in (Text(), part)))


def laid_out(passage: Passage) -> RenderableType:
    """One part of an answer."""
    match passage:
        case Verdict(pieces):
            return Text.assemble(*(safe(piece, "bold" if number % 2 else "") for number, piece in enumerate(pieces)))
        case Remarks(heading, lines):
            return Group(Text(heading, "bold"), *(Padding.indent(safe(line), 2) for line in lines))
        case Chart():
            return _chart(passage)
        case Grid():
            return _table(passage)


def _chart(chart: Chart) -> Table:
    rows = [(str(bar.value), bar.exactly, bar.at_least, _bar(bar.share)) for bar in chart.bars]
    table = _table(Grid((chart.heading, "Exactly", "At least", ""), rows, numbers_from=0))
    table.columns[-1].justify, table.columns[-1].style, table.columns[-1].no_wrap = "left", "cyan", True
    return table


def _bar(share: float) -> str:
    whole, eighths = divmod(round(share * _BAR_WIDTH * 8), 8)
    return "#" * whole if stdout.options.ascii_only else "█" * whole + _EIGHTHS[eighths].strip()


def _table(grid: Grid) -> Table:
    table = Table(box=None, pad_edge=False)
    for number, heading in enumerate(grid.headings):
        table.add_column(heading, justify="right" if number >= grid.numbers_from else "left")
    for row in grid.rows:
        table.add_row(*map(safe, row))
    return table
