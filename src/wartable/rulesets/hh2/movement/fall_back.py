"""Fall Back Moves."""

from collections.abc import Sequence

import numpy as np

from wartable.dice import Dice
from wartable.engine.decisions import Procedure
from wartable.engine.events import Noted
from wartable.engine.rolling import roll
from wartable.engine.state import Unit
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.casualties import destroy
from wartable.rulesets.hh2.movement.dangerous_terrain import make_move
from wartable.rulesets.hh2.movement.limits import march, path_faults
from wartable.rulesets.hh2.terms import FALLING_BACK, LOCKED, PINNED, Quantity
from wartable.table.kernels.layout import IGNORED
from wartable.table.marching import Steps
from wartable.table.measure import Point, bearing, offset, point_along, within
from wartable.table.pathfinding import path_to
from wartable.table.rehearsal import Rehearsal
from wartable.table.zones import Edge

RULE = "Fall Back"
FALL_BACK_DICE = 2
_DETOUR = 6.0
"""How much longer than the move a way round may be, and still not count as doubling back."""
_EXTENSIONS = (0, 1, 2, 3, 4, 6, 8, 12)
"""The extra inches tried, in turn, to get clear of the enemies in the combat that a unit leaves."""
_SWERVES = tuple(sorted(range(-170, 181, 10), key=abs))
_ALONG_THE_EDGE = tuple(sorted(np.arange(-18, 18.5, 0.5).tolist(), key=abs))


def fall_back(battle: HeresyBattle, unit: Unit, combat: Sequence[Unit] = ()) -> Procedure[None]:
    """A unit flees towards its own edge. It may pass through the enemies in the combat that it is leaving."""
    battle.lift(unit, PINNED, rule=RULE)
    battle.lift(unit, LOCKED, rule=RULE)
    battle.give(unit, FALLING_BACK, rule=RULE)
    dice = min(battle.value(model, Quantity.FALL_BACK_DICE, FALL_BACK_DICE) for model in battle.kinds(unit))
    inches = yield from roll(battle, unit, Dice(dice), "fall back", rule=RULE)

    pursuers = [model for other in combat if battle.are_enemies(unit.player, other.player) for model in other.models]
    edge = _own_edge(battle, unit)
    open_way = march(battle, unit, inches, through=[*unit.models, *pursuers]).rehearse()
    open_way.stopping[[*unit.models, *pursuers]] = IGNORED
    if any(_reaches_edge(battle, open_way, model, edge, inches) for model in unit.models):
        battle.tell(Noted("flees the battlefield", unit.id, rule=RULE))
        destroy(battle, unit, rule=RULE)
        return
    goals = {model: goal for model in unit.models if (goal := _goal(open_way, model, edge, inches))}
    if len(goals) == len(unit.models):
        for extra in _EXTENSIONS if pursuers else (0,):
            if (steps := _flight(battle, unit, goals, inches, extra, pursuers)) is not None:
                yield from make_move(battle, unit, steps, rule=RULE, allowance=inches + extra)
                return
    battle.tell(Noted("is trapped, with no room to make its whole move", unit.id, rule="Falling Back and Terrain"))
    destroy(battle, unit, rule="Falling Back and Terrain")


def _own_edge(battle: HeresyBattle, unit: Unit) -> Edge:
    """The nearest of the unit's own edges, or of all of them if it has none."""
    zone, table = battle.zone_of(unit.player), battle.setup.table
    points = [battle.field.position(model).point for model in unit.models]
    edges = zone.edges if zone and zone.edges else tuple(Edge)
    return min(edges, key=lambda edge: min(edge.distance(table, point) for point in points))


def _reaches_edge(battle: HeresyBattle, open_way: Rehearsal, model: int, edge: Edge, inches: int) -> bool:
    start = battle.field.position(model).point
    to_go = edge.distance(battle.setup.table, start) - battle.field.radius(model)
    if not within(to_go, inches):
        return False
    brink = offset(start, edge.outward, to_go)
    spots = np.array([offset(brink, edge.outward + 90, along) for along in _ALONG_THE_EDGE])
    return path_to(open_way, model, spots, inches) is not None


def _goal(open_way: Rehearsal, model: int, edge: Edge, inches: int) -> Point | None:
    """Where a model's whole move takes it on the best way to the edge; None if there is no way."""
    start = open_way.field.position(model)
    spots = np.array([offset(start.point, edge.outward + swerve, inches) for swerve in _SWERVES])
    route = path_to(open_way, model, spots, inches + start.z + _DETOUR)
    return point_along(route, inches) if route else None


def _flight(
    battle: HeresyBattle, unit: Unit, goals: dict[int, Point], inches: int, extra: int, pursuers: list[int]
) -> Steps | None:
    """The move to the goals and `extra` inches past them; None if that leaves a model too near a pursuer."""
    move = march(battle, unit, inches + extra, through=pursuers)
    starts = {model: battle.field.position(model).point for model in goals}
    further = {model: offset(goal, bearing(starts[model], goal), extra) for model, goal in goals.items()}
    plans = [move.in_turn(further, 0.0, together=False)]
    if move.groups_after(plans[0]) > 1:
        plans.append(move.in_turn(further, 0.0, together=True))
    for steps in sorted(plans, key=move.groups_after):
        clear = not pursuers or within(move.freedom.keep_away, move.after(steps).distance(unit.models, pursuers))
        if clear and not path_faults(battle, move, steps, distance_rule=RULE):
            return steps
    return None if pursuers else ()
