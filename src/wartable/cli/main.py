"""The `wartable` command."""

import atexit
import errno
import gc
import io
import os
import sys
from typing import Annotated

import typer

from wartable.cli import army, battle, campaign, odds, play, replay, simulate, watch
from wartable.cli.output import complain
from wartable.errors import WartableError
from wartable.lab.tuning import tune_process

BAD_INPUT = 2
PIPE_CLOSED = 1

app = typer.Typer(
    help="A referee, opponent and analyst for miniatures wargames.",
    epilog="Example: wartable play",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
app.command(epilog="Example: wartable play --host 0.0.0.0")(play.play)
app.command(epilog="Example: wartable battle mine.rosz theirs.rosz --html replay.html")(battle.battle)
app.command(epilog="Example: wartable replay battle.record --audit")(replay.replay)
app.command(epilog="Example: wartable odds mine.rosz tactical theirs.rosz terminators --range 9")(odds.odds)
app.command(epilog="Example: wartable matchup mine.rosz theirs.rosz --html matchup.html")(odds.matchup)
app.command(epilog="Example: wartable simulate mine.rosz sons-of-horus-2000 --games 200")(simulate.simulate)
app.command(epilog="Example: wartable compare mine.rosz changed.rosz theirs.rosz --precision 5")(simulate.compare)
app.command(epilog="Example: wartable resume 3f9a1c --games 1000 --report report.html")(simulate.resume)
app.command(epilog="Example: wartable watch 3f9a1c 17 --html replay.html")(watch.watch)
app.command(epilog="Example: wartable missions --json")(battle.missions)
app.add_typer(army.app, name="army")
app.add_typer(campaign.app, name="campaign")


def _print_version(is_asked: bool) -> None:
    if is_asked:
        from wartable.lab.release import release

        print(f"wartable {release()}")
        raise typer.Exit


@app.callback()
def _options(
    _: Annotated[
        bool, typer.Option("--version", help="Print the version and exit.", callback=_print_version, is_eager=True)
    ] = False,
) -> None:
    pass


def main() -> None:
    """Run a command. An error that is meant for the player becomes a message and exit status 2."""
    tune_process()
    atexit.register(gc.freeze)  # or Python walks all that was imported as it ends, for a sixth of a short command
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a Windows pipe cannot encode every name
    try:
        try:
            app(prog_name="wartable")
        finally:
            sys.stdout.flush()
    except WartableError as error:
        complain(error)
        sys.exit(BAD_INPUT)
    except OSError as error:
        if _is_a_closed_pipe(error):
            _abandon_output()
            sys.exit(PIPE_CLOSED)
        if error.errno not in (errno.ENOSPC, errno.EDQUOT):
            raise
        _abandon_output()
        complain("The disk is full. All that was saved before is as it was. Make some room, and try again.")
        sys.exit(BAD_INPUT)


def _is_a_closed_pipe(error: OSError) -> bool:
    """Windows calls a write to one an invalid argument."""
    is_invalid = error.errno == errno.EINVAL and error.filename is None
    return isinstance(error, BrokenPipeError) or (is_invalid and sys.platform == "win32")


def _abandon_output() -> None:
    """Python flushes standard output again as it exits, which would fail aloud."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
