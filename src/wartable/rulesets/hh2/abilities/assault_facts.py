"""The facts about a unit's charges and combats."""

from wartable.engine.marks import Note
from wartable.engine.state import Unit
from wartable.rulesets.hh2.assault.terms import (
    CHARGED_THE_SHAKEN,
    MADE_A_CHARGE,
    MET_A_CHARGE,
    ODDS,
    WAS_CHARGED,
    AssaultFact,
)
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.facts import table_fact
from wartable.rulesets.hh2.terms import CHARGED, LOCKED


def _true_if_noted(fact: AssaultFact, *notes: Note) -> None:
    table_fact(fact)(lambda _, unit: any(note.on(unit) for note in notes))


_true_if_noted(AssaultFact.MADE_A_CHARGE, MADE_A_CHARGE)
_true_if_noted(AssaultFact.WAS_CHARGED, WAS_CHARGED)
_true_if_noted(AssaultFact.MET_A_CHARGE, MET_A_CHARGE)
_true_if_noted(AssaultFact.CHARGED_THE_SHAKEN, CHARGED_THE_SHAKEN)
_true_if_noted(AssaultFact.FIRST_ROUND, MADE_A_CHARGE, WAS_CHARGED)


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
