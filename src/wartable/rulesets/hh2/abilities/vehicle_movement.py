"""What the rules remember of a Vehicle's movement, and ask of its unit."""

from wartable.effects.in_force import active
from wartable.effects.vocabulary import Allow
from wartable.engine.state import Unit
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.facts import table_fact
from wartable.rulesets.hh2.movement.moved import movement_facts
from wartable.rulesets.hh2.movement.terms import Manoeuvre
from wartable.rulesets.hh2.routines import routine
from wartable.rulesets.hh2.terms import Act, Fact, Phase
from wartable.rulesets.hh2.vehicles.terms import HAS_LINE, MOVED_LAST_TURN


@routine(Manoeuvre.LOG_MOVEMENT)
def _log_movement(battle: HeresyBattle, unit: Unit) -> None:
    if battle.state.phase == Phase.MOVEMENT and battle.state.active == unit.player:
        for model in battle.models_of(unit):
            battle.note(model, MOVED_LAST_TURN, int(Fact.MOVED in movement_facts(battle, model.id)))


@table_fact(HAS_LINE)
def _has_line(battle: HeresyBattle, unit: Unit) -> bool:
    def scores(model: int) -> bool:
        allowed = [each for each in battle.effects(model).at(Act.SCORE) if isinstance(each.effect, Allow)]
        return bool(active(allowed, battle.situation(model, frozenset())))

    return any(map(scores, battle.kinds(unit)))
