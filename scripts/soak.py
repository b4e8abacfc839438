"""Plays bots through many battles between some armies, and reports each one that breaks, hangs or fails its audit."""

import argparse
import itertools
import random
import shlex
import signal
import sys
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple, NoReturn

from wartable.bots.bot import play_out
from wartable.bots.registry import bots_for
from wartable.engine.narration.narrator import narrate
from wartable.engine.record import read_record, write_record
from wartable.engine.references import check_references
from wartable.errors import BadInputError
from wartable.rulesets.armies import load_army
from wartable.rulesets.audit import audit_record
from wartable.rulesets.registry import new_game, set_up
from wartable.table.warm_up import warm_up

BOTS = "greedy", "planner", "random"
HANGS_AFTER = 120
"""CPU seconds."""


class Bout(NamedTuple):
    """One battle, as `wartable battle` is told of it. The seed rolls its mission and its terrain."""

    armies: tuple[str, ...]
    bots: tuple[str, ...]
    seed: int

    @property
    def command(self) -> str:
        """The command that plays it again, and audits it."""
        options = "--bots", ",".join(self.bots), "--seed", str(self.seed), "--record", "soak.record"
        return f"{shlex.join(('wartable', 'battle', *self.armies, *options))} && wartable replay soak.record --audit"

    def faults(self) -> list[str]:
        """Play it, save it, and then tell and audit what was saved."""
        setup = set_up([load_army(name) for name in self.armies], seed=self.seed, played_by=self.bots)
        game = new_game(setup)
        play_out(game, bots_for(setup))
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "soak.record")
            write_record(game.record(), path)
            record = read_record(path)
        check_references(record.setup, record.events, path.name)
        list(narrate(record.setup, record.events))
        return [f"event {event}: {reason} [{rule}]" for event, rule, reason in audit_record(record)]


def bouts(armies: Sequence[str], seed: int, bots: Sequence[str] = BOTS) -> Iterator[Bout]:
    """Every pairing of armies and of bots once, in a shuffled order, and then again with other seeds."""
    chance = random.Random(seed)
    pairings = list(itertools.product(itertools.product(armies, repeat=2), itertools.product(bots, repeat=2)))
    while True:
        for pair, seats in chance.sample(pairings, len(pairings)):
            yield Bout(pair, seats, chance.randrange(10**9))


def troubles(bout: Bout) -> list[str]:
    """All that goes wrong with a battle."""
    signal.setitimer(signal.ITIMER_PROF, HANGS_AFTER)
    try:
        return bout.faults()
    except Exception as error:
        return [f"{type(error).__name__}: {error}"]
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)


def _give_up(*_: object) -> NoReturn:
    raise TimeoutError(f"still going after {HANGS_AFTER} CPU seconds")


def main() -> int:
    """The exit status is 1 if any battle was unsound."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("armies", nargs="+", metavar="ARMY", help="rosters, army files or starters' names")
    parser.add_argument("--games", type=int, default=300)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--bots", nargs="+", choices=BOTS, default=BOTS)
    options = parser.parse_args()
    try:
        for name in options.armies:
            load_army(name)
    except BadInputError as error:
        parser.error(str(error))

    warm_up()
    signal.signal(signal.SIGPROF, _give_up)
    unsound = 0
    for bout in itertools.islice(bouts(options.armies, options.seed, options.bots), options.games):
        if found := troubles(bout):
            unsound += 1
            print(bout.command, *found, sep="\n    ", flush=True)
    print(f"{options.games - unsound} of {options.games} battles were sound.")
    return int(unsound > 0)


if __name__ == "__main__":
    sys.exit(main())
