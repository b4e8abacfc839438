"""A move straight towards or away from an enemy unit: an Advance, a Withdrawal or a Surge."""

import math
from dataclasses import replace

from wartable.engine.decisions import Procedure
from wartable.engine.events import NotApplied
from wartable.engine.state import Unit
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.movement.dangerous_terrain import make_move
from wartable.rulesets.hh2.movement.limits import KEEP_AWAY, march
from wartable.table.marching import March, Step, Steps
from wartable.table.measure import Point, Position, bearing, centre_of, offset, towards, within

SURGE = "Surge Move"
_STAND_OFF = KEEP_AWAY + 0.03
"""The gap at which a model that is heading for an enemy stops: plainly outside the limit."""
_STRIDE = 0.1
"""How finely the place is found at which a straight line is blocked."""


def move_straight(battle: HeresyBattle, unit: Unit, enemy: Unit, inches: float, *, rule: str) -> Procedure[None]:
    """Move each model so far towards the nearest model of an enemy unit, or away from it if `inches` is negative.

    A unit that would fan out of coherency as it backs away does so on one heading.
    """
    move, goals = march(battle, unit, abs(inches)), _goals(battle, unit, enemy, inches)
    if inches < 0 and move.groups_after(tuple(Step(model, (Position(*at),)) for model, at in goals.items())) > 1:
        starts = {model: battle.field.position(model).point for model in unit.models}
        nearest = enemy.models[int(battle.field.gaps(unit.models, enemy.models).min(axis=0).argmin())]
        heading = bearing(centre_of(list(starts.values())), battle.field.position(nearest).point)
        goals = {model: _on_table(battle, model, offset(start, heading, inches)) for model, start in starts.items()}
    return _make(battle, unit, enemy, move, _follow(move, goals), rule)


def surge(battle: HeresyBattle, unit: Unit, enemy: Unit, inches: float) -> Procedure[None]:
    """The model nearest an enemy unit heads straight for it until something is in its way, and the rest follow."""
    move, goals = march(battle, unit, inches), _goals(battle, unit, enemy, inches)
    leader = unit.models[int(battle.field.distances(unit.models, enemy.models).min(axis=1).argmin())]
    lead: Steps = ()
    if not battle.field.position(leader).z:  # one that is upstairs must first find its way down
        lead = _bee_line(move, leader, goals.pop(leader))
    rest = _follow(replace(move, field=move.after(lead)), goals) if goals else ()
    if (goals and not rest) or move.groups_after(lead + rest) > move.groups_after(()):
        lead, rest = (), _follow(move, _goals(battle, unit, enemy, inches))
    return _make(battle, unit, enemy, move, lead + rest, SURGE)


def _goals(battle: HeresyBattle, unit: Unit, enemy: Unit, inches: float) -> dict[int, Point]:
    field, goals = battle.field, {}
    for model, gaps in zip(unit.models, field.gaps(unit.models, enemy.models), strict=True):
        start, nearest = field.position(model).point, field.position(enemy.models[gaps.argmin()]).point
        room = max(0.0, float(gaps.min()) - _STAND_OFF)
        goals[model] = _on_table(battle, model, offset(start, bearing(start, nearest), min(inches, room)))
    return goals


def _on_table(battle: HeresyBattle, model: int, goal: Point) -> Point:
    (x, y), table, rim = goal, battle.setup.table, battle.field.radius(model)
    return min(max(x, rim), table.width - rim), min(max(y, rim), table.depth - rim)


def _bee_line(move: March, model: int, goal: Point) -> Steps:
    """As much of a straight line as a model can take, keeping as far from Impassable Terrain as from enemies."""
    rehearsal, start = move.rehearse(), move.field.position(model)
    rehearsal.passing[move.field.terrain_rows(move.freedom.closed)] = KEEP_AWAY
    inches = math.dist(start.point, goal)
    for short in range(int(inches / _STRIDE)):
        path = start, Position(*towards(start.point, goal, inches - short * _STRIDE), start.z, start.facing).rounded()
        if within(move.length(model, path), move.allowances[model]) and not rehearsal.follow(model, path):
            return (Step(model, path),)
    return ()


def _follow(move: March, goals: dict[int, Point]) -> Steps:
    """Models go to their goals in coherency. Where that cannot be, they go if it breaks the unit up no further."""
    if steps := move.to_goals(goals):
        return steps
    steps = move.in_turn(goals, None, together=True)
    return steps if move.groups_after(steps) <= move.groups_after(()) else ()


def _make(battle: HeresyBattle, unit: Unit, enemy: Unit, move: March, plan: Steps, rule: str) -> Procedure[None]:
    if steps := move.legal_part(plan):
        yield from make_move(battle, unit, steps, rule=rule, allowance=max(move.allowances.values()), target=enemy)
    else:
        battle.tell(NotApplied("it has no room to move that way and stay in coherency", unit.id, rule=rule))
