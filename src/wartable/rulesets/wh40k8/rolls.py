"""Rolling dice, with the re-rolls that abilities and Command Points give. No die is re-rolled twice."""

from collections.abc import Callable, Collection, Sequence
from functools import partial
from itertools import combinations, product
from typing import Any, NamedTuple, TypeAlias

from wartable.dice import Dice
from wartable.effects.attack import FACES, Check, Outcome
from wartable.effects.vocabulary import ModifyRoll, Roll
from wartable.engine import rolling
from wartable.engine.decisions import Forecast, Intent, Option, Procedure, choose
from wartable.engine.effects_battle import NO_FACTS, Facts
from wartable.engine.events import Rolled, Spent
from wartable.engine.rolling import Die, throw
from wartable.engine.state import Unit
from wartable.rulesets.wh40k8 import stratagems
from wartable.rulesets.wh40k8.battle import Battle40k
from wartable.rulesets.wh40k8.stratagems import Stratagem
from wartable.rulesets.wh40k8.terms import FREE_REROLLS, DiceTest, SecondThrow

COMMAND_REROLL = Stratagem("Command Re-roll", 1)
Worth: TypeAlias = Callable[[int], float]
"""What each total would be worth to the player who rolls, in points' worth of models. Only differences matter."""
_DICE_OF: dict[str, str] = {
    Roll.HIT: "hit rolls",
    Roll.WOUND: "wound rolls",
    Roll.SAVE: "saving throws",
    Roll.MITIGATION: "saving throws",
    Roll.DAMAGE: "damage",
    Roll.SHOTS: "random attacks",
    DiceTest.ADVANCE: "Advances",
    DiceTest.CHARGE: "charges",
    DiceTest.PSYCHIC: "Psychic tests",
    DiceTest.DENY: "Psychic tests",
    DiceTest.MORALE: "Morale tests",
}
_MOST_DICE_WEIGHED = 3


class Result(NamedTuple):
    """A roll after its re-rolls."""

    faces: tuple[int, ...]
    total: int
    """With its modifiers."""


def reroll_rule(purpose: str) -> str:
    """The name under which a Command Re-roll is offered, so that each kind of roll can have its own standing order."""
    return f"{COMMAND_REROLL.name}: {_DICE_OF.get(purpose, 'other rolls')}"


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
    model: int | None = None,
    facts: Facts = NO_FACTS,
) -> Procedure[Result]:
    """A roll that the abilities of a unit, or of one of its models, modify and re-roll."""
    models = battle.concerned(unit, test) if model is None else (model,)
    effects = dict.fromkeys(each for one in models for each in battle.in_force(one, test, facts))
    modifiers = modifiers_to(battle, models, test, facts)
    dice = Dice(dice.count, dice.sides, dice.times, dice.plus + sum(modifiers.values()))
    faces = yield from throw(battle, unit.player, test, dice.thrown)
    thrown = _Throw(battle, unit.player, unit.id, dice, test, worth, faces)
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
) -> Procedure[list[Die[Outcome]]]:
    """The engine's roll of a check, with a Command Re-roll of a die that fails. One success is worth `stake`."""

    def last_chance(dice: Sequence[Die[Any]]) -> Procedure[tuple[int, str] | None]:
        failed = {die.natural: at for at, die in enumerate(dice) if die.outcome is None and not die.rerolled}
        chance = sum(outcome is not None for outcome in check.outcomes) / len(FACES)
        gain = (lambda _: chance * stake()) if stake else None
        showing = {at: face for face, at in sorted(failed.items())}
        picked = yield from _command_reroll(battle, unit.player, unit.id, check.roll, showing, gain)
        return None if picked is None else (picked, COMMAND_REROLL.name)

    offer = last_chance if _can_reroll(battle, unit.player) else None
    return (yield from rolling.roll_check(battle, unit, check, bearers, spent=spent, model=model, last_chance=offer))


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
    ) -> None:
        self._battle, self._player, self._unit = battle, player, unit
        self._dice, self._purpose, self._worth = dice, purpose, worth
        self._first, self._faces = tuple(faces), faces
        self._rerolled: dict[int, str] = {}

    def offer_own_reroll(self, rule: str, *, any_dice: bool) -> Procedure[None]:
        everything = tuple(range(len(self._faces)))
        sizes = range(1, len(everything) + 1) if any_dice else (len(everything),)
        handfuls = [(), *(each for size in sizes for each in combinations(everything, size))]
        handfuls.sort(key=lambda handful: -round(self._gain(handful), 9))
        choices = [(Option(self._label(handful)), handful) for handful in handfuls]
        prompt = f"{rule}: the {self._purpose} roll shows {_listed(self._faces)}"
        picked = yield from choose(
            choices, player=self._player, rule="Re-rolls", prompt=prompt, unit=self._unit, routine=True
        )
        yield from self._reroll(picked, rule)

    def offer_command_rerolls(self) -> Procedure[None]:
        gain = (lambda at: self._gain((at,))) if self._worth else None
        while _can_reroll(self._battle, self._player):
            showing = {at: face for at, face in enumerate(self._faces) if at not in self._rerolled}
            picked = yield from _command_reroll(self._battle, self._player, self._unit, self._purpose, showing, gain)
            if picked is None:
                return
            yield from self._reroll((picked,), COMMAND_REROLL.name)

    def told(self, rule: str, model: int | None = None, because: tuple[str, ...] = ()) -> Result:
        result = Result(tuple(self._faces), self._dice.total(self._faces))
        rolled = partial(Rolled, str(self._purpose), self._player, self._first, self._unit, model, rule=rule)
        rerolls = tuple((at, self._faces[at]) for at in self._rerolled)
        by = ", ".join(dict.fromkeys(self._rerolled.values()))
        self._battle.tell(
            rolled(modifier=self._dice.plus, total=result.total, rerolls=rerolls, reroll_rule=by, because=because)
        )
        return result

    def _reroll(self, handful: Sequence[int], rule: str) -> Procedure[None]:
        faces = yield from throw(self._battle, self._player, self._purpose, len(handful))
        for at, face in zip(handful, faces, strict=True):
            self._faces[at], self._rerolled[at] = face, rule

    def _gain(self, handful: Sequence[int]) -> float:
        """How much better the total is expected to be for re-rolling some of the dice."""
        if self._worth is None or len(handful) > _MOST_DICE_WEIGHED:
            return 0.0
        throws = [dict(zip(handful, faces, strict=True)) for faces in product(FACES, repeat=len(handful))]
        totals = [self._dice.total([new.get(at, face) for at, face in enumerate(self._faces)]) for new in throws]
        mean = sum(self._worth(total) * totals.count(total) for total in sorted(set(totals))) / len(totals)
        return mean - self._worth(self._dice.total(self._faces))

    def _label(self, handful: Sequence[int]) -> str:
        return f"Re-roll the {_listed([self._faces[at] for at in handful])}" if handful else "Keep the roll"


def _can_reroll(battle: Battle40k, player: int) -> bool:
    return bool(FREE_REROLLS.of(battle.state.players[player])) or stratagems.may_use(battle, player, COMMAND_REROLL)


def _command_reroll(
    battle: Battle40k,
    player: int,
    unit: int | None,
    purpose: str,
    showing: dict[int, int],
    gain: Callable[[int], float] | None,
) -> Procedure[int | None]:
    """The die that a player pays to re-roll, of some faces by their indices. The Underdog's own re-rolls go first."""
    if not showing or not _can_reroll(battle, player):
        return None
    purse = battle.state.players[player]
    is_free = bool(FREE_REROLLS.of(purse))
    cost = "an Underdog's re-roll" if is_free else f"{stratagems.price(battle, COMMAND_REROLL)} CP"

    def forecast(at: int) -> Forecast:
        return stratagems.net_of_cost(battle, player, COMMAND_REROLL, gain(at) if gain else 0.0)

    choices: list[tuple[Option, int | None]] = [(Option("Keep the roll", Intent.PASS), None)]
    for face, at in {face: at for at, face in showing.items()}.items():
        choices.append((Option(f"Re-roll the {face} ({cost})", Intent.SUPPORT, forecast=partial(forecast, at)), at))
    prompt = f"Command Re-roll: the {purpose} roll shows {_listed(list(showing.values()))}"
    rule = reroll_rule(purpose)
    picked = yield from choose(choices, player=player, rule=rule, prompt=prompt, unit=unit, routine=gain is None)
    if picked is not None and is_free:
        battle.tally(purse, FREE_REROLLS, -1)
        left = FREE_REROLLS.of(purse) or 0
        battle.tell(Spent(player, 1, left, "of its Underdog's re-rolls", on_a_roll=True, rule=COMMAND_REROLL.name))
    elif picked is not None:
        stratagems.use(battle, player, COMMAND_REROLL, on_a_roll=True)
    return picked


def _listed(faces: Sequence[int]) -> str:
    return " and ".join(map(str, faces))
