"""The facts about a model that are looked up in the battle when a condition asks for them."""

from collections.abc import Callable
from typing import TYPE_CHECKING, TypeAlias

from wartable.effects.conditions import Near
from wartable.rulesets.wh40k8.terms import (
    ADVANCED,
    CHARGED,
    FELL_BACK,
    INTERVENED,
    WAS_CHARGED,
    Fact,
    Phase,
    in_phase,
    in_round,
)
from wartable.table.measure import within

if TYPE_CHECKING:
    from wartable.rulesets.wh40k8.battle import Battle40k

_LookUp: TypeAlias = Callable[["Battle40k", int], bool]
_FamilyLookUp: TypeAlias = Callable[["Battle40k", int, str], bool]
_LONGEST_BATTLE = 7
_FAMILIES: dict[str, _FamilyLookUp] = {}


def is_true(battle: "Battle40k", model: int, fact: str | Near) -> bool:
    """Whether a fact holds for a model. One that only a procedure can give does not."""
    if isinstance(fact, Near):
        return _is_near(battle, model, fact)
    if look_up := _FACTS.get(fact):
        return look_up(battle, model)
    family, _, argument = fact.partition("#")
    return family in _FAMILIES and _FAMILIES[family](battle, model, argument)


def table_fact(fact: str) -> Callable[[_LookUp], _LookUp]:
    """Register how a fact about a model is looked up."""

    def register(look_up: _LookUp) -> _LookUp:
        _FACTS[fact] = look_up
        return look_up

    return register


def fact_family(family: str) -> Callable[[_FamilyLookUp], _FamilyLookUp]:
    """Register how the facts that are written 'family#argument' are looked up."""

    def register(look_up: _FamilyLookUp) -> _FamilyLookUp:
        _FAMILIES[family] = look_up
        return look_up

    return register


def _is_near(battle: "Battle40k", model: int, near: Near) -> bool:
    """An aura reaches its own bearer, and neither enters nor leaves a transport."""
    unit = battle.unit_of(model)
    if not battle.on_table(unit):
        return False
    bearers = [
        bearer
        for bearer in battle.bearers_of(near.rule)
        if battle.models[bearer].position and battle.are_enemies(unit.player, battle.owner(bearer)) == near.enemy
    ]
    return bool(bearers) and within(battle.field.distance(unit.models, bearers), near.inches)


def _during(phase: Phase) -> _LookUp:
    return lambda battle, _: battle.state.phase == phase


def _in_round(number: int) -> _LookUp:
    return lambda battle, _: battle.state.round == number


_FACTS: dict[str, _LookUp] = {
    Fact.MOVED: lambda battle, model: battle.has_moved(model),
    Fact.UNIT_MOVED: lambda battle, model: any(map(battle.has_moved, battle.unit_of(model).models)),
    Fact.ADVANCED: lambda battle, model: ADVANCED.on(battle.unit_of(model)),
    Fact.FELL_BACK: lambda battle, model: FELL_BACK.on(battle.unit_of(model)),
    Fact.CHARGED: lambda battle, model: CHARGED.on(battle.unit_of(model)),
    Fact.WAS_CHARGED: lambda battle, model: WAS_CHARGED.on(battle.unit_of(model)),
    Fact.INTERVENED: lambda battle, model: INTERVENED.on(battle.unit_of(model)),
    Fact.ENGAGED: lambda battle, model: battle.is_engaged(battle.unit_of(model)),
    Fact.OWN_TURN: lambda battle, model: battle.owner(model) == battle.state.active,
    **{in_phase(phase): _during(phase) for phase in Phase},
    **{in_round(number): _in_round(number) for number in range(1, _LONGEST_BATTLE + 1)},
}
