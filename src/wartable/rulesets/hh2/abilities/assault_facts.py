"""The facts about a unit's charges and combats."""

from wartable.engine.events import Declared, PhaseBegan
from wartable.engine.marks import Note
from wartable.engine.state import Unit
from wartable.rulesets.hh2.assault.terms import (
    CHARGED_THE_SHAKEN,
    DUELLING,
    FACING_A_GIANT,
    MADE_A_CHARGE,
    MET_A_CHARGE,
    NEWLY_ENGAGED,
    ODDS,
    WAS_CHARGED,
    AssaultFact,
)
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.facts import model_fact, table_fact
from wartable.rulesets.hh2.terms import CHARGED, FALLING_BACK, LOCKED, PINNED


def _true_if_noted(fact: AssaultFact, note: Note) -> None:
    table_fact(fact)(lambda _, unit: note.on(unit))


_true_if_noted(AssaultFact.MADE_A_CHARGE, MADE_A_CHARGE)
_true_if_noted(AssaultFact.WAS_CHARGED, WAS_CHARGED)
_true_if_noted(AssaultFact.MET_A_CHARGE, MET_A_CHARGE)
_true_if_noted(AssaultFact.CHARGED_THE_SHAKEN, CHARGED_THE_SHAKEN)
_true_if_noted(AssaultFact.FIRST_ROUND, NEWLY_ENGAGED)
_true_if_noted(AssaultFact.FACING_A_GIANT, FACING_A_GIANT)


def declared_at(battle: HeresyBattle, unit: Unit) -> list[Unit]:
    """The targets of the charge that a unit has declared in this phase, the primary target first."""
    for event in reversed(battle.events):
        if isinstance(event, PhaseBegan):
            break
        if isinstance(event, Declared) and (event.action, event.unit) == ("charge", unit.id):
            return [battle.units[target] for target in event.targets]
    return []


@table_fact(AssaultFact.CHARGING_THE_SHAKEN)
def _charging_the_shaken(battle: HeresyBattle, unit: Unit) -> bool:
    return any(PINNED.on(primary) or FALLING_BACK.on(primary) for primary in declared_at(battle, unit)[:1])


@table_fact(AssaultFact.DISORDERED)
def _disordered(_: HeresyBattle, unit: Unit) -> bool:
    return MADE_A_CHARGE.on(unit) and not CHARGED.on(unit)


@table_fact(AssaultFact.LOCKED)
def _locked(_: HeresyBattle, unit: Unit) -> bool:
    return LOCKED.on(unit)


@table_fact(AssaultFact.OUTNUMBERS)
def _outnumbers(_: HeresyBattle, unit: Unit) -> bool:
    return (ODDS.of(unit) or 0) > 0


@table_fact(AssaultFact.OUTNUMBERED)
def _outnumbered(_: HeresyBattle, unit: Unit) -> bool:
    return (ODDS.of(unit) or 0) < 0


@model_fact(AssaultFact.IN_A_CHALLENGE)
def _in_a_challenge(battle: HeresyBattle, model: int) -> bool:
    return DUELLING.on(battle.models[model])


@model_fact(AssaultFact.SURROUNDED)
def _surrounded(battle: HeresyBattle, model: int) -> bool:
    """A model in a challenge counts as touching its opponent and no other."""
    unit = battle.unit_of(model)
    if not battle.on_table(unit) or DUELLING.on(battle.models[model]):
        return False
    enemies = [each for enemy in battle.enemies_of(unit.player) for each in enemy.models]
    return len(battle.ground.contact.touching(battle.field, enemies, [model])) > 1
