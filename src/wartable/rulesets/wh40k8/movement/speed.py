"""How far a unit goes: its Move, which may be random, and what Advancing adds."""

import math
from collections.abc import Mapping

from wartable.dice import D6, Dice
from wartable.engine.decisions import Procedure
from wartable.engine.state import Unit
from wartable.rulesets.wh40k8 import rolls
from wartable.rulesets.wh40k8.battle import Battle40k
from wartable.rulesets.wh40k8.missions.mission import mission_of
from wartable.rulesets.wh40k8.movement.free_move import ADVANCE, MOVEMENT
from wartable.rulesets.wh40k8.movement.terms import Going, Pace
from wartable.rulesets.wh40k8.profiles import Stat
from wartable.rulesets.wh40k8.terms import Act, DiceTest

_AN_INCH = 0.004
"""What an inch more is guessed to be worth to a unit, as a share of its points."""


def move_of(battle: Battle40k, model: int) -> Dice | None:
    """A model's Move; None if it cannot move."""
    move = None if battle.forbids(model, Act.MOVE) else battle.characteristic(model, Stat.M)
    return move if move and move.mean > 0 else None


def slowed_move(battle: Battle40k, model: int, inches: float) -> float:
    """What is left of a model's Move, once rolled, if something halves it."""
    return float(math.ceil(inches / 2) if battle.forbids(model, Going.MOVE_IN_FULL) else inches)


def minimum_move(battle: Battle40k, unit: Unit) -> int:
    """How far a unit must move in its Movement phase."""
    least = max(battle.band(model).minimum_move for model in battle.kinds(unit))
    return 0 if least and battle.allows(unit, Going.STAND_STILL) else least


def determine_moves(battle: Battle40k, unit: Unit) -> Procedure[Mapping[int, float]]:
    """Each model's Move. A random one is rolled once for the unit."""
    moves = {battle.kind(model): move_of(battle, model) for model in battle.kinds(unit)}
    rolled: dict[Dice | None, int] = {None: 0}
    for dice in filter(None, dict.fromkeys(moves.values())):
        rolled[dice] = yield from rolls.roll(battle, unit, dice, "move", rule=MOVEMENT)
    return {model: slowed_move(battle, model, max(0, rolled[moves[battle.kind(model)]])) for model in unit.models}


def fixed_advance(battle: Battle40k, unit: Unit) -> int:
    """What a unit Advances without a roll; 0 unless every model of it has an ability that says."""
    return min(battle.value(model, Pace.ADVANCE, 0) for model in battle.kinds(unit))


def mean_advance(battle: Battle40k, unit: Unit) -> float:
    """What Advancing is expected to add to a unit's move, before any modifier."""
    if battle.forbids(unit, Act.ADVANCE):
        return 0.0
    return fixed_advance(battle, unit) or (2.0 if battle.forbids(unit, Going.ADVANCE_IN_FULL) else D6.mean)


def roll_to_advance(battle: Battle40k, unit: Unit) -> Procedure[int]:
    """What Advancing adds to a unit's move. A roll that is halved is halved before its modifiers."""
    if inches := fixed_advance(battle, unit):
        return inches
    an_inch = _AN_INCH * battle.datasheets[unit.id].points
    if face := (yield from mission_of(battle).fixed_advance(battle, unit)):
        total = face + sum(rolls.modifiers_to(battle, unit.models, DiceTest.ADVANCE).values())
    else:
        (face,), total, _ = yield from rolls.take_test(
            battle, unit, DiceTest.ADVANCE, D6, rule=ADVANCE, passes=lambda _: True, worth=lambda total: an_inch * total
        )
    if battle.forbids(unit, Going.ADVANCE_IN_FULL):
        total += math.ceil(face / 2) - face
    return max(1, total)
