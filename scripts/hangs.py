"""Stopping work that never ends."""

import _thread
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def watchdog(seconds: float) -> Iterator[None]:
    """Raises TimeoutError in a block that takes over so many CPU seconds."""
    deadline, finished = time.process_time() + seconds, threading.Event()

    def watch() -> None:
        while not finished.wait(1):
            if time.process_time() > deadline:
                return _thread.interrupt_main()
        return None

    threading.Thread(target=watch, daemon=True).start()
    try:
        yield
    except KeyboardInterrupt as interrupt:
        if time.process_time() <= deadline:
            raise
        raise TimeoutError(f"still going after {seconds} CPU seconds") from interrupt
    finally:
        finished.set()
