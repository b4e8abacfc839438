"""Commanders who are each a side."""

from tests.campaigns.club import Club
from wartable.campaigns.answers import Absence, Paired, Result
from wartable.campaigns.charter import Commander
from wartable.campaigns.fixtures import Fixture
from wartable.campaigns.founding import found

NAMES = "Ann", "Bo", "Cy", "Di", "Ed", "Flo"


class Rivals(Club):
    """Ann is commander 0, and the first side."""

    def __init__(self, kind, *options, count=2, chart=None, seed=1, **everyone):
        commanders = [Commander(name, side, **everyone) for side, name in enumerate(NAMES[:count])]
        self.numbers = {each.name: number for number, each in enumerate(commanders)}
        self.campaign = found(kind, "Feud", commanders, seed=seed, options=options, chart=chart and (chart, "own.toml"))

    @property
    def battle(self):
        return self.position.due[0]

    @property
    def briefing(self):
        return next(each.briefing for each in self.report().matters if each.is_awaited and each.briefing)

    def wins(self, *names):
        """The next battles go to these commanders. None is a draw."""
        for name in names:
            battle = self.battle
            self.answer(battle.prompt, Result(name and battle.seats.index(self.numbers[name])))

    def is_away(self, name, *excuse):
        """From the latest battle."""
        asked = [each.question for each in self.position.course.asked.values() if "absences" in each.question.prompt]
        self.correct(asked[-1].key, Paired(asked[-1].usual.pairs, (Absence(self.numbers[name], *excuse),)))

    def in_force(self):
        return {(rule.id, NAMES[self.battle.seats[rule.seat]], rule.value) for rule in self.battle.rules}

    def fought(self):
        return [each.question for each in self.position.course.asked.values() if isinstance(each.question, Fixture)]
