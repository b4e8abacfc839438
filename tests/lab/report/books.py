"""Runs whose results are written down rather than played."""

from msgspec.structs import replace

from tests.engine.skirmish import ZONES
from tests.rulesets.hh2.troops import army, squad
from wartable.lab.batch import Batch
from wartable.lab.ledger import Account, Ledger
from wartable.lab.report.figures import Figures
from wartable.lab.results import Result
from wartable.lab.runs import Run
from wartable.lab.saved import Goal, SavedRun

OURS, THEIRS = ("Gunners", "Dawdlers", "Runners", "Carrier"), ("Horde", "Brute")
GUNNERS, DAWDLERS, RUNNERS, CARRIER, HORDE, BRUTE = range(6)


def listed(name, units, rules=()):
    plain = army([squad(name=unit, rules=rules) for unit in units], name)
    return replace(plain, units=tuple(replace(unit, points=100) for unit in plain.units))


BATCH = Batch((listed("Wardens", OURS), listed("Reavers", THEIRS)), ("greedy", "greedy"), 1, "take-and-hold")


def battle(number, *, won=None, mission="Hold", first=0, changes=None, names=OURS + THEIRS):
    """One in which a Wound is worth 10 points. The Gunners deal 80 or 100, the Dawdlers 10, and the Runners score."""
    won = number % 2 == 0 if won is None else won
    facts = {
        GUNNERS: {"harmed_by": ((BRUTE, 6),), "taken": 6, "fell_at": ((30, 5), (30, 20))},
        DAWDLERS: {"harmed_by": ((BRUTE, 10),), "taken": 10, "models_left": 0, "destroyed_in": 2, "attacked": False},
        RUNNERS: {"vp": 2},
        CARRIER: {"carried": True},
        HORDE: {"harmed_by": ((GUNNERS, 8 + number % 2 * 2),), "taken": 8 + number % 2 * 2},
        BRUTE: {"harmed_by": ((DAWDLERS, 1),), "taken": 1},
    }
    units = tuple(
        replace(
            Account(int(unit >= HORDE), name, 100, 10, 10, models_left=1, attacked=True),
            **facts[unit] | (changes or {}).get(unit, {}),
        )
        for unit, name in enumerate(names)
    )
    scores = ((1, 0), (2, 1)) if won else ((0, 0), (1, 1), (2, 5))
    zones = tuple(zone.outline for zone in ZONES)
    ledger = Ledger(mission, first, scores, (("Markers", scores[-1]),), units, (72, 48), "Long Edges", zones)
    return Result(number, 1000 + number, "take-and-hold", (0, 1), first, (0 if won else 1,), scores[-1], ledger=ledger)


def figures(results):
    return Figures(BATCH, results)


def run_of(path, *columns, batches=(BATCH,), names=("wardens", "reavers")):
    saved = SavedRun.create(path / "test.run", batches, names, Goal(len(columns[0])))
    for row in zip(*columns, strict=True):
        saved.add(list(row))
    return Run(saved, saved.goal())
