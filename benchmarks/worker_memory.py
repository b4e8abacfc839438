"""The resident memory of a worker process, and of the process that it works for, over a long batch."""

import argparse
import multiprocessing
from threading import Event

import psutil  # type: ignore[import-untyped]

from wartable import load_army
from wartable.files import MEGABYTE
from wartable.lab.batch import Batch
from wartable.lab.workers import Fixture, Processes
from wartable.table.warm_up import warm_up

ARMIES = "imperial-fists-2000", "sons-of-horus-2000"
READINGS = 10


def megabytes(pid: int | None = None) -> float:
    """A process's resident memory; this one's if none is named."""
    return float(psutil.Process(pid).memory_info().rss / MEGABYTE)


def main() -> None:
    """Print both after each tenth of the battles."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1000)
    options = parser.parse_args()

    warm_up()
    batch = Batch(tuple(map(load_army, ARMIES)), ("greedy", "greedy"), seed=1)
    fixtures = (Fixture(0, number) for number in range(options.games))
    for played, result in enumerate(Processes(1).play([batch], fixtures, Event()), start=1):
        if result.failure:
            raise SystemExit(f"the battle with seed {result.seed} failed: {result.failure}")
        if played % max(1, options.games // READINGS) == 0:
            (worker,) = multiprocessing.active_children()
            print(
                f"{played:>5} battles: worker {megabytes(worker.pid):.0f} MB, parent {megabytes():.0f} MB", flush=True
            )


if __name__ == "__main__":
    main()
