"""The planner against the greedy bot, in mirror battles with each starter army, on each side and in every mission."""

import argparse
from collections import Counter, defaultdict
from collections.abc import Sequence

from wartable import load_army
from wartable.dice import derive_seed
from wartable.lab.batch import Batch
from wartable.lab.results import Result
from wartable.lab.statistics import wilson_interval

STARTERS = "imperial-fists-1000", "sons-of-horus-1000"
BOTS = "planner", "greedy"


def summary(results: Sequence[Result]) -> str:
    """The first bot's record. Draws, and battles that failed, are not wins."""
    ends = Counter(
        "failed" if each.failure else {(0,): "won", (): "drawn"}.get(each.winners, "lost") for each in results
    )
    low, high = wilson_interval(ends["won"], len(results))
    lead = sum(each.vp[0] - each.vp[1] for each in results if each.vp) / len(results)
    record = ", ".join(f"{ends[end]:3} {end}" for end in ("won", "drawn", "lost", "failed"))
    return f"{record}: wins {ends['won'] / len(results):.1%} ({low:.0%} to {high:.0%}), lead {lead:+.1f} VP"


def main() -> None:
    """Print the record by army, by mission, by who went first, and in all."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("armies", nargs="*", default=STARTERS, metavar="ARMY", help="each plays its own mirror")
    parser.add_argument("--bots", nargs=2, default=BOTS, metavar="BOT", help="the record is the first one's")
    parser.add_argument("--games", type=int, default=200, help="in all")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--jobs", type=int, default=1)
    options = parser.parse_args()

    groups: list[defaultdict[str, list[Result]]] = [defaultdict(list) for _ in range(4)]
    for number, name in enumerate(options.armies):
        batch = Batch((load_army(name),) * 2, tuple(options.bots), derive_seed(options.seed, "mirror", number))
        for result in batch.play_all(options.games // len(options.armies), options.jobs):
            turn = "going first" if result.first_turn == 0 else "going second"
            for group, label in zip(groups, (name, result.mission, turn, "in all"), strict=True):
                group[label].append(result)
            if result.failure:
                print(f"{name}, {result.mission}, seed {result.seed} failed: {result.failure}")
    for group in groups:
        print(*(f"{label:22} {summary(results)}" for label, results in sorted(group.items())), sep="\n", end="\n\n")


if __name__ == "__main__":
    main()
