"""The rolls on which a deed's results depend: making them, and what to expect of them."""

from collections.abc import Callable
from typing import assert_never

from wartable.dice import D6, Dice
from wartable.effects.attack import FACES, Check
from wartable.engine.decisions import Procedure
from wartable.rulesets.wh40k8 import rolls
from wartable.rulesets.wh40k8.abilities.aiming import Doer, Target
from wartable.rulesets.wh40k8.abilities.leadership import leadership
from wartable.rulesets.wh40k8.battle import Battle40k
from wartable.rulesets.wh40k8.deeds import Beats, Duel, Face, Handful, Proviso, Strongly
from wartable.rulesets.wh40k8.profiles import Stat
from wartable.table.measure import within

ABILITY = "ability"
"""The purpose of these dice."""


class Trial:
    """A deed's provisos against one target. Its results share one D6, and one duel."""

    def __init__(self, battle: Battle40k, doer: Doer, target: Target, inches: Dice | None) -> None:
        self._battle, self._doer, self._target, self._inches = battle, doer, target, inches
        self._face: int | None = None
        self._lead: int | None = None

    def expected(self, proviso: Proviso | None) -> float:
        """How many times a result may be expected to happen."""
        match proviso:
            case None:
                return 1.0
            case Face(least, most):
                return sum(least <= face <= most for face in FACES) / len(FACES)
            case Handful(least):
                return self._dice_in(proviso) * sum(face >= least for face in FACES) / len(FACES)
            case Beats(dice):
                return sum(chance * self._beaten(proviso, total) for total, chance in dice.chances())
            case Duel():
                leads = [ours - theirs + self._head_start for ours in FACES for theirs in FACES]
                return sum(_wins(proviso, lead) for lead in leads) / len(leads)
            case Strongly(over, was):
                return float(((self._doer.test or 0) > over) == was)
        assert_never(proviso)

    def times(self, proviso: Proviso | None, stake: Callable[[], float]) -> Procedure[int]:
        """How many times a result happens. Each time is worth `stake` to the doer."""
        match proviso:
            case Face(least, most):
                if self._face is None:
                    self._face = yield from self._roll(D6, lambda face: stake() * (least <= face <= most))
                return int(least <= self._face <= most)
            case Handful(least):
                check = Check(ABILITY, self._doer.rule, least, tuple(face >= least or None for face in FACES))
                bearers = self._doer.models[:1] * self._dice_in(proviso)
                dice = yield from rolls.roll_check(self._battle, self._doer.unit, check, bearers, stake=stake)
                return sum(die.outcome is not None for die in dice)
            case Beats(roll):
                total = yield from self._roll(roll, lambda total: stake() * self._beaten(proviso, total))
                return self._beaten(proviso, total)
            case Duel():
                if self._lead is None:
                    ours = yield from self._roll(D6)
                    theirs = yield from rolls.roll(self._battle, self._target.unit, D6, ABILITY, rule=self._doer.rule)
                    self._lead = ours - theirs + self._head_start
                return _wins(proviso, self._lead)
        return round(self.expected(proviso))

    def _roll(self, dice: Dice, worth: rolls.Worth | None = None) -> Procedure[int]:
        return rolls.roll(self._battle, self._doer.unit, dice, ABILITY, rule=self._doer.rule, worth=worth)

    def _dice_in(self, handful: Handful) -> int:
        if not handful.ours:
            return handful.count or len(self._target.models)
        gaps = self._battle.field.distances(self._doer.models, self._target.models).min(axis=1)
        return sum(self._inches is None or within(gap, self._inches.mean) for gap in gaps.tolist())

    def _beaten(self, beats: Beats, total: int) -> int:
        margin = max(0, total - self._best(beats.stat))
        return margin if beats.each_point else min(margin, 1)

    def _best(self, stat: Stat) -> int:
        if stat is Stat.LD and self._target.model is None:
            return leadership(self._battle, self._target.unit)[0]
        return max(self._battle.stat(model, stat) for model in self._target.models)

    @property
    def _head_start(self) -> int:
        return max(self._battle.stat(model, Stat.LD) for model in self._doer.models) - self._best(Stat.LD)


def _wins(duel: Duel, lead: int) -> int:
    return int(lead == 0 if duel.draw else lead > 0)
