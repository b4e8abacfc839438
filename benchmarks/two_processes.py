"""How much sooner `wartable simulate` ends with two processes than with one. It needs two idle cores.

The match is a mirror, so the interval that it prints should include one half.
"""

import argparse
import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

from wartable.table.warm_up import warm_up

ARMIES = "imperial-fists-1000", "imperial-fists-1000"


def simulate(games: int, jobs: int) -> tuple[float, dict[str, Any]]:
    """The whole command's time by the clock, start-up included, and its results."""
    with tempfile.TemporaryDirectory() as folder:
        options = "--games", str(games), "--jobs", str(jobs), "--seed", "1", "--save", str(Path(folder, "timed.run"))
        started = time.perf_counter()
        printed = subprocess.check_output([sys.executable, "-m", "wartable", "simulate", *ARMIES, *options, "--json"])
        seconds, results = time.perf_counter() - started, json.loads(printed)
    return seconds, {key: results[key] for key in ("wins", "draws", "failed", "win_rate", "interval")}


def main() -> None:
    """Print both times and their ratio."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=400)
    options = parser.parse_args()

    warm_up()
    (one, results), (two, same_results) = (simulate(options.games, jobs) for jobs in (1, 2))
    if results != same_results:
        raise SystemExit(f"the results differ: {results} and {same_results}")
    print(results)
    print(f"{options.games} battles: {one:.1f} s in one process, {two:.1f} s in two, {one / two:.2f} times as fast")


if __name__ == "__main__":
    main()
