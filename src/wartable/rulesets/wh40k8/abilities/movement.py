"""Moves before the first turn, slow moves, and passengers whose transport is destroyed."""

from wartable.engine.decisions import Procedure
from wartable.rulesets.wh40k8.battle import Battle40k
from wartable.rulesets.wh40k8.facts import table_fact
from wartable.rulesets.wh40k8.movement.free_move import FreeMove
from wartable.rulesets.wh40k8.movement.terms import AT_HALF_SPEED, CREPT_IN, ScoutMove
from wartable.rulesets.wh40k8.routines import routine
from wartable.rulesets.wh40k8.terms import MOVED_IN
from wartable.rulesets.wh40k8.transports.disembarking import evacuate
from wartable.rulesets.wh40k8.transports.terms import Evacuation


@table_fact(AT_HALF_SPEED)
def _at_half_speed(battle: Battle40k, model: int) -> bool:
    return battle.has_moved(model) and CREPT_IN.of(battle.models[model]) != MOVED_IN.of(battle.models[model])


@routine(ScoutMove)
def scout(battle: Battle40k, model: int, effect: ScoutMove, rule: str) -> Procedure[None]:
    """The unit may move, and does not count as having done so in its first turn."""
    unit = battle.unit_of(model)
    moves = dict.fromkeys(unit.models, float(effect.inches))
    yield from FreeMove(battle, unit, rule, moves, clear_of_enemies=effect.clear_of_enemies).make()


@routine(Evacuation)
def bail_out(battle: Battle40k, model: int, effect: Evacuation, _rule: str) -> Procedure[None]:
    """The passengers get out while their transport is still in their way."""
    return evacuate(battle, model, effect.slain_on)
