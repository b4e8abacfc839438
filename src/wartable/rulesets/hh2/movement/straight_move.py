"""A move straight towards or away from an enemy unit: an Advance, a Withdrawal or a Surge."""

from wartable.engine.decisions import Procedure
from wartable.engine.state import Unit
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.movement.dangerous_terrain import make_move
from wartable.rulesets.hh2.movement.limits import KEEP_AWAY, march, path_faults
from wartable.table.measure import Point, bearing, offset


def move_straight(battle: HeresyBattle, unit: Unit, enemy: Unit, inches: float, *, rule: str) -> Procedure[None]:
    """Move each model so far towards the nearest model of an enemy unit, or away from it if `inches` is negative."""
    field, move = battle.field, march(battle, unit, abs(inches))
    goals: dict[int, Point] = {}
    for model, gaps in zip(unit.models, field.gaps(unit.models, enemy.models), strict=True):
        start, nearest = field.position(model).point, field.position(enemy.models[gaps.argmin()]).point
        goals[model] = offset(start, bearing(start, nearest), min(inches, max(0.0, gaps.min() - KEEP_AWAY)))
    steps = move.to_goals(goals)
    if not steps and move.groups_after(()) > 1:
        steps = move.in_turn(goals, None, together=True)
    if not path_faults(battle, move, steps, distance_rule=rule):
        yield from make_move(battle, unit, steps, rule=rule, allowance=abs(inches), target=enemy)
