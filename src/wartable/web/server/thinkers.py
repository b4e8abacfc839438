"""The processes in which bots think. In the server's own they would hold Python's lock, and stall every game."""

import asyncio
import gc
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Executor, Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool

from wartable.lab.tuning import COLLECT_AFTER
from wartable.table.warm_up import warm_up

MOST_PROCESSES = 4
"""Each is started only when all the others are busy."""
_NICENESS = 10


def process_pool() -> Executor:
    """Workers that give way to the server, and end with it."""
    return ProcessPoolExecutor(MOST_PROCESSES, multiprocessing.get_context("spawn"), _prepare_worker)


class Thinkers:
    """Runs errands, first come first served. One worker starts at once, so that the first bot need not wait for it."""

    def __init__(self, new_pool: Callable[[], Executor]) -> None:
        self._new_pool = new_pool
        self._pool = new_pool()
        self._submit(bytes)

    async def run(self, work: Callable[[bytes], bytes], errand: bytes) -> bytes:
        """The result of an errand. If a worker has been killed, it is tried once more on new ones."""
        pool = self._pool
        try:
            return await asyncio.wrap_future(self._submit(work, errand))
        except BrokenProcessPool:
            if self._pool is pool:
                self._pool = self._new_pool()
            return await asyncio.wrap_future(self._submit(work, errand))

    def close(self) -> None:
        """Let the workers end."""
        self._pool.shutdown(cancel_futures=True)

    def _submit(self, work: Callable[..., bytes], *arguments: bytes) -> Future[bytes]:
        """A worker that this starts is born deaf to Ctrl+C, which would end it with a traceback as it loads."""
        if sys.platform == "win32":
            return self._pool.submit(work, *arguments)
        mask = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})  # noqa: TID251
        try:
            return self._pool.submit(work, *arguments)
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, mask)  # noqa: TID251


def _prepare_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the server, which then ends its workers
    threading.Thread(target=_end_with_the_server, daemon=True).start()
    if sys.platform != "win32":
        os.nice(_NICENESS)  # noqa: TID251
    warm_up()
    gc.set_threshold(COLLECT_AFTER)
    gc.freeze()


def _end_with_the_server() -> None:
    server = multiprocessing.parent_process()
    assert server is not None, "this runs in a worker"
    server.join()
    os._exit(0)
