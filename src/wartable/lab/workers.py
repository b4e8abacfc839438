"""What plays a batch's battles: this process, or several. A new process imports this first, so it stays light."""

import multiprocessing
import signal
from collections.abc import Generator, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from multiprocessing.connection import Connection, wait
from threading import Event
from typing import TYPE_CHECKING, NamedTuple, Protocol

from wartable.errors import WartableError
from wartable.lab.tuning import tune_process

if TYPE_CHECKING:
    from wartable.lab.batch import Batch
    from wartable.lab.results import Result

AHEAD = 4
"""How many battles each worker may be ahead of the oldest that is unfinished."""
GLANCE = 0.1
"""Seconds between looks at whether to stop."""
_TRIES = 2


class StoppedError(Exception):
    """A battle was abandoned, because its batch was told to stop."""


class Fixture(NamedTuple):
    """A battle to play: which of some batches, and its number there."""

    batch: int
    number: int


class Workers(Protocol):
    """Somewhere to play battles."""

    def play(
        self, batches: "Sequence[Batch]", fixtures: Iterable[Fixture], stop: Event
    ) -> "Generator[Result, None, None]":
        """A result for each fixture, in order, until `stop` is set or the generator is closed."""


def local_workers(jobs: int) -> Workers:
    """So many processes on this machine. For one, this process serves."""
    return Processes(jobs) if jobs > 1 else ThisProcess()


class ThisProcess:
    """Plays each battle as its result is asked for."""

    def play(
        self, batches: "Sequence[Batch]", fixtures: Iterable[Fixture], stop: Event
    ) -> "Generator[Result, None, None]":
        """See `Workers`."""
        with suppress(StoppedError):
            for batch, number in fixtures:
                yield batches[batch].play(number, stop)


@dataclass(frozen=True)
class Processes:
    """Plays in other processes. The standard pools would not say which battle killed one, nor stop in mid-battle."""

    jobs: int

    def play(
        self, batches: "Sequence[Batch]", fixtures: Iterable[Fixture], stop: Event
    ) -> "Generator[Result, None, None]":
        """See `Workers`."""
        waiting = enumerate(fixtures)
        crew: list[_Worker] = []
        finished: dict[int, Result] = {}
        given = due = 0
        try:
            while not stop.is_set():
                while given - due < AHEAD * self.jobs and sum(each.is_busy for each in crew) < self.jobs:
                    if (task := next(waiting, None)) is None:
                        break
                    if all(each.is_busy for each in crew):
                        crew.append(_Worker(batches))
                    next(each for each in crew if not each.is_busy).give(*task)
                    given += 1
                if due in finished:
                    yield finished.pop(due)
                    due += 1
                elif due == given:
                    return
                else:
                    finished |= _collect(crew, stop)
        finally:
            for worker in crew:
                worker.dismiss()


def _collect(crew: "list[_Worker]", stop: Event) -> "dict[int, Result]":
    ready = wait([each.pipe for each in crew if each.is_busy], GLANCE)
    heard = (each for each in crew if each.pipe in ready and not stop.is_set())
    return {each.place: result for each in heard if (result := each.hear())}


class _Worker:
    """A process with at most one battle. If it dies, another takes its place and tries that battle again."""

    def __init__(self, batches: "Sequence[Batch]") -> None:
        self._batches = batches
        self.is_busy = self._is_ready = False
        self._start()

    def give(self, place: int, fixture: Fixture) -> None:
        self.place, self._fixture, self._deaths, self.is_busy = place, fixture, 0, True
        if self._is_ready:
            self._send(fixture)

    def hear(self) -> "Result | None":
        """Take the process's next message, which is a result unless it has just started or died."""
        try:
            result: Result | None = self.pipe.recv()
        except (EOFError, OSError):
            result = self._replace()
        else:
            if not self._is_ready:
                self._is_ready = True
                self._send(self._batches)
                self._send(self._fixture)
        self.is_busy = result is None
        return result

    def dismiss(self) -> None:
        self._process.kill()
        self._process.join()
        self.pipe.close()

    def _start(self) -> None:
        context = multiprocessing.get_context("spawn")
        self.pipe, theirs = context.Pipe()
        self._process = context.Process(target=_serve, args=(theirs,), daemon=True)
        self._process.start()
        theirs.close()
        self._is_ready = False

    def _send(self, message: object) -> None:
        with suppress(OSError):  # it has died, which `hear` will find
            self.pipe.send(message)

    def _replace(self) -> "Result | None":
        self._process.join(1)
        self.dismiss()
        self._deaths += 1
        ending = f"with exit status {self._process.exitcode}"
        if self._deaths >= _TRIES and not self._is_ready:
            raise WartableError(f"A worker process ended as it started, {ending}. Try again with one job.")
        self._start()
        if self._deaths < _TRIES:
            return None
        return self._batches[self._fixture.batch].failed(self._fixture.number, f"its process died twice, {ending}")


def _serve(pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    tune_process()
    with suppress(EOFError, ConnectionError):  # the parent has gone
        pipe.send(None)
        batches = pipe.recv()
        while True:
            batch, number = pipe.recv()
            pipe.send(batches[batch].play(number))
