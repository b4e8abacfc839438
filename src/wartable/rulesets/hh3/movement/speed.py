"""How far a unit's models may go."""

from wartable.engine.state import Unit
from wartable.rulesets.hh3.battle import Battle3e
from wartable.rulesets.hh3.movement.terms import Pace
from wartable.rulesets.hh3.profiles import Stat
from wartable.rulesets.hh3.terms import Act


def speed(battle: Battle3e, unit: Unit) -> int:
    """The Movement of a unit's slowest model; 0 while it may not move."""
    return 0 if battle.forbids(unit, Act.MOVE) else min(battle.stat(model, Stat.M) for model in battle.kinds(unit))


def is_mobile(battle: Battle3e, unit: Unit) -> bool:
    """Whether all of a unit's models have some Movement."""
    return all(battle.stat(model, Stat.M) for model in battle.kinds(unit))


def haste(battle: Battle3e, unit: Unit) -> int:
    """A unit's bonus to a Rush and to a Charge Roll: the least that any of its models has."""
    return min(battle.value(model, Pace.HASTE, 0) for model in battle.kinds(unit))


def rush_distance(battle: Battle3e, unit: Unit) -> int:
    """The least that a Rush adds to the move of a unit's models; 0 if it may not Rush."""
    return 0 if battle.forbids(unit, Act.RUSH) else min(_rush(battle, unit, model) for model in battle.kinds(unit))


def movement(battle: Battle3e, unit: Unit, *, rushing: bool = False) -> dict[int, float]:
    """How far each of a unit's models may go in the open."""
    by_kind = {
        battle.kind(model): float(battle.stat(model, Stat.M) + (_rush(battle, unit, model) if rushing else 0))
        for model in battle.kinds(unit)
    }
    return {model: by_kind[battle.kind(model)] for model in unit.models}


def _rush(battle: Battle3e, unit: Unit, model: int) -> int:
    return battle.value(model, Pace.RUSH, battle.stat(model, Stat.I)) + haste(battle, unit)
