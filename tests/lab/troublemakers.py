"""Bots that go wrong in the battles whose seeds say so, and a batch small enough to play by the dozen."""

import os
import signal

from tests.rulesets.hh2.troops import army, tactical_squad
from wartable import GreedyBot
from wartable.lab.batch import Batch
from wartable.table.terrain import Table

RED, BLUE = army([tactical_squad(2)], "Red"), army([tactical_squad(1)], "Blue")


def skirmish(bots=("greedy", "greedy"), seed=2, **options):
    return Batch((RED, BLUE), bots, seed, **{"table": Table()} | options)


class Troublemaker(GreedyBot):
    def __init__(self, seed):
        super().__init__(seed)
        self.is_due = seed % 4 == 0
        self.answers = 0

    def decide(self, view, decision):
        self.answers += 1
        if self.is_due and self.answers == 8:
            self.make_trouble()
        return super().decide(view, decision)


class Raiser(Troublemaker):
    def make_trouble(self):
        raise ValueError("out of ideas")


class Crasher(Troublemaker):
    def make_trouble(self):
        os._exit(9)


class Impatient(Troublemaker):
    """Presses Ctrl-C, while it is allowed to."""

    def make_trouble(self):
        if os.environ.get("IMPATIENT"):
            signal.raise_signal(signal.SIGINT)


def bot(kind):
    return f"{__name__}:{kind.__name__}"
