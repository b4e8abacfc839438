"""Rolling dice, with the re-rolls that abilities and Command Points give. No die is re-rolled twice."""

from collections.abc import Callable, Collection, Iterator, Sequence
from functools import partial
from itertools import combinations, product
from typing import Any, NamedTuple, TypeAlias

from wartable.dice import D6, Dice
from wartable.effects.attack import FACES, Check, Outcome
from wartable.effects.vocabulary import ModifyRoll
from wartable.engine import rolling
from wartable.engine.decisions import Option, Procedure, choose
from wartable.engine.effects_battle import NO_FACTS, Facts
from wartable.engine.events import Rolled
from wartable.engine.rolling import Die, throw
from wartable.engine.state import Unit
from wartable.rulesets.wh40k8.battle import Battle40k
from wartable.rulesets.wh40k8.command_reroll import (
    COMMAND_REROLL,
    SETTLED,
    Candidate,
    Offer,
    can_reroll,
    command_reroll,
    reroll_rule,
)
from wartable.rulesets.wh40k8.terms import DiceTest, SecondThrow

Worth: TypeAlias = Callable[[int], float]
"""What each total would be worth to the player who rolls, in points' worth of models. Only differences matter."""
_MOST_DICE_WEIGHED = 3


class Result(NamedTuple):
    """A roll after its re-rolls."""

    faces: tuple[int, ...]
    total: int
    """With its modifiers."""
    is_rerolled: bool = False
    """Whether any of its dice has been."""


Trouble: TypeAlias = Callable[[Result], str]
"""What is wrong with a test's result, in words that follow "and", such as "needs 9". Empty if nothing is."""


def roll(
    battle: Battle40k, who: Unit | int, dice: Dice, purpose: str, *, rule: str, worth: Worth | None = None
) -> Procedure[int]:
    """The total of some dice. Without its `worth`, a bot never pays to re-roll one."""
    player, unit = (who.player, who.id) if isinstance(who, Unit) else (who, None)
    if not dice.count:
        return dice.plus
    faces = yield from throw(battle, player, purpose, dice.thrown)
    thrown = _Throw(battle, player, unit, dice, purpose, worth, faces)
    yield from thrown.offer_command_rerolls()
    return thrown.told(rule).total


def succeeds(
    battle: Battle40k, who: Unit | int, need: int, purpose: str, *, rule: str, stake: float
) -> Procedure[bool]:
    """Whether a D6 reaches a number. Success is worth `stake` to the player who rolls."""
    return (yield from roll(battle, who, D6, purpose, rule=rule, worth=lambda at: stake * (at >= need))) >= need


def roll_for_the_mission(battle: Battle40k, player: int, dice: Dice, purpose: str, *, rule: str) -> Procedure[int]:
    """A roll before the battle, for its length or for victory points. In matched play it cannot be re-rolled."""
    if battle.is_matched_play:
        return (yield from rolling.roll(battle, player, dice, purpose, rule=rule))
    return (yield from roll(battle, player, dice, purpose, rule=rule))


def take_test(
    battle: Battle40k,
    unit: Unit,
    test: DiceTest,
    dice: Dice,
    *,
    rule: str,
    passes: Callable[[int], bool],
    worth: Worth,
    trouble: Trouble | None = None,
    model: int | None = None,
    facts: Facts = NO_FACTS,
) -> Procedure[Result]:
    """A roll that the abilities of a unit, or of one of its models, modify and re-roll."""
    models = battle.concerned(unit, test) if model is None else (model,)
    effects = dict.fromkeys(each for one in models for each in battle.in_force(one, test, facts))
    modifiers = modifiers_to(battle, models, test, facts)
    dice = Dice(dice.count, dice.sides, dice.times, dice.plus + sum(modifiers.values()))
    faces = yield from throw(battle, unit.player, test, dice.thrown)
    thrown = _Throw(battle, unit.player, unit.id, dice, test, worth, faces, trouble)
    has_failed = not passes(dice.total(faces))
    granted = [(each.rule, each.effect) for each in effects if isinstance(each.effect, SecondThrow)]
    if usable := [(name, effect) for name, effect in granted if has_failed or not effect.only_if_failed]:
        name, effect = max(usable, key=lambda pair: pair[1].any_dice)
        yield from thrown.offer_own_reroll(name, any_dice=effect.any_dice)
    yield from thrown.offer_command_rerolls()
    return thrown.told(rule, model, tuple(modifiers))


def modifiers_to(battle: Battle40k, models: Collection[int], test: DiceTest, facts: Facts = NO_FACTS) -> dict[str, int]:
    """What each of some models' abilities adds to a test."""
    effects = (each for model in models for each in battle.in_force(model, test, facts))
    return {each.rule: each.effect.by for each in effects if isinstance(each.effect, ModifyRoll)}


def roll_check(
    battle: Battle40k,
    unit: Unit,
    check: Check[Outcome],
    bearers: Sequence[int],
    *,
    spent: Collection[int] = (),
    model: int | None = None,
    stake: Callable[[], float] | None = None,
    by: int | None = None,
) -> Procedure[list[Die[Outcome]]]:
    """The engine's roll of a check, with a Command Re-roll of a die that fails. One success is worth `stake`."""
    player = unit.player if by is None else by

    def last_chance(dice: Sequence[Die[Any]]) -> Procedure[tuple[int, str] | None]:
        failed = {die.natural: at for at, die in enumerate(dice) if die.outcome is None and not die.rerolled}
        if not failed:
            return None
        chance = sum(outcome is not None for outcome in check.outcomes) / len(FACES)
        gain = (lambda _: chance * stake()) if stake and chance else None
        rule = reroll_rule(check.roll, important=gain is not None) if chance else SETTLED
        prompt = f"The {check.roll} roll has failed with {_listed(sorted(failed))}"
        offer = Offer(rule, prompt, [Candidate(at, face, chance) for face, at in sorted(failed.items())], gain)
        picked = yield from command_reroll(battle, player, unit.id, offer)
        return None if picked is None else (picked, COMMAND_REROLL.name)

    offer = last_chance if can_reroll(battle, player) else None
    return (
        yield from rolling.roll_check(battle, unit, check, bearers, spent=spent, model=model, last_chance=offer, by=by)
    )


class _Throw:
    """Dice on the table that are added together, some of which may yet be picked up."""

    def __init__(
        self,
        battle: Battle40k,
        player: int,
        unit: int | None,
        dice: Dice,
        purpose: str,
        worth: Worth | None,
        faces: list[int],
        trouble: Trouble | None = None,
    ) -> None:
        self._battle, self._player, self._unit = battle, player, unit
        self._dice, self._purpose, self._worth, self._trouble = dice, purpose, worth, trouble
        self._first, self._faces = tuple(faces), faces
        self._rerolled: dict[int, str] = {}

    def offer_own_reroll(self, rule: str, *, any_dice: bool) -> Procedure[None]:
        everything = tuple(range(len(self._faces)))
        sizes = range(1, len(everything) + 1) if any_dice else (len(everything),)
        handfuls = [(), *(each for size in sizes for each in combinations(everything, size))]
        handfuls.sort(key=lambda handful: -round(self._gain(handful), 9))
        choices = [(Option(self._label(handful)), handful) for handful in handfuls]
        prompt = f"{self._described()} ({rule})"
        picked = yield from choose(
            choices, player=self._player, rule="Re-rolls", prompt=prompt, unit=self._unit, routine=True
        )
        yield from self._reroll(picked, rule)

    def offer_command_rerolls(self) -> Procedure[None]:
        while can_reroll(self._battle, self._player) and len(self._rerolled) < len(self._faces):
            picked = yield from command_reroll(self._battle, self._player, self._unit, self._offer())
            if picked is None:
                return
            yield from self._reroll((picked,), COMMAND_REROLL.name)

    def told(self, rule: str, model: int | None = None, because: tuple[str, ...] = ()) -> Result:
        result = self._result()
        rolled = partial(Rolled, str(self._purpose), self._player, self._first, self._unit, model, rule=rule)
        rerolls = tuple((at, self._faces[at]) for at in self._rerolled)
        by = ", ".join(dict.fromkeys(self._rerolled.values()))
        thrown = partial(rolled, modifier=self._dice.plus, total=result.total, as_d3=self._dice.is_d3)
        self._battle.tell(thrown(rerolls=rerolls, reroll_rule=by, because=because))
        return result._replace(is_rerolled=bool(rerolls))

    def _reroll(self, handful: Sequence[int], rule: str) -> Procedure[None]:
        faces = yield from throw(self._battle, self._player, self._purpose, len(handful))
        for at, face in zip(handful, faces, strict=True):
            self._faces[at], self._rerolled[at] = face, rule

    def _offer(self) -> Offer:
        free = [at for at in range(len(self._faces)) if at not in self._rerolled]
        dice = [Candidate(at, self._faces[at], self._chance_of_rescue(at)) for at in free]
        if self._worth is None:
            return Offer(reroll_rule(self._purpose), self._described(), dice, None)
        if not any(map(self._is_tempting, dice)):
            return Offer(SETTLED, self._described(), dice, None)
        return Offer(reroll_rule(self._purpose, important=True), self._described(), dice, lambda at: self._gain((at,)))

    def _is_tempting(self, die: Candidate) -> bool:
        if self._trouble and die.chance is None:
            return False
        return bool(die.chance) or self._gain((die.at,)) > 0

    def _chance_of_rescue(self, at: int) -> float | None:
        """That re-rolling one die would end the roll's trouble, if it has any."""
        if not (self._trouble and self._trouble(self._result())):
            return None
        return sum(not self._trouble(each) for each in self._results((at,))) / len(FACES)

    def _gain(self, handful: Sequence[int]) -> float:
        """How much better the total is expected to be for re-rolling some of the dice."""
        if self._worth is None or len(handful) > _MOST_DICE_WEIGHED:
            return 0.0
        totals = [result.total for result in self._results(handful)]
        mean = sum(self._worth(total) * totals.count(total) for total in sorted(set(totals))) / len(totals)
        return mean - self._worth(self._result().total)

    def _result(self) -> Result:
        return Result(tuple(self._faces), self._dice.total(self._faces))

    def _results(self, handful: Sequence[int]) -> Iterator[Result]:
        """All that could come of re-rolling some of the dice, each as likely as another."""
        for thrown in product(FACES, repeat=len(handful)):
            fresh = dict(zip(handful, thrown, strict=True))
            faces = tuple(fresh.get(at, face) for at, face in enumerate(self._faces))
            yield Result(faces, self._dice.total(faces))

    def _described(self) -> str:
        result = self._result()
        shows = f"The {self._purpose} roll is {result.total}"
        shows += f" ({_listed(result.faces)} on the dice)" * (result.faces != (result.total,))
        return f"{shows}, and {trouble}" if self._trouble and (trouble := self._trouble(result)) else shows

    def _label(self, handful: Sequence[int]) -> str:
        return f"Re-roll the {_listed([self._faces[at] for at in handful])}" if handful else "Keep the roll"


def _listed(faces: Sequence[int]) -> str:
    return " and ".join(map(str, faces))
