"""Models that count as further away than they are, when an enemy shoots, charges or reacts."""

from wartable.engine.state import Unit
from wartable.rulesets.hh2.attack_facts import about_model
from wartable.rulesets.hh2.attack_terms import attacker_has
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.shooting.terms import FiringAct, FiringQuantity
from wartable.rulesets.hh2.terms import Quantity


def veil(battle: HeresyBattle, unit: Unit) -> int:
    """The inches that an enemy adds to any range to every model of a unit."""
    models = battle.concerned(unit, Quantity.VEIL)
    return min([_veil_of(battle, model) for model in models]) if models else 0


def range_to(battle: HeresyBattle, unit: Unit, enemy: Unit) -> float:
    """The distance from a unit to an enemy, as the unit measures it."""
    return battle.distance(unit, enemy) + veil(battle, enemy)


def is_veiled(battle: HeresyBattle, unit: Unit) -> bool:
    """Whether a unit may seem further away than it is to some firers."""
    return bool(battle.concerned(unit, Quantity.VEIL) or battle.concerned(unit, FiringQuantity.SEEMS_FURTHER))


def added_range(battle: HeresyBattle, firer: int, model: int) -> int:
    """The inches that one firer adds to its range to a model."""
    if battle.allows(firer, FiringAct.JUDGE_RANGE_TRULY):
        return 0
    facts = about_model(battle, firer, attacker_has)
    return _veil_of(battle, model) + battle.value(model, FiringQuantity.SEEMS_FURTHER, 0, facts)


def _veil_of(battle: HeresyBattle, model: int) -> int:
    return battle.value(model, Quantity.VEIL, 0)
