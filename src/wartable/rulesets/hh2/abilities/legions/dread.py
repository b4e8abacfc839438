"""Fear that a unit gains during the battle, as its enemies feel it."""

from wartable.effects.in_force import active, modified
from wartable.engine.marks import Note
from wartable.engine.state import Lasts, Unit
from wartable.rulesets.hh2.abilities.legions.members import opponents_in_combat
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.facts import model_fact
from wartable.rulesets.hh2.profiles import Stat
from wartable.rulesets.hh2.special_rules.courage import FEAR_REACH
from wartable.rulesets.hh2.special_rules.legions.terms import ANGELS_GRIM, ANGELS_TERRIBLE, MOST_FEAR, dread_beyond_fear
from wartable.rulesets.hh2.terms import LOCKED, Fact
from wartable.table.ranges import reaches

GAINED_FEAR = Note("has Fear of", Lasts.BATTLE)
"""On a model."""
_FEAR = "Fear"
_FEAR_FROM = {ANGELS_TERRIBLE: 2, ANGELS_GRIM: 1}


def _gained_by(battle: HeresyBattle, model: int) -> int:
    from_statuses = (fear for status, fear in _FEAR_FROM.items() if status.on(battle.unit_of(model)))
    return max([GAINED_FEAR.of(battle.models[model]) or 0, *from_statuses])


def _felt_by(battle: HeresyBattle, unit: Unit) -> int:
    """A unit that is locked in combat feels it only from those that it is fighting."""
    enemies = opponents_in_combat(battle, unit) if LOCKED.on(unit) else battle.enemies_of(unit.player)
    fearsome = [(fear, model) for enemy in enemies for model in enemy.models if (fear := _gained_by(battle, model))]
    near = (fear for fear, model in fearsome if reaches(battle.field, [model], unit.models, FEAR_REACH))
    return max(near, default=0)


def _beyond_fear(battle: HeresyBattle, model: int) -> int:
    unit = battle.unit_of(model)
    dread = _felt_by(battle, unit) if battle.on_table(unit) and battle.profiles[model].unit_type != "Daemon" else 0
    fears = [each for each in battle.effects(model).at(Stat.LD) if dread and each.rule == _FEAR]
    return modified(dread, active(fears, battle.situation(model, frozenset({Fact.MORALE_CHECK}))))


def _register(more: int) -> None:
    model_fact(dread_beyond_fear(more))(lambda battle, model: _beyond_fear(battle, model) == more)


for _more in range(1, MOST_FEAR + 1):
    _register(_more)
