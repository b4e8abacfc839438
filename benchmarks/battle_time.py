"""CPU time for one battle between greedy bots on generated terrain, by default with the 2,000-point starters."""

import argparse
import cProfile
import pstats
import statistics
import time

from wartable import load_army
from wartable.lab.batch import Batch
from wartable.lab.tuning import tune_process
from wartable.table.warm_up import warm_up

ARMIES = "imperial-fists-2000", "sons-of-horus-2000"


def cpu_seconds(batch: Batch, number: int) -> float:
    """The time that one battle takes, with its set-up."""
    started = time.process_time()
    result = batch.play(number)
    if result.failure:
        raise SystemExit(f"the battle with seed {result.seed} failed: {result.failure}")
    return time.process_time() - started


def main() -> None:
    """Print the first battle's time, which fills the caches, and then the spread of the rest."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--armies", nargs=2, default=ARMIES, metavar="ARMY")
    parser.add_argument("--games", type=int, default=30)
    parser.add_argument("--profile", action="store_true", help="also show where the time goes")
    options = parser.parse_args()

    tune_process()
    warm_up()
    batch = Batch(tuple(map(load_army, options.armies)), ("greedy", "greedy"), seed=1)
    first, *rest = (cpu_seconds(batch, number) for number in range(options.games + 1))
    print(f"first battle: {first:.2f} CPU seconds")
    print(f"next {len(rest)}: mean {statistics.mean(rest):.2f}, least {min(rest):.2f}, most {max(rest):.2f}")
    if options.profile:
        with cProfile.Profile() as profile:
            for number in range(1, 6):
                batch.play(number)
        pstats.Stats(profile).strip_dirs().sort_stats("cumulative").print_stats(40)


if __name__ == "__main__":
    main()
