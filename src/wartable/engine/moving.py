"""Why a path cannot be taken, and how near its goal a move ends, in any ruleset."""

import math
from collections.abc import Callable, Iterable

from wartable.engine.answers import Fault
from wartable.engine.battle import Battle
from wartable.table.marching import March, Steps
from wartable.table.measure import Path, Point, centre_of, path_length, within
from wartable.table.rehearsal import Obstruction, Snag
from wartable.table.terrain import Kind

_REASONS = {
    Snag.OFF_THE_TABLE: ("Movement Distance", "would leave the table"),
    Snag.UNSUPPORTED: ("Moving through Terrain", "would have nothing to stand on; it climbs straight up or down"),
    Snag.MODEL: ("Models in the Way", "would run into {model}"),
    Snag.ENEMY_TOO_NEAR: ("Models in the Way", "would come too near {model}"),
    Snag.CLOSED_TERRAIN: ("Impassable Terrain", "would enter Impassable Terrain"),
    Snag.SOLID: ("Moving through Terrain", "would stop inside a wall"),
    Snag.WALL: ("Moving through Terrain", "would run into a wall"),
    Snag.MARKER: ("Objective Markers", "would stop on an Objective marker"),
    Snag.BARRED_FLOOR: ("Moving through Terrain", "may not stand on an upper floor"),
    Snag.NO_LADDER: ("Ladders, Stairways & Hatches", "may go up or down only where it touches one of them"),
}
_BULKHEADS = {
    Kind.WALL: ("Walls", "would run into a wall"),
    Kind.DOOR: ("Doors", "would run into a door that it cannot pass in this move"),
}


def path_faults(
    battle: Battle,
    move: March,
    steps: Steps,
    *,
    distance_rule: str,
    objection: Callable[[int, Path], Fault | None] = lambda *_: None,
) -> list[Fault]:
    """Why some paths, taken in order, are too long or are blocked. `objection` is the ruleset's own to a path."""
    rehearsal, faults = move.rehearse(), []
    for model, path in steps:
        name, length, allowance = label(battle, model), move.length(model, path), move.allowances.get(model, 0.0)
        start = move.field.position(model)
        if start != path[0] and not within(path_length((start, path[0])), 0):
            return [Fault(distance_rule, f"the path of {name} does not start where it stands")]
        if fault := objection(model, path):
            faults.append(fault)
        elif not within(length, allowance):
            what = f"part of {name}" if move.freedom.by_the_hull and not within(length, path_length(path)) else name
            toll = move.freedom.toll(move.field, model, path)
            spent = f'{length:.2f}"' + (f', counting {toll:g}" for the terrain' if toll else "")
            faults.append(Fault(distance_rule, f'{what} would move {spent}, and may move {allowance:g}"'))
        elif obstruction := rehearsal.follow(model, path):
            faults.append(obstruction_fault(battle, model, obstruction))
    return faults


def obstruction_fault(battle: Battle, model: int, obstruction: Obstruction) -> Fault:
    """The rule that an obstruction breaks."""
    rule, reason = _REASONS[obstruction.snag]
    is_model = obstruction.snag in (Snag.MODEL, Snag.ENEMY_TOO_NEAR)
    if obstruction.by is not None and not is_model:
        rule, reason = _BULKHEADS.get(battle.table.terrain[obstruction.by].kind, (rule, reason))
    other = ""
    if is_model and obstruction.by is not None:
        hostile = battle.are_enemies(battle.unit_of(model).player, battle.unit_of(obstruction.by).player)
        other = "the enemy " * (hostile and obstruction.snag is Snag.ENEMY_TOO_NEAR) + label(battle, obstruction.by)
    return Fault(rule, f"{label(battle, model)} {reason.format(model=other)}")


def label(battle: Battle, model: int) -> str:
    """A model's name, and its number among all the models."""
    return f"{battle.model_cards[model].name} #{model}"


def shortfall(battle: Battle, models: Iterable[int], steps: Steps, goal: Point) -> float:
    """How far from a point a move would leave the middle of some models."""
    ends = {model: battle.field.position(model) for model in models} | {model: path[-1] for model, path in steps}
    return math.dist(centre_of([end.point for end in ends.values()]), goal)
