"""The options that `simulate`, `compare` and `resume` share, and where their runs are kept."""

import os
import secrets
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, TypeAlias

import typer

from wartable.errors import BadInputError, did_you_mean
from wartable.lab.shell import command_line
from wartable.lab.tuning import MOST_JOBS

if TYPE_CHECKING:
    from wartable.lab.saved import Goal, SavedRun

USUAL_GAMES = 100
MOST_GAMES = 1_000_000
FINEST, COARSEST = 0.5, 50
_SUFFIX = ".run"

RunArgument: TypeAlias = Annotated[
    str, typer.Argument(metavar="RUN", help="The name that a run was given as it ended, or its --save file.")
]
GamesOption: TypeAlias = Annotated[
    int | None,
    typer.Option("--games", metavar="N", min=1, max=MOST_GAMES, help=f"How many battles; {USUAL_GAMES} in a new run."),
]
PrecisionOption: TypeAlias = Annotated[
    float | None,
    typer.Option(
        "--precision", metavar="PERCENT", help="Stop once the interval is this close either way, or at --games."
    ),
]
MissionsOption: TypeAlias = Annotated[
    str | None,
    typer.Option(
        "--mission", metavar="ID|FILE", help="See `wartable missions`, or give your own. Each in turn if left out."
    ),
]
FixedSidesOption: TypeAlias = Annotated[
    bool, typer.Option("--fixed-sides", help="Keep the first army as the first player, in place of alternating.")
]
JobsOption: TypeAlias = Annotated[
    int | None, typer.Option("--jobs", metavar="N", min=1, max=MOST_JOBS, help="Processes; one a core if left out.")
]
SchedulerOption: TypeAlias = Annotated[
    str | None, typer.Option("--scheduler", metavar="ADDRESS", help="Play on the workers of this Dask scheduler.")
]
SaveOption: TypeAlias = Annotated[
    Path | None,
    typer.Option("--save", metavar="FILE", help="Keep the run here. If it is here already, go on.", readable=False),
]
ReportOption: TypeAlias = Annotated[
    Path | None, typer.Option("--report", metavar="OUT", help="Write a report that opens in a browser.", readable=False)
]
CsvOption: TypeAlias = Annotated[
    Path | None, typer.Option("--csv", metavar="OUT", help="Write a row for each battle.", readable=False)
]
UnitsCsvOption: TypeAlias = Annotated[
    Path | None,
    typer.Option("--units-csv", metavar="OUT", help="Write a row for each unit in each battle.", readable=False),
]
OwnBotsOption: TypeAlias = Annotated[
    str | None, typer.Option("--bots", metavar="A,B", help="The run's bots again, if one of them is your own.")
]


def goal_from(games: int | None, precision: float | None) -> "Goal":
    """The goal that the options set."""
    from wartable.lab.saved import Goal

    if precision is not None and not FINEST <= precision <= COARSEST:
        raise BadInputError(
            f"--precision is in percentage points, from {FINEST} to {COARSEST}, and cannot be {precision:g}. "
            "For a win rate within 5% either way, give 5."
        )
    return Goal(games or (USUAL_GAMES if precision is None else MOST_GAMES), precision)


def new_run_file() -> Path:
    """A place for a run that the player has given none."""
    folder = _runs_folder()
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise BadInputError(
            f"{folder}: the run cannot be kept there: {error.strerror}. Give --save FILE, or set WARTABLE_HOME."
        ) from error
    while (path := folder / f"{secrets.token_hex(3)}{_SUFFIX}").exists():
        pass
    return path


def saved_run(named: str) -> "SavedRun":
    """The run that has a name, or is in a file."""
    from wartable.lab.saved import SavedRun

    kept = {path.stem: path for path in _runs_folder().glob(f"*{_SUFFIX}")}
    if named not in kept and not os.path.lexists(named):
        raise BadInputError(
            f"{named}: there is no such file, and no run of that name in {_runs_folder()}.{did_you_mean(named, kept)}"
        )
    return SavedRun.open(kept.get(named, Path(named)))


def own_bots(saved: "SavedRun", typed: str | None) -> tuple[str, ...]:
    """The bots that the player has named again, which must be the run's."""
    from wartable.bots.registry import bot_names

    bots = saved.batches[0].bots
    if typed is not None and bot_names(typed, len(bots)) != bots:
        raise BadInputError(f"{saved.path}: its bots are {','.join(bots)}. To play with others, start a new run.")
    return () if typed is None else bots


def command_for(verb: str, saved: "SavedRun", options: Sequence[object] = ()) -> str:
    """A command about a run, quoted for this system's shell."""
    from wartable.bots.registry import BOTS

    name = saved.path.stem if saved.path == _runs_folder() / f"{saved.path.stem}{_SUFFIX}" else saved.path.absolute()
    bots = saved.batches[0].bots
    named_again = () if set(bots) <= set(BOTS) else ("--bots", ",".join(bots))
    return command_line(("wartable", verb, name, *options, *named_again))


def watch_command(saved: "SavedRun", batch: int, number: int) -> str:
    """The command that draws one battle of a run."""
    which = ["--list", batch % 2 + 1, "--opponent", batch // 2 + 1] if len(saved.batches) > 1 else []
    return command_for("watch", saved, [number, *which, "--html", "replay.html"])


def _runs_folder() -> Path:
    from wartable.store.database import home_folder

    return home_folder() / "runs"
