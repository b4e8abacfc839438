"""One sitting of a run: playing it with a progress bar, until it is done or Ctrl-C is pressed, and telling of it."""

import signal
import time
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from threading import Event

import typer
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn

from wartable import files
from wartable.cli import run_results
from wartable.cli.lineup import compile_geometry
from wartable.cli.output import check_outputs, print_json, safe, stderr, warn
from wartable.cli.run_options import command_for, watch_command
from wartable.errors import BadInputError, WartableError
from wartable.lab.report.spreadsheets import battles_csv, units_csv
from wartable.lab.runs import Run
from wartable.lab.saved import Goal, SavedRun
from wartable.lab.tuning import cores
from wartable.lab.workers import Workers, local_workers

INTERRUPTED = 130


@dataclass(frozen=True)
class Sitting:
    """The options that say where battles are played and what is written, and that change no result."""

    jobs: int | None
    scheduler: str | None
    report: Path | None
    csv: Path | None
    units_csv: Path | None
    as_json: bool

    def check(self, save: Path | None, inputs: Sequence[str | Path | None]) -> None:
        """Refuse now what would otherwise go wrong after the battles are played."""
        check_outputs([save, self.report, self.csv, self.units_csv], inputs)
        if self.scheduler is None:
            return
        if self.jobs is not None:
            raise BadInputError("--jobs is for this machine, and --scheduler uses all its workers. Leave one out.")
        if not self.scheduler.strip():
            raise BadInputError("--scheduler needs the address that `dask scheduler` prints.")
        if find_spec("distributed") is None:
            raise BadInputError(
                '--scheduler needs Dask, which is an extra. In wartable\'s folder, run: pip install ".[dask]"'
            )

    def carry_on(self, saved: SavedRun, goal: Goal, trusted: Collection[str]) -> None:
        """Play what a run still needs, print its results, and write what was asked for."""
        run = Run(saved, goal)
        unapplied = tuple(dict.fromkeys(rule for batch in run.batches for rule in batch.unapplied()))
        seconds = 0.0 if run.is_done else self._play(run, trusted)

        run_results.warn_of_troubles(run)
        if self.as_json:
            print_json(run_results.document(run, seconds, unapplied))
        else:
            run_results.print_results(run, seconds, unapplied)
        if not run.is_done:
            _tell(f"Stopped. {self._way_on(run)}")
            raise typer.Exit(INTERRUPTED)
        self._write(run)
        if not self.as_json:
            self._suggest(run)

    def _play(self, run: Run, trusted: Collection[str]) -> float:
        run.check_playable(trusted)
        if self.scheduler is None:
            compile_geometry()
        started, before, width = time.perf_counter(), run.played, len(run.batches)
        try:
            with _stopped_by_ctrl_c() as stop, _progress_bar() as bar:
                task = bar.add_task("", total=width * run.expected, completed=width * run.played)
                for _ in run.play(self._workers(run), stop, trusted):
                    so_far = run_results.so_far(run, pace=(time.perf_counter() - started) / (run.played - before))
                    bar.update(task, description=so_far, total=width * run.expected, completed=width * run.played)
        except WartableError as error:
            if not run.played:
                raise
            raise WartableError(f"{error}\n{self._way_on(run)}") from error
        return round(time.perf_counter() - started, 2)

    def _workers(self, run: Run) -> Workers:
        if self.scheduler is None:
            return local_workers(min(self.jobs or cores(), len(run.batches) * (run.goal.games - run.played)))
        from wartable.lab.cluster import Cluster

        return Cluster(self.scheduler, warn)

    def _write(self, run: Run) -> None:
        if self.csv:
            files.write_bytes(self.csv, battles_csv(run))
        if self.units_csv:
            files.write_bytes(self.units_csv, units_csv(run))
        if self.report:
            from wartable.lab.report.page import report_page

            files.write_bytes(self.report, report_page(run, partial(watch_command, run.saved)).encode(errors="replace"))
            _tell(f"Open the report in a browser: {self.report.resolve().as_uri()}")

    def _suggest(self, run: Run) -> None:
        if not self.report:
            _tell(f"For a report: {command_for('resume', run.saved, ['--report', 'report.html'])}", "dim")
        _tell(f"To play more: {command_for('resume', run.saved, ['--games', 2 * run.played])}", "dim")
        _tell(f"To watch one: {watch_command(run.saved, batch=0, number=0)}", "dim")

    def _way_on(self, run: Run) -> str:
        given = {"--jobs": self.jobs, "--scheduler": self.scheduler, "--report": self.report}
        given |= {"--csv": self.csv, "--units-csv": self.units_csv}
        options = [word for flag, value in given.items() if value for word in (flag, value)] + ["--json"] * self.as_json
        return f"What was played is kept. To go on: {command_for('resume', run.saved, options)}"


def _tell(message: str, style: str = "") -> None:
    stderr.print(safe(message, style), soft_wrap=True)


def _progress_bar() -> Progress:
    return Progress(
        BarColumn(bar_width=20),
        MofNCompleteColumn(),
        TextColumn("{task.description}"),
        console=stderr,
        transient=True,
        refresh_per_second=2,
        disable=not stderr.is_terminal,
    )


@contextmanager
def _stopped_by_ctrl_c() -> Iterator[Event]:
    """An event that Ctrl-C sets, so that it breaks no battle and no line of the file. A second one interrupts."""
    stop = Event()

    def ask_to_stop(*_: object) -> None:
        signal.signal(signal.SIGINT, signal.default_int_handler)
        stop.set()

    before = signal.signal(signal.SIGINT, ask_to_stop)
    try:
        yield stop
    finally:
        signal.signal(signal.SIGINT, before)
