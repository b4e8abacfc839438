"""How much sooner `wartable simulate` ends with two processes than with one. It needs two idle cores."""

import argparse
import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from wartable.table.warm_up import warm_up

ARMIES = "imperial-fists-2000", "sons-of-horus-2000"


def simulate(games: int, jobs: int) -> tuple[float, list[int]]:
    """The whole command's time by the clock, start-up included, and its wins."""
    with tempfile.TemporaryDirectory() as folder:
        options = "--games", str(games), "--jobs", str(jobs), "--seed", "1", "--save", str(Path(folder, "timed.run"))
        started = time.perf_counter()
        printed = subprocess.check_output([sys.executable, "-m", "wartable", "simulate", *ARMIES, *options, "--json"])
        return time.perf_counter() - started, json.loads(printed)["wins"]


def main() -> None:
    """Print both times and their ratio."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=200)
    options = parser.parse_args()

    warm_up()
    (one, wins), (two, same_wins) = (simulate(options.games, jobs) for jobs in (1, 2))
    if wins != same_wins:
        raise SystemExit(f"the results differ: {wins} and {same_wins}")
    print(f"{options.games} battles: {one:.1f} s in one process, {two:.1f} s in two, {one / two:.2f} times as fast")


if __name__ == "__main__":
    main()
