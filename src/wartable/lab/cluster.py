"""Plays battles on the workers of a Dask scheduler."""

import time
from collections import deque
from collections.abc import Callable, Generator, Iterable, Sequence
from concurrent.futures import CancelledError
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice
from threading import Event, Lock
from typing import Any

import msgspec
from distributed import Client, Future, KilledWorker

from wartable.bots.registry import bot_named
from wartable.errors import BadInputError, WartableError
from wartable.lab.batch import Batch
from wartable.lab.release import release
from wartable.lab.results import Result
from wartable.lab.tuning import tune_process
from wartable.lab.workers import AHEAD, GLANCE, Fixture, StoppedError

_ROLL_CALL = 1.0
"""Seconds between counts of the workers."""
_SAME_RELEASE = "Install the same wartable on the scheduler and on every worker."
_one_at_a_time = Lock()


@dataclass(frozen=True)
class Cluster:
    """A scheduler's address. Workers may join and leave while a batch is played."""

    address: str
    warn: Callable[[str], None]
    patience: float = 15.0
    """Seconds to wait for the scheduler, and for it to have a worker."""

    def play(self, batches: Sequence[Batch], fixtures: Iterable[Fixture], stop: Event) -> Generator[Result, None, None]:
        """See `Workers`."""
        with self._connect() as client, suppress(StoppedError):
            try:
                yield from _Sitting(self, client, batches, stop).play(fixtures)
            except (OSError, CancelledError) as error:
                raise WartableError(f"The scheduler at {self.address} was lost. Start it again.") from error

    def _connect(self) -> Any:
        try:
            return Client(self.address, timeout=self.patience, set_as_default=False)  # type: ignore[no-untyped-call]
        except (OSError, ValueError, TypeError, RuntimeError, OverflowError) as error:
            raise BadInputError(
                f"No Dask scheduler answers at '{self.address}': {error}. Start one with `dask scheduler`, and give "
                "the address that it prints, such as tcp://192.168.1.5:8786."
            ) from error


class _Sitting:
    """One connection's work."""

    def __init__(self, cluster: Cluster, client: Any, batches: Sequence[Batch], stop: Event) -> None:
        self._cluster, self._client, self._batches, self._stop = cluster, client, batches, stop
        self._encoded = [msgspec.msgpack.encode(batch) for batch in batches]
        self._workers = 0
        self._next_roll_call = 0.0

    def play(self, fixtures: Iterable[Fixture]) -> Generator[Result, None, None]:
        self._call_the_roll()
        self._check_workers()
        waiting = iter(fixtures)
        sent: deque[tuple[Fixture, Future[bytes]]] = deque()
        while True:
            room = max(0, AHEAD * self._workers - len(sent))
            sent.extend((fixture, self._submit(fixture)) for fixture in islice(waiting, room))
            if not sent:
                return
            fixture, future = sent.popleft()
            result = self._result(future)
            if result is None:
                # Dask blames every battle that was queued on a worker that died, so this one is tried alone.
                for _, other in sent:
                    self._result(other)
                result = self._result(self._submit(fixture))
            yield result or self._batches[fixture.batch].failed(fixture.number, "each worker that tried it died")

    def _submit(self, fixture: Fixture) -> "Future[bytes]":
        arguments = release(), self._encoded[fixture.batch], fixture.number
        future: Future[bytes] = self._client.submit(play_battle, *arguments, pure=False, priority=-fixture.number)
        return future

    def _result(self, future: "Future[bytes]") -> Result | None:
        """None if its workers died. It is fetched only once it is done: Dask mishandles a fetch that is cut short."""
        done = Event()
        future.add_done_callback(lambda _: done.set())  # type: ignore[no-untyped-call]
        while not self._stop.is_set():
            self._call_the_roll()
            if not done.wait(GLANCE):
                continue
            try:
                return msgspec.msgpack.decode(future.result(self._cluster.patience), type=Result)
            except TimeoutError:
                continue
            except KilledWorker:
                return None
            except (WartableError, OSError, CancelledError):
                raise
            except Exception as error:
                raise BadInputError(f"The cluster cannot play a battle: {error!r}. {_SAME_RELEASE}") from error
        raise StoppedError

    def _call_the_roll(self) -> None:
        """Count the workers, if that is due, and wait for a while if there are none."""
        if (started := time.monotonic()) < self._next_roll_call:
            return
        while not (workers := self._client.nthreads()):
            if self._stop.wait(GLANCE):
                raise StoppedError
            if time.monotonic() - started > self._cluster.patience:
                raise BadInputError(
                    f"The scheduler at {self._cluster.address} has no workers. Start some with "
                    f"`dask worker {self._cluster.address} --nworkers=-1 --nthreads 1`."
                )
        self._workers, self._next_roll_call = len(workers), time.monotonic() + _ROLL_CALL

    def _check_workers(self) -> None:
        for worker, found in self._client.run(release, on_error="return").items():
            if found != release() and not isinstance(found, OSError):  # which is a worker that has just left
                has = f"has wartable {found}" if isinstance(found, str) else f"cannot run wartable ({found})"
                raise BadInputError(f"The worker at {worker} {has}, and this is {release()}. {_SAME_RELEASE}")
        if any(threads > 1 for threads in self._client.nthreads().values()):
            self._cluster.warn(
                "a worker plays one battle at a time, however many threads it has. To use every core, start workers "
                "with `--nworkers=-1 --nthreads 1`."
            )


def play_battle(wanted: str, batch: bytes, number: int) -> bytes:
    """What a worker runs. One that joined late has not been checked, so it checks itself."""
    if wanted != release():
        raise BadInputError(f"A worker has wartable {release()}, and this is {wanted}. {_SAME_RELEASE}")
    with _one_at_a_time:
        return msgspec.msgpack.encode(_prepared(batch).play(number))


@lru_cache(maxsize=32)
def _prepared(encoded: bytes) -> Batch:
    tune_process()
    batch = msgspec.msgpack.decode(encoded, type=Batch)
    try:
        for name in batch.bots:
            bot_named(name, seed=0, trusted=batch.bots)
    except BadInputError as error:
        raise BadInputError(f"On a worker: {error}") from error
    return batch
