"""The runs that are kept in the player's home folder, and the playing of them, one at a time."""

import logging
import secrets
import threading
import time
from concurrent.futures import Future, ThreadPoolExecutor, wait
from datetime import UTC, datetime
from functools import lru_cache
from http import HTTPStatus
from pathlib import Path
from typing import NamedTuple

from fastapi import HTTPException

from wartable.errors import BadInputError, WartableError
from wartable.files import make_folder, remove
from wartable.lab.batch import Batch
from wartable.lab.runs import Run
from wartable.lab.saved import Goal, SavedRun
from wartable.lab.tuning import cores
from wartable.lab.workers import Processes
from wartable.web.lobby.shelf import Stock

_SUFFIX = ".run"
_RUNS_REMEMBERED = 256


class Sitting:
    """A run from when it is asked for until it is done, stopped or broken."""

    def __init__(self, run: Run, queue: ThreadPoolExecutor) -> None:
        self.run, self.fault = run, ""
        self._stop, self._before, self._started = threading.Event(), run.played, 0.0
        self._future: Future[None] = queue.submit(self._play)

    @property
    def is_over(self) -> bool:
        """Whether it has had its turn."""
        return self._future.done()

    @property
    def is_waiting(self) -> bool:
        """Whether another run is still ahead of it."""
        return not (self._future.running() or self.is_over)

    @property
    def seconds_left(self) -> float | None:
        """At its pace since its first battle, which also had to wait for the workers to start."""
        played = self.run.played - self._before - 1
        pace = (time.monotonic() - self._started) / played if played > 0 else None
        return pace and pace * (self.run.expected - self.run.played)

    def stop(self) -> None:
        """Abandon the battles in progress, and return when the file will be written no more."""
        self._stop.set()
        if not self._future.cancel():
            wait([self._future])

    def _play(self) -> None:
        """A core is left for the server and for the bots of games being played."""
        try:
            for _ in self.run.play(Processes(max(1, cores() - 1)), self._stop):
                self._started = self._started or time.monotonic()
        except WartableError as error:
            self.fault = str(error)
        except Exception:
            logging.getLogger(__name__).exception("A run broke off.")
            self.fault = "That is a fault in wartable, and the server's terminal has the details."


class Kept(NamedTuple):
    """A run as a page tells of it."""

    key: str
    run: Run
    updated: datetime
    sitting: Sitting | None
    """While it is being played, or is waiting to be."""
    fault: str
    """Why it last broke off, if it did."""


class Bench:
    """A folder of runs, which the commands share. A run's key is its file's name without the extension."""

    def __init__(self, folder: Path) -> None:
        self._folder, self._queue, self._lock = folder, ThreadPoolExecutor(1), threading.RLock()
        self._sittings: dict[str, Sitting] = {}

    def stock(self) -> Stock[Kept]:
        """Every run, with the latest first."""
        sound, damaged = [], {}
        for key, path in self._files().items():
            try:
                sound.append(self._kept(key, path))
            except BadInputError as error:
                damaged[key] = str(error)
        return Stock({kept.key: kept for kept in sorted(sound, key=lambda kept: kept.updated, reverse=True)}, damaged)

    def get(self, key: str) -> Kept:
        """One run."""
        return self._kept(key, self._file(key))

    def start(self, batch: Batch, names: list[str], games: int) -> str:
        """Begin a run, and give its key."""
        make_folder(self._folder)
        key = secrets.token_hex(4)
        SavedRun.create(self._folder / f"{key}{_SUFFIX}", [batch], names, Goal(games))
        self.resume(key)
        return key

    def resume(self, key: str, games: int | None = None) -> None:
        """Play a run on, to its own goal or to so many battles. Only built-in bots are ever trusted here."""
        saved = SavedRun.open(self._file(key))
        run = Run(saved, saved.goal() if games is None else Goal(games))
        run.check_playable(trusted=())
        with self._lock:
            if key not in self._sittings or self._sittings[key].is_over:
                self._sittings[key] = Sitting(run, self._queue)

    def stop(self, key: str) -> None:
        """Stop a run, keeping what has been played."""
        if sitting := self._sittings.get(key):
            sitting.stop()

    def delete(self, key: str) -> None:
        """Stop a run, and delete it."""
        with self._lock:
            self.stop(key)
            self._sittings.pop(key, None)
            remove(self._file(key))

    def close(self) -> None:
        """Stop every run."""
        self._queue.shutdown(wait=False, cancel_futures=True)
        for sitting in list(self._sittings.values()):
            sitting.stop()

    def _kept(self, key: str, path: Path) -> Kept:
        sitting = self._sittings.get(key)
        live = sitting if sitting and not sitting.is_over else None
        status = path.stat()
        run = live.run if live else _counted(path, status.st_mtime_ns, status.st_size)
        return Kept(key, run, datetime.fromtimestamp(status.st_mtime, UTC), live, sitting.fault if sitting else "")

    def _files(self) -> dict[str, Path]:
        return {path.stem: path for path in self._folder.glob(f"*{_SUFFIX}")}

    def _file(self, key: str) -> Path:
        if (path := self._files().get(key)) is None:
            raise HTTPException(HTTPStatus.NOT_FOUND, f"There is no run '{key}'. It may have been deleted.")
        return path


@lru_cache(_RUNS_REMEMBERED)
def _counted(path: Path, *_edition: int) -> Run:
    saved = SavedRun.open(path)
    return Run(saved, saved.goal())
