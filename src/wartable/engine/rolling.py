"""Throwing dice. Every die in a battle passes through `throw_unseen`, and nearly all through `throw`."""

from collections import Counter
from collections.abc import Callable, Collection, Sequence
from functools import partial
from typing import Any, Generic, NamedTuple, TypeAlias

from wartable.dice import Dice
from wartable.effects.attack import Check, Outcome
from wartable.engine.battle import Battle
from wartable.engine.decisions import Procedure, ThrowDice, ask
from wartable.engine.events import Noted, Rolled
from wartable.engine.state import Unit
from wartable.table.measure import Point, offset

HIT_FACES = (5, 6)
"""The two faces of a Scatter die that show a Hit."""


class Die(NamedTuple, Generic[Outcome]):
    """One die of a check, after any re-roll."""

    natural: int
    modified: int
    outcome: Outcome | None
    bearer: int
    rerolled: bool


LastChance: TypeAlias = Callable[[Sequence[Die[Any]]], Procedure[tuple[int, str] | None]]
"""Offers to re-roll one more die of a check. It gives the index of the die and the rule, if the player does."""


def throw(battle: Battle, player: int, purpose: str, count: int, sides: int = 6) -> Procedure[list[int]]:
    """The natural faces of some dice: the battle's own, a script's, or those that the player types in."""
    if not count:
        return []
    faces = throw_unseen(battle, purpose, count, sides)
    if battle.setup.own_dice and battle.setup.captain(player) in battle.setup.own_dice:
        prompt = f"Throw {count}D{sides}: {purpose}"
        decision = ThrowDice(player=player, rule="Dice", prompt=prompt, count=count, sides=sides, offered=tuple(faces))
        faces = list((yield from ask(decision)).faces)
    return faces


def throw_unseen(battle: Battle, purpose: str, count: int, sides: int = 6) -> list[int]:
    """Dice that the battle throws even for a player who has their own, since others must not learn how many it took."""
    faces = (battle.script or battle.state.dice).throw(purpose, count, sides)
    battle.thrown.append((str(purpose), tuple(faces)))
    return faces


def roll(battle: Battle, who: Unit | int, dice: Dice, purpose: str, *, rule: str) -> Procedure[int]:
    """The result of a dice expression, rolled for a unit or by a player."""
    player, unit = _player_and_unit(who)
    faces = yield from throw(battle, player, purpose, dice.thrown)
    total = dice.total(faces)
    if faces:
        rolled = partial(Rolled, str(purpose), player, tuple(faces), unit, rule=rule)
        battle.tell(rolled(modifier=dice.plus, total=total, as_d3=dice.is_d3))
    return total


def roll_check(
    battle: Battle,
    unit: Unit,
    check: Check[Outcome],
    bearers: Sequence[int],
    *,
    spent: Collection[int] = (),
    model: int | None = None,
    last_chance: LastChance | None = None,
    by: int | None = None,
) -> Procedure[list[Die[Outcome]]]:
    """Roll one die of a check for each entry of `bearers`, with its re-rolls. `by` rolls, or else the unit's player.

    A re-roll that is limited is limited for each bearer, and those in `spent` have used theirs.
    """
    player = unit.player if by is None else by
    faces = yield from throw(battle, player, check.roll, len(bearers))
    again = _picked_up(check, faces, bearers, spent)
    rerolls = dict(zip(again, (yield from throw(battle, player, check.roll, len(again))), strict=True))
    dice = []
    for index, (first, bearer) in enumerate(zip(faces, bearers, strict=True)):
        face = rerolls.get(index, first)
        outcomes = check.second_try.outcomes if check.second_try and index in rerolls else check.outcomes
        dice.append(Die(face, face + check.modifier, outcomes[face - 1], bearer, index in rerolls))
    rules = [check.second_try.rule] if check.second_try and rerolls else []
    while last_chance and (bought := (yield from last_chance(dice))):
        index, rule = bought
        (face,) = yield from throw(battle, player, check.roll, 1)
        dice[index] = Die(face, face + check.modifier, check.outcomes[face - 1], bearers[index], rerolled=True)
        rerolls[index], rules = face, [*rules, rule]
    if dice:
        battle.tell(
            Rolled(
                str(check.roll),
                player,
                tuple(faces),
                unit.id,
                model,
                check.need,
                check.modifier,
                passed=sum(die.outcome is not None for die in dice),
                rerolls=tuple(rerolls.items()),
                reroll_rule=", ".join(dict.fromkeys(rules)),
                because=check.rules,
                rule=check.name,
            )
        )
    return dice


def _picked_up(check: Check[Outcome], faces: list[int], bearers: Sequence[int], spent: Collection[int]) -> list[int]:
    """The indices of the dice that are re-rolled. A limited re-roll goes to its bearer's lowest dice."""
    if check.second_try is None:
        return []
    picked = [index for index, face in enumerate(faces) if face in check.second_try.faces]
    if check.second_try.limit is None:
        return picked
    allowed, used = [], Counter[int]()
    for index in sorted(picked, key=faces.__getitem__):
        if bearers[index] not in spent and used[bearers[index]] < check.second_try.limit:
            allowed.append(index)
            used[bearers[index]] += 1
    return sorted(allowed)


def roll_off(
    battle: Battle,
    prize: str,
    contest: Callable[[list[int]], Procedure[list[int]]] | None = None,
    *,
    among: Sequence[int] = (),
) -> Procedure[int]:
    """The player who rolls highest. Those who tie for highest roll again.

    `contest` rolls for some players, where rules give them more than a die each. `among` has those who take
    part, if not all do.
    """
    contenders = list(among or range(len(battle.state.players)))
    while len(contenders) > 1:
        faces = yield from contest(contenders) if contest else _a_die_each(battle, contenders)
        contenders = [player for player, face in zip(contenders, faces, strict=True) if face == max(faces)]
    battle.tell(Noted(f"wins the roll-off for {prize}", player=contenders[0], rule="Roll off"))
    return contenders[0]


def _a_die_each(battle: Battle, players: list[int]) -> Procedure[list[int]]:
    faces = []
    for player in players:
        faces.append((yield from roll(battle, player, Dice(1), "roll-off", rule="Roll off")))
    return faces


def randomise(battle: Battle, player: int, count: int, purpose: str) -> Procedure[int]:
    """One of so many things, by its index, picked with a D6. More than six are first split into groups."""
    first, size = 0, count
    while size > 1:
        groups = size if size <= 6 else min(6, -(-size // 6))
        group = (yield from roll(battle, player, Dice(1), purpose, rule="Randomising")) - 1
        if group < groups:
            first, size = first + group * size // groups, (group + 1) * size // groups - group * size // groups
    return first


def scatter(
    battle: Battle, who: Unit | int, start: Point, distance: Dice, *, less: int = 0, always: bool = False
) -> Procedure[Point]:
    """Where something lands: on the spot for a Hit, otherwise `distance` minus `less` inches along the arrow.

    `always` rolls a Hit again until it is an arrow.
    """
    player, unit = _player_and_unit(who)
    while (yield from throw(battle, player, "scatter", 1))[0] in HIT_FACES:
        if not always:
            battle.tell(Noted("rolls a Hit on the Scatter die", unit, player, rule="Scatter"))
            return start
    (degrees,) = yield from throw(battle, player, "direction", 1, sides=360)
    faces = yield from throw(battle, player, "distance", distance.thrown)
    inches = max(0, distance.total(faces) - less)
    battle.tell(
        Rolled("scatter", player, tuple(faces), unit, modifier=distance.plus - less, total=inches, rule="Scatter")
    )
    x, y = offset(start, degrees, inches)
    return round(x, 3), round(y, 3)


def _player_and_unit(who: Unit | int) -> tuple[int, int | None]:
    return (who.player, who.id) if isinstance(who, Unit) else (who, None)
