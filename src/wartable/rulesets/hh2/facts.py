"""The facts about a unit that are looked up on the table when a condition asks for them."""

from collections.abc import Callable
from functools import lru_cache
from typing import TYPE_CHECKING, TypeAlias

from wartable.effects.conditions import Near
from wartable.engine.marks import Note
from wartable.engine.state import Lasts, Marker, Unit
from wartable.rulesets.hh2.terms import CHARGED, LOCKED, RAN, Fact, game_turn
from wartable.table.battlefield import Battlefield
from wartable.table.measure import within
from wartable.table.ranges import reached_from, reaches

if TYPE_CHECKING:
    from wartable.rulesets.hh2.battle import HeresyBattle

STATUARY_REACH = 2.0
OBJECTIVE_REACH = 6.0
_LONGEST_BATTLE = 10
COMBAT = Note("fighting in the combat of", Lasts.PHASE)
"""The first unit of the combat that a unit has begun to fight. It stays in it when casualties break base contact."""


_LookUp: TypeAlias = Callable[["HeresyBattle", Unit], bool]
_ModelLookUp: TypeAlias = Callable[["HeresyBattle", int], bool]
_NumberedLookUp: TypeAlias = Callable[["HeresyBattle", int, int], bool]
_MODEL_FACTS: dict[str, _ModelLookUp] = {}
_NUMBERED_FACTS: dict[str, _NumberedLookUp] = {}


def is_true(battle: "HeresyBattle", model: int, fact: str | Near) -> bool:
    """Whether a fact holds for a model or its unit. One that only a procedure can give does not."""
    unit = battle.unit_of(model)
    if isinstance(fact, Near):
        return _is_near(battle, unit, fact)
    if look_up := _FACTS.get(fact):
        return look_up(battle, unit)
    if "#" in fact:
        family, _, number = fact.rpartition("#")
        return family in _NUMBERED_FACTS and number.isdecimal() and _NUMBERED_FACTS[family](battle, model, int(number))
    return fact in _MODEL_FACTS and _MODEL_FACTS[fact](battle, model)


def is_looked_up(fact: str | Near) -> bool:
    """Whether a fact is one of the table's, which an estimate in general takes to be false."""
    return isinstance(fact, Near) or fact in _FACTS or fact in _MODEL_FACTS or "#" in fact


@lru_cache(maxsize=4096)
def any_looked_up(facts: frozenset[str | Near]) -> bool:
    """Whether any of some facts is."""
    return any(map(is_looked_up, facts))


def table_fact(fact: str) -> Callable[[_LookUp], _LookUp]:
    """Register how a fact about a unit is looked up."""

    def register(look_up: _LookUp) -> _LookUp:
        _FACTS[fact] = look_up
        any_looked_up.cache_clear()
        return look_up

    return register


def model_fact(fact: str) -> Callable[[_ModelLookUp], _ModelLookUp]:
    """Register how a fact about one model is looked up."""

    def register(look_up: _ModelLookUp) -> _ModelLookUp:
        _MODEL_FACTS[fact] = look_up
        any_looked_up.cache_clear()
        return look_up

    return register


def numbered_fact(family: Callable[[int], str]) -> Callable[[_NumberedLookUp], _NumberedLookUp]:
    """Register how a family of facts about one model is looked up. Each of its names ends in '#' and a number."""

    def register(look_up: _NumberedLookUp) -> _NumberedLookUp:
        _NUMBERED_FACTS[family(0).removesuffix("#0")] = look_up
        return look_up

    return register


def foes_in_combat(battle: "HeresyBattle", unit: Unit) -> list[Unit]:
    """The enemies that a unit is fighting."""
    if not (LOCKED.on(unit) or COMBAT.on(unit)) or not battle.on_table(unit):
        return []
    return [enemy for enemy in battle.enemies_of(unit.player) if _share_a_combat(battle, unit, enemy)]


def measured_from(battle: "HeresyBattle", unit: Unit, models: list[int] | None = None) -> list[int]:
    """What ranges to a unit, or to some of its models, are measured to: a passenger's is the hull. Empty in Reserve."""
    models = unit.models if models is None else models
    if battle.on_table(unit):
        return models
    hull = unit.inside
    return [hull] if models and hull is not None and battle.models[hull].position is not None else []


def _is_near(battle: "HeresyBattle", unit: Unit, near: Near) -> bool:
    """A unit that is locked in combat feels an enemy's aura only from the units that it is fighting."""
    if not (here := measured_from(battle, unit)):
        return False
    for other in battle.units:
        if battle.are_enemies(unit.player, other.player) != near.enemy:
            continue
        bearers = [model for model in other.models if near.rule in battle.rules_with_grants(model)]
        there = bearers and measured_from(battle, other, bearers)
        if there and (here == there or reaches(battle.field, there, here, near.inches)):
            distracted = near.enemy and LOCKED.on(unit) and not _share_a_combat(battle, unit, other)
            if not distracted:
                return True
    return False


def _share_a_combat(battle: "HeresyBattle", unit: Unit, other: Unit) -> bool:
    return COMBAT.of(unit) == COMBAT.of(other) if COMBAT.on(unit) else other.id in battle.combat_of(unit)


def _by_own_statuary(battle: "HeresyBattle", unit: Unit) -> bool:
    cause, terrain, field = battle.setup.armies[unit.player].allegiance.casefold(), battle.table.terrain, battle.field
    own = tuple([piece for piece in battle.ground.statuary if cause and terrain[piece].allegiance.casefold() == cause])
    if not (own and (here := measured_from(battle, unit))):
        return False
    return within(field.measured(_gap_to_terrain, tuple(here), own), STATUARY_REACH)


def _gap_to_terrain(field: Battlefield, models: tuple[int, ...], pieces: tuple[int, ...]) -> float:
    return float(field.gaps(models, field.terrain_rows(pieces)).min())


def _by_an_objective(battle: "HeresyBattle", unit: Unit) -> bool:
    here = measured_from(battle, unit)
    return bool(here) and battle.field.measured(_half_are_near, tuple(here), tuple(battle.state.markers))


def _half_are_near(field: Battlefield, models: tuple[int, ...], markers: tuple[Marker, ...]) -> bool:
    return any(2 * len(reached_from(field, marker.point, models, OBJECTIVE_REACH)) >= len(models) for marker in markers)


def _from_game_turn(number: int) -> _LookUp:
    return lambda battle, _: battle.state.round >= number


_FACTS: dict[str, _LookUp] = {
    Fact.RAN: lambda _, unit: RAN.on(unit),
    Fact.CHARGED: lambda _, unit: CHARGED.on(unit),
    Fact.BY_OWN_STATUARY: _by_own_statuary,
    Fact.BY_AN_OBJECTIVE: _by_an_objective,
    **{game_turn(number): _from_game_turn(number) for number in range(1, _LONGEST_BATTLE + 1)},
}
