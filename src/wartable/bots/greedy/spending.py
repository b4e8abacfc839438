"""What to spend a purse on: units now, units that are worth saving for, a nearer way on, the first turn, the doors."""

import math
from collections.abc import Sequence
from functools import cached_property

from wartable.bots.greedy import arrivals
from wartable.bots.greedy.doors import worth_of_control
from wartable.bots.greedy.survey import Survey
from wartable.engine.analyst import Claim, Purse
from wartable.engine.decisions import Intent, Option, Pick
from wartable.engine.missions.stakes import POINTS_A_VP

PURCHASES = frozenset({Intent.DEPLOY, Intent.SEIZE, Intent.OVERRIDE})

_SCORING = 2.0
"""The Victory points that a unit is worth in a whole battle for being able to hold a place that pays every turn."""
_MARCHING = 0.7
"""The turns that a unit takes to be of use."""
_FIRST_TURN = 50.0
_A_BETTER_START = 2.0
"""The turns for which a unit feels the good of coming on at a better place."""


def worth_of_purchases(survey: Survey, player: int, options: Sequence[Option]) -> list[float]:
    """For each option, what it gains, with all that the rest of the purse could then buy in this turn and later."""
    purse = survey.analyst.purse(player)
    assert purse is not None, "a player who has something to pay for has a purse"
    budget = Budget(survey, purse)

    def worth(option: Option) -> float:
        left = purse.points - option.cost
        match option.intent, option.unit:
            case Intent.DEPLOY, int(unit) if option.places:
                start = _A_BETTER_START * arrivals.worth_of_a_way_on(survey, unit, option.places)
                return start + budget.yet_to_buy(left, without=unit, now=True)
            case Intent.DEPLOY, int(unit):
                return budget.worth(unit, wait=0) + budget.yet_to_buy(left, without=unit, now=True)
            case Intent.SEIZE, _:
                return option.chance * _FIRST_TURN + budget.yet_to_buy(left)
            case Intent.OVERRIDE, _:
                return option.chance * worth_of_control(survey) + budget.yet_to_buy(left)
        return budget.yet_to_buy(left)

    return list(map(worth, options))


def choose_a_host(survey: Survey, decision: Pick, purse: Purse) -> int:
    """A character's first choice, unless his price would keep a cheap unit that can score off the table."""

    def is_held_up(option: Option) -> bool:
        if option.intent is not Intent.JOIN or option.unit is None or option.target is None:
            return False
        is_dearer = purse.prices.get(option.unit, 0) > purse.prices.get(option.target, 0)
        return is_dearer and survey.claim(option.target) is Claim.HOLDS

    return next((at for at, option in enumerate(decision.options) if not is_held_up(option)), 0)


class Budget:
    """A purse over the rest of the battle. A unit is worth less for each turn that it waits."""

    def __init__(self, survey: Survey, purse: Purse) -> None:
        self._survey, self._purse = survey, purse
        self._turns = survey.view.rounds - max(1, survey.view.round) + 1 + survey.analyst.overtime()

    def worth(self, unit: int, wait: int) -> float:
        """What a unit is worth if it comes on after so many more turns."""
        return self._in_a_whole_battle(unit) * max(0.0, self._turns - wait - _MARCHING) / self._survey.view.rounds

    def yet_to_buy(self, points: float, *, without: int | None = None, now: bool = False) -> float:
        """The worth of the waiting units that some points and the income will pay for, from this turn or the next."""
        waiting = [unit for unit in self._best_value_first if unit != without]
        return max(self._buy(waiting.copy(), points, now=now, saves=saves) for saves in (False, True))

    def _buy(self, waiting: list[int], points: float, *, now: bool, saves: bool) -> float:
        """Buy in order of value. One who `saves` does not pass over a unit that is too dear for now."""
        purse, total = self._purse, 0.0
        for wait in range(0 if now else 1, math.ceil(self._turns)):
            points = points * purse.keeps + purse.income if wait else points
            for unit in waiting.copy():
                if purse.prices[unit] <= points:
                    points, total = points - purse.prices[unit], total + self.worth(unit, wait)
                    waiting.remove(unit)
                elif saves:
                    break
        return total

    @cached_property
    def _best_value_first(self) -> list[int]:
        prices = self._purse.prices
        return sorted(prices, key=lambda unit: prices[unit] / self._in_a_whole_battle(unit))

    def _in_a_whole_battle(self, unit: int) -> float:
        survey = self._survey
        scores = self._holding_pays and survey.claim(unit) is Claim.HOLDS
        return max(1.0, survey.analyst.worth(unit)) + _SCORING * POINTS_A_VP * scores

    @cached_property
    def _holding_pays(self) -> bool:
        return any(prize.point and not (prize.by_any or prize.at_the_end) for prize in self._survey.prizes)
