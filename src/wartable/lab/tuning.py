"""Suits a process to playing battles, one to a core."""

import gc
import os

MOST_JOBS = 61  # Windows can wait on no more
COLLECT_AFTER = 50_000
"""Imports and battles make many objects and few cycles, so the collector's usual 700 wastes a twentieth of the time."""


def cores() -> int:
    """How many processes can run at once here."""
    allowed = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(allowed or 1, MOST_JOBS)


def tune_process() -> None:
    """Call this first: NumPy reads how many threads it may start as it is imported."""
    gc.set_threshold(COLLECT_AFTER)
    for library in ("OMP", "OPENBLAS", "MKL"):
        os.environ.setdefault(f"{library}_NUM_THREADS", "1")
