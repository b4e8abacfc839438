"""Void shields: they take every hit from shooting until they have all collapsed."""

from wartable.engine.state import Unit
from wartable.rulesets.hh3.battle import Battle3e
from wartable.rulesets.hh3.titans.terms import EMITTERS_SMASHED, SHIELD_ARMOUR

RULE = "Void Shields"
WEAKEST = 10


def shields_up(battle: Battle3e, unit: Unit) -> int:
    """How many void shields a unit has that have not collapsed."""
    return battle.shields_up(battle.models[unit.models[0]]) if unit.models else 0


def shield_armour(battle: Battle3e, unit: Unit) -> int:
    """The Armour Value of a unit's void shields. A Glancing or a Penetrating Hit collapses one."""
    return max(WEAKEST, battle.value(unit.models[0], SHIELD_ARMOUR, 0) - (EMITTERS_SMASHED.of(unit) or 0))


def collapse(battle: Battle3e, unit: Unit, count: int = 1) -> None:
    """One hit brings down so many of a unit's void shields, and is spent."""
    battle.change_shields(battle.models[unit.models[0]], -count, rule=RULE if count == 1 else "Shield-breaker")
