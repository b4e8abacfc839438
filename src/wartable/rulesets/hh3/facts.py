"""The facts about a model that are looked up on the table when a condition asks for them."""

from collections.abc import Callable
from typing import TYPE_CHECKING, TypeAlias

from wartable.effects.conditions import Near
from wartable.rulesets.hh3.terms import CHARGED, TACTICAL_STATUSES, Act, Fact
from wartable.table.measure import within

if TYPE_CHECKING:
    from wartable.rulesets.hh3.battle import Battle3e

_LookUp: TypeAlias = Callable[["Battle3e", int], bool]
_FACTS: dict[str, _LookUp] = {
    Fact.CHARGED: lambda battle, model: CHARGED.on(battle.unit_of(model)),
    Fact.UNDER_A_STATUS: lambda battle, model: any(each.on(battle.unit_of(model)) for each in TACTICAL_STATUSES),
    Fact.MASTERS_FEAR: lambda battle, model: bool(battle.allows(model, Act.MASTER_FEAR)),
}


def table_fact(fact: str) -> Callable[[_LookUp], _LookUp]:
    """Register how a fact about a model is looked up."""
    return lambda look_up: _FACTS.setdefault(fact, look_up)


def is_looked_up(fact: str | Near) -> bool:
    """Whether a fact is one of the table's, which an estimate in general takes to be false."""
    return isinstance(fact, Near) or fact in _FACTS


def is_true(battle: "Battle3e", model: int, fact: str | Near) -> bool:
    """Whether a fact holds for a model. One that only a procedure can give does not."""
    if isinstance(fact, Near):
        return _is_near(battle, model, fact)
    return fact in _FACTS and _FACTS[fact](battle, model)


def _is_near(battle: "Battle3e", model: int, near: Near) -> bool:
    """The rule may be a status of the bearer's unit. Passengers neither give an aura nor feel one."""
    unit = battle.unit_of(model)
    if not battle.on_table(unit):
        return False
    others = (each for each in battle.units if battle.are_enemies(unit.player, each.player) == near.enemy)
    standing = ((each, near.rule in it.statuses) for it in others if battle.on_table(it) for each in it.models)
    bearers = [each for each, has_it in standing if has_it or near.rule in battle.rules_with_grants(each)]
    return bool(bearers) and within(battle.gap(unit.models, bearers), near.inches)
