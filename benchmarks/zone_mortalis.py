"""CPU time for a Zone Mortalis battle between greedy bots, against that for a 2,000-point battle in the open."""

import argparse
import statistics
import sys

from battle_time import ARMIES, cpu_seconds

from wartable import load_army
from wartable.lab.batch import Batch
from wartable.lab.tuning import tune_process
from wartable.rulesets.hh2.mortalis.missions.catalogue import MORTALIS_MISSIONS
from wartable.table.warm_up import warm_up

BOTS = "greedy", "greedy"


def main() -> int:
    """The two kinds take turns, since a machine's speed drifts. The exit status is 1 if the Zone Mortalis is dearer."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--armies", nargs=2, metavar="ARMY", help="for the Zone Mortalis; by default, its starters")
    parser.add_argument("--games", type=int, default=20, help="of each kind, after one that fills the caches")
    options = parser.parse_args()

    tune_process()
    warm_up()
    in_the_open = Batch(tuple(map(load_army, ARMIES)), BOTS, seed=1)
    among_walls = [
        Batch(tuple(map(load_army, options.armies or mission.starters)), BOTS, seed=1, mission=mission.id)
        for mission in MORTALIS_MISSIONS
    ]
    _, *pairs = (
        (cpu_seconds(in_the_open, number), cpu_seconds(among_walls[number % len(among_walls)], number))
        for number in range(options.games + 1)
    )
    means = []
    for kind, seconds in zip(("in the open", "Zone Mortalis"), zip(*pairs, strict=True), strict=True):
        means.append(statistics.mean(seconds))
        print(f"{kind}: mean {means[-1]:.2f} CPU seconds, least {min(seconds):.2f}, most {max(seconds):.2f}")
    print(f"A Zone Mortalis battle costs {means[1] / means[0]:.2f} times as much.")
    return int(means[1] > means[0])


if __name__ == "__main__":
    sys.exit(main())
