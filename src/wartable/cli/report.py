"""A battle's report in the terminal."""

from collections.abc import Iterator, Sequence

from rich import box
from rich.table import Table
from rich.text import Text

from wartable.cli.output import safe, stdout
from wartable.engine.events import Event
from wartable.engine.narration.lines import Kind, Line, Span, Tone
from wartable.engine.narration.narrator import narrate
from wartable.engine.narration.summary import Summary, summarise
from wartable.engine.setup import Setup

_PLAYER_STYLES = ("bright_blue", "yellow", "green", "magenta")
_TONE_STYLES = {Tone.RULE: "dim", Tone.DIE: "bold", Tone.FAILED_DIE: "dim", Tone.LOSS: "red"}
_INDENTS = {Kind.PREFACE: 2, Kind.ACTION: 2, Kind.STEP: 4, Kind.DETAIL: 6}
_HEADINGS = (Kind.TITLE, Kind.PHASE, Kind.SCORE, Kind.RESULT)
_SET_APART = (Kind.ROUND, Kind.PHASE, Kind.SCORE, Kind.RESULT)
_HANG = 3
"""How much further in than its first row the rest of a long line is set."""


def print_report(setup: Setup, events: Sequence[Event]) -> None:
    """Print a battle turn by turn, and then its summary."""
    stdout.print(Text("\n").join(row for line in narrate(setup, events) for row in _rows(line)), soft_wrap=True)
    summary = summarise(setup, events)
    if summary.outcome is None:
        stdout.print("\nThe battle is not over yet.", style="bold")
    stdout.print(_scores(summary))
    for player in range(len(summary.armies)):
        stdout.print(_tallies(summary, player))


def _rows(line: Line) -> Iterator[Text]:
    """A line as it is printed. Only a terminal has it wrapped: a file or a pipe gets whole lines."""
    if line.kind in _SET_APART:
        yield Text()
    text = Text.assemble(*map(_styled, line.spans), style="bold" if line.kind in _HEADINGS else "")
    if line.kind is Kind.ROUND:
        text = Text.assemble("== ", text, " ==", style="bold reverse")
    indent = _INDENTS.get(line.kind, 0)
    width = max(stdout.width - indent - _HANG, 20)
    first, *rest = text.wrap(stdout, width) if stdout.is_terminal else [text]
    yield Text.assemble(" " * indent, first)
    yield from (Text.assemble(" " * (indent + _HANG), row) for row in rest)


def _styled(span: Span) -> Text:
    return safe(span.text, _TONE_STYLES.get(span.tone, "") if span.player is None else _style_of(span.player))


def _style_of(player: int) -> str:
    return _PLAYER_STYLES[player % len(_PLAYER_STYLES)]


def _scores(summary: Summary) -> Table:
    table = Table(box=box.SIMPLE, show_footer=True)
    table.add_column("Victory points", footer="Total")
    for player, army in enumerate(summary.armies):
        table.add_column(safe(army, _style_of(player)), footer=str(summary.vp[player]), justify="right")
    for objective in summary.objectives:
        table.add_row(safe(objective.name), *map(str, objective.vp))
    return table


def _tallies(summary: Summary, player: int) -> Table:
    table = Table(box=box.SIMPLE)
    table.add_column(safe(summary.armies[player], _style_of(player)))
    for heading in ("Models", "Lost", "Kills"):
        table.add_column(heading, justify="right")
    table.add_column()
    for unit in summary.units:
        if unit.player == player:
            fate = Text("destroyed" if unit.lost == unit.models else "", _TONE_STYLES[Tone.LOSS])
            table.add_row(safe(unit.name), str(unit.models), str(unit.lost), str(unit.kills), fate)
    return table
