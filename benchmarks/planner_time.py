"""CPU time that the planner takes over a turn and its reactions in the next, by default at 3,000 points."""

import argparse
import statistics
import time
from collections import defaultdict

from wartable import load_army
from wartable.bots.registry import bots_for
from wartable.engine.game import Game
from wartable.lab.batch import Batch
from wartable.lab.tuning import tune_process
from wartable.rulesets.registry import new_game, ruleset_named
from wartable.table.warm_up import warm_up

ARMIES = "imperial-fists-3000", "sons-of-horus-3000"


def turn_times(batch: Batch, number: int, *, resuming: bool) -> list[float]:
    """The planner's time in each round of a battle.

    With `resuming`, each Decision is put to a fresh bot on a game that is resumed from its record, which is the most
    that a server ever does. The resuming is counted.
    """
    setup = batch.setup(number)
    game, opened = new_game(setup), ruleset_named(setup.ruleset).open(setup)
    seconds: defaultdict[int, float] = defaultdict(float)
    while decision := game.decision:
        is_timed = setup.played_by[decision.player] == "planner"
        started = time.process_time()
        asked = Game.rejoin(game.record(), opened) if resuming and is_timed and not decision.routine else game
        assert asked.decision is not None
        answer = bots_for(setup)[decision.player].decide(asked.view(decision.player), asked.decision)
        seconds[game.battle.state.round] += is_timed * (time.process_time() - started)
        game.answer(answer)
    return [spent for round_number, spent in seconds.items() if round_number]


def main() -> None:
    """Print the mean turn and the slowest. The first battle finds every cache empty, and is counted."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--armies", nargs=2, default=ARMIES, metavar="ARMY")
    parser.add_argument("--games", type=int, default=4, help="in each manner")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()

    tune_process()
    warm_up()
    armies = tuple(map(load_army, options.armies))
    batches = [Batch(armies, bots, options.seed) for bots in (("planner", "greedy"), ("greedy", "planner"))]
    for manner, resuming in (("resumed at every Decision", True), ("in one game", False)):
        numbers = range(resuming * options.games, (resuming + 1) * options.games)  # no battle finds its estimates made
        battles = (turn_times(batches[number % 2], number, resuming=resuming) for number in numbers)
        turns = [seconds for battle in battles for seconds in battle]
        print(f"{manner}: {len(turns)} turns, mean {statistics.mean(turns):.1f} CPU seconds, slowest {max(turns):.1f}")


if __name__ == "__main__":
    main()
