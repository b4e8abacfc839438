"""CPU time for a battle with ten times the models on ten times the area, against the 1,000-point starters' own."""

import argparse
import math
import statistics
import time

from msgspec.structs import replace

from wartable import load_army
from wartable.armies.army import Army
from wartable.lab.batch import Batch
from wartable.lab.tuning import tune_process
from wartable.table.generator import generate_table
from wartable.table.terrain import Table
from wartable.table.warm_up import warm_up

ARMIES = "imperial-fists-1000", "sons-of-horus-1000"


def repeated(army: Army, times: int) -> Army:
    """An army with its units over again, each copy with transports of its own."""
    units = (
        replace(unit, parent=None if unit.parent is None else unit.parent + copy * len(army.units))
        for copy in range(times)
        for unit in army.units
    )
    return replace(army, units=tuple(units))


def cpu_seconds(times: int, number: int) -> float:
    """Play one battle with each army's units repeated, on a table of the usual shape, and say how it went."""
    armies = tuple(repeated(load_army(name), times) for name in ARMIES)
    usual, stretch = Table(), math.sqrt(times)
    started = time.process_time()
    table = generate_table(number, round(usual.width * stretch), round(usual.depth * stretch))
    result, game = Batch(armies, ("greedy", "greedy"), seed=1, table=table).fight(number)
    seconds = time.process_time() - started
    if game is None or result.ledger is None:
        raise SystemExit(f"the battle with seed {result.seed} failed: {result.failure}")
    state, slain = game.battle.state, sum(unit.models - unit.models_left for unit in result.ledger.units)
    print(
        f"{result.mission}, {table.width:g} by {table.depth:g}: {len(state.models)} models, {slain} slain, "
        f"{state.decisions} decisions, {seconds:.2f} CPU seconds",
        flush=True,
    )
    return seconds


def main() -> None:
    """Print each battle, and the ratio of the means. The first of each size fills the caches, and is not counted.

    The sizes take turns, so that a machine whose speed drifts is fair to both.
    """
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=10, help="of each size; ten make up every mission and seat")
    parser.add_argument("--times", type=int, default=10)
    options = parser.parse_args()

    tune_process()
    warm_up()
    pairs = [(cpu_seconds(1, number), cpu_seconds(options.times, number)) for number in range(options.games + 1)]
    small, large = map(statistics.mean, zip(*pairs[1:], strict=True))
    print(f"mean {small:.2f} and {large:.2f} CPU seconds: {large / small:.1f} times the CPU")


if __name__ == "__main__":
    main()
