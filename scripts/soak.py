"""Plays bots through many battles, reports each that breaks, hangs or fails its audit, and tallies who wins."""

import argparse
import itertools
import random
import re
import shlex
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from hangs import watchdog

from wartable.bots.bot import play_out
from wartable.bots.registry import bots_for
from wartable.cli.lineup import armies_for
from wartable.engine.events import Ended, Noted
from wartable.engine.narration.narrator import narrate
from wartable.engine.record import Record, read_record, write_record
from wartable.engine.references import check_references
from wartable.errors import BadInputError
from wartable.lab.tuning import tune_process
from wartable.rulesets.armies import load_army, starter_armies
from wartable.rulesets.audit import audit_record
from wartable.rulesets.registry import RULESETS, new_game, ruleset_of_mission, set_up
from wartable.table.warm_up import warm_up

BOTS = "greedy", "planner", "random"
SEATS_IN_FORTY = 20, 1, 19
"""How often each bot has a seat on the tour. The planner takes six times as long."""
MOST_DRAWN = 100_000
"""Battles to choose among, so that a soak ends even if every one is too big."""
HANGS_AFTER = 240
"""CPU seconds."""
ROLE = re.compile(r"is the (Attacker|Defender)\b")
DRAWN = "drawn"

army_named = cache(load_army)
"""A roster can take as long to read as a small battle takes to play."""


class Bout(NamedTuple):
    """One battle, as `wartable battle` is told of it. The seed rolls its terrain, and any mission not named."""

    armies: tuple[str, ...]
    bots: tuple[str, ...]
    seed: int
    mission: str | None = None
    battlezone: str | None = None

    @property
    def command(self) -> str:
        """The command that plays it again, and audits it."""
        options = "--bots", ",".join(self.bots), "--seed", str(self.seed), "--record", "soak.record"
        named: tuple[str, ...] = ("--mission", self.mission) if self.mission else ()
        named += ("--battlezone", self.battlezone) if self.battlezone else ()
        battle = shlex.join(("wartable", "battle", *self.armies, *named, *options))
        return f"{battle} && wartable replay soak.record --audit"

    @property
    def models(self) -> int:
        """How many there are in all its armies."""
        return sum(model.count for name in self.armies for unit in army_named(name).units for model in unit.models)

    def play(self) -> Record:
        """Play it, save it, and then read and tell what was saved."""
        armies = [army_named(name) for name in self.armies]
        setup = set_up(armies, seed=self.seed, mission=self.mission, played_by=self.bots, battlezone=self.battlezone)
        game = new_game(setup)
        play_out(game, bots_for(setup))
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "soak.record")
            write_record(game.record(), path)
            record = read_record(path)
        check_references(record.setup, record.events, path.name)
        list(narrate(record.setup, record.events))
        return record


def bouts(armies: Sequence[str], seed: int, bots: Sequence[str] = BOTS, mission: str | None = None) -> Iterator[Bout]:
    """Every pairing of armies and of bots once, in a shuffled order, and then again with other seeds.

    With no armies, the starters that suit the mission play it, in every order of seats.
    """
    chance = random.Random(seed)
    players = ruleset_of_mission(mission).missions[mission].players if mission else 2
    seatings = itertools.product(armies, repeat=players) if armies else itertools.permutations(starters_for(mission))
    pairings = list(itertools.product(seatings, itertools.product(bots, repeat=players)))
    while True:
        for pair, seats in chance.sample(pairings, len(pairings)):
            yield Bout(pair, seats, chance.randrange(10**9), mission)


def tour(armies: Sequence[str], seed: int, bots: Sequence[str] = BOTS) -> Iterator[Bout]:
    """Laps of every mission of every ruleset.

    In two laps of three, the starters and the armies named take turns in one seat, against any other of them. In the
    third, each mission has its own starters. One battle in four is fought in a battlezone, where there are any.
    """
    chance = random.Random(seed)
    weights = [SEATS_IN_FORTY[BOTS.index(bot)] for bot in bots]
    pools = {key: [*starter_armies(key)] for key in RULESETS}
    for name in armies:
        pools[army_named(name).ruleset].append(name)
    turns = {key: itertools.cycle(pool) for key, pool in pools.items()}
    missions = [(ruleset, mission) for ruleset in RULESETS.values() for mission in ruleset.missions.values()]
    for lap in itertools.count():
        for ruleset, mission in chance.sample(missions, len(missions)):
            if lap % 3 == 2:
                fielded = starters_for(mission.id)
            else:
                fielded = [next(turns[ruleset.id]), *chance.choices(pools[ruleset.id], k=mission.players - 1)]
            chance.shuffle(fielded)
            seats = chance.choices(bots, weights, k=len(fielded))
            battlezone = chance.choice([*ruleset.battlezones] or [None]) if chance.random() < 1 / 4 else None
            yield Bout(tuple(fielded), tuple(seats), chance.randrange(10**9), mission.id, battlezone)


def starters_for(mission: str | None) -> list[str]:
    """The names of those that `wartable battle` fields."""
    starters = starter_armies()
    return [next(name for name in starters if starters[name] == army) for army in armies_for([], mission)]


def victories(record: Record) -> dict[str, int]:
    """For each role and for a draw, 1 if the battle went that way. A player who is given no role has only a seat."""
    noted = (event for event in record.events if isinstance(event, Noted) and event.unit is None)
    roles = {event.player: found[1] for event in noted if (found := ROLE.match(event.text))}
    winners = next(event for event in reversed(record.events) if isinstance(event, Ended)).outcome.winners
    others = {"Attacker": "Defender", "Defender": "Attacker"}.get(next(iter(roles.values()), ""))
    names = [roles.get(player, others or f"seat {player + 1}") for player in range(len(record.setup.armies))]
    return dict.fromkeys(names, 0) | {names[player]: 1 for player in winners} | {DRAWN: int(not winners)}


def troubles(bout: Bout, tally: Counter[str]) -> list[str]:
    """All that goes wrong with a battle. If it ends, its result is added to a tally."""
    try:
        with watchdog(HANGS_AFTER):
            tally.update(victories(record := bout.play()))
            return [f"event {event}: {reason} [{rule}]" for event, rule, reason in audit_record(record)]
    except Exception as error:
        return [f"{type(error).__name__}: {error}"]


def main() -> int:
    """The exit status is 1 if any battle was unsound, or none was played."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("armies", nargs="*", metavar="ARMY", help="rosters, army files or starters' names")
    where = parser.add_mutually_exclusive_group()
    where.add_argument("--missions", nargs="+", default=[None], metavar="ID", help="by default, each is rolled for")
    where.add_argument("--tour", action="store_true", help="every mission, with the starters and any armies named")
    parser.add_argument("--games", type=int, default=300, help="of each mission that is named")
    parser.add_argument("--skip", type=int, default=0, help="so many battles first, to share a soak out")
    parser.add_argument("--most-models", type=int, default=sys.maxsize, help="leave out the battles that have more")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--bots", nargs="+", choices=BOTS, default=BOTS)
    options = parser.parse_args()
    try:
        for name in options.armies:
            army_named(name)
        for mission in filter(None, options.missions):
            ruleset_of_mission(mission)
    except BadInputError as error:
        parser.error(str(error))

    tune_process()
    warm_up()
    played = unsound = 0
    for mission in options.missions:
        tally = Counter[str]()
        lineup = options.armies, options.seed, options.bots
        card = tour(*lineup) if options.tour else bouts(*lineup, mission)
        card = (bout for bout in itertools.islice(card, MOST_DRAWN) if bout.models <= options.most_models)
        for bout in itertools.islice(card, options.skip, options.skip + options.games):
            played += 1
            if found := troubles(bout, tally):
                unsound += 1
                print(bout.command, *found, sep="\n    ", flush=True)
        if mission:
            wins = (f"{role} won {count}" for role, count in sorted(tally.items()) if role != DRAWN)
            print(f"{mission}:", ", ".join([*wins, f"{tally[DRAWN]} drawn"]), flush=True)
    print(f"{played - unsound} of {played} battles were sound.")
    return int(unsound > 0 or not played)


if __name__ == "__main__":
    sys.exit(main())
