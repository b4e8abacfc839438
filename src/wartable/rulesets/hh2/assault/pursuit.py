"""What units add to a combat result, and to the rolls of a Sweeping Advance."""

from collections.abc import Sequence

from wartable.effects.in_force import modified
from wartable.engine.state import Unit
from wartable.rulesets.hh2.assault.terms import AssaultQuantity
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.profiles import Stat
from wartable.rulesets.hh2.terms import Quantity


def combat_bonus(battle: HeresyBattle, side: Sequence[Unit]) -> int:
    """What one side adds to the Wounds that it has inflicted. Each rule counts once, whichever models have it."""
    models = (model for unit in side for model in battle.kinds(unit))
    return modified(0, [each for model in models for each in battle.in_force(model, Quantity.COMBAT_RESULT)])


def pursuit(battle: HeresyBattle, unit: Unit, *, adds_initiative: bool = True) -> tuple[int, int]:
    """How many dice a unit rolls to give chase, and what it adds to the highest."""
    bonus = _best(battle, unit, AssaultQuantity.SWEEP, _initiative(battle, unit) * adds_initiative)
    return _best(battle, unit, AssaultQuantity.SWEEP_DICE, 1), bonus


def escape_bonus(battle: HeresyBattle, unit: Unit) -> int:
    """What a unit adds to its roll to get away."""
    return _best(battle, unit, AssaultQuantity.ESCAPE, _initiative(battle, unit))


def _best(battle: HeresyBattle, unit: Unit, quantity: str, base: int) -> int:
    return max(battle.value(model, quantity, base) for model in battle.kinds(unit))


def _initiative(battle: HeresyBattle, unit: Unit) -> int:
    return max(battle.printed(model, Stat.I) for model in battle.kinds(unit))
