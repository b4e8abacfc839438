"""Who may ride in a Transport, and getting aboard."""

from collections.abc import Iterable

from wartable.engine.effects_battle import NO_FACTS
from wartable.engine.state import Unit
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.profiles import Stat
from wartable.rulesets.hh2.terms import PINNED
from wartable.rulesets.hh2.vehicles.terms import BULK, BULKY_UNLADEN, EMBARKED, Carriage
from wartable.rulesets.hh2.wargear_terms import GearAct

LARGEST_DREADNOUGHT = 8
"""The most Wounds that a Dreadnought may have to ride alone."""
DREADNOUGHT_BULK = 10
_ON_FOOT = ("Infantry", "Primarch")
_MACHINES = ("Dreadnought", "Automata", "Cavalry")


def bulk(battle: HeresyBattle, models: Iterable[int]) -> int:
    """How many models some count as, in a Transport or when outnumbering."""
    unladen = frozenset({BULKY_UNLADEN})
    return sum(
        battle.value(model, BULK, 1, unladen if "Bulky (2)" in battle.profiles[model].special_rules else NO_FACTS)
        for model in models
    )


def may_carry(battle: HeresyBattle, transport: int, unit: Unit) -> bool:
    """Whether a model has room for the whole of a unit, beside those already inside it."""
    return not why_not_carried(battle, transport, unit)


def why_not_carried(battle: HeresyBattle, transport: int, unit: Unit) -> str:
    """Why a model cannot take a unit aboard; empty if it can."""
    if not unit.models or not battle.allows(transport, Carriage.CARRY):
        return "it is not a Transport"
    aboard = [unit, *(other for other in battle.passengers(transport) if other is not unit)]
    models = [model for each in aboard for model in each.models]
    if len(models) == 1 and _rides_alone(battle, transport, models[0]):
        return ""
    one_of_each_kind = {battle.kind(model): model for model in models}.values()
    if not all(_may_ride(battle, transport, model) for model in one_of_each_kind):
        return "it cannot carry models of that Unit Type"
    if battle.forbids(transport, Carriage.CARRY_THE_BULKY) and bulk(battle, models) > len(models):
        return "it cannot carry Bulky models"
    if sum(not _are_characters(battle, each) for each in aboard) > 1:
        return "it already carries a unit"
    needed, capacity = sum(_room_for(battle, model) for model in models), battle.profiles[transport].capacity
    return f"it has room for {capacity}, and would carry {needed}" if needed > capacity else ""


def board(battle: HeresyBattle, unit: Unit, transport: int, *, rule: str = "Embarking") -> None:
    """Put a unit inside a model, from the table or from off it."""
    battle.withdraw(unit, rule=rule, inside=transport)
    battle.lift(unit, PINNED, rule=rule)
    battle.give(unit, EMBARKED, rule=rule)


def _rides_alone(battle: HeresyBattle, transport: int, model: int) -> bool:
    small = battle.profiles[model].unit_type == "Dreadnought" and battle.printed(model, Stat.W) <= LARGEST_DREADNOUGHT
    return small and bool(battle.allows(transport, Carriage.CARRY_A_DREADNOUGHT))


def _may_ride(battle: HeresyBattle, transport: int, model: int) -> bool:
    if battle.forbids(model, GearAct.RIDE):
        return False
    profile = battle.profiles[model]
    if profile.unit_type in _MACHINES and battle.allows(transport, Carriage.CARRY_MACHINES):
        return not (profile.unit_type == "Cavalry" and "Antigrav" in profile.sub_types)
    return profile.unit_type in _ON_FOOT


def _room_for(battle: HeresyBattle, model: int) -> int:
    unit_type = battle.profiles[model].unit_type
    if unit_type in _ON_FOOT:
        return bulk(battle, [model])
    return DREADNOUGHT_BULK if unit_type == "Dreadnought" else 2 * battle.printed(model, Stat.W)


def _are_characters(battle: HeresyBattle, unit: Unit) -> bool:
    return all("Independent Character" in battle.rules_with_grants(model) for model in unit.models)
