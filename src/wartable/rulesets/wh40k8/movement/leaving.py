"""Moving off the table, where a mission lets a unit do so."""

from typing import NamedTuple

from wartable.engine.state import Unit
from wartable.rulesets.wh40k8.battle import Battle40k
from wartable.rulesets.wh40k8.missions.terms import DEPARTED, Exit
from wartable.table.footprints import Shape
from wartable.table.marching import March, Step, Steps
from wartable.table.measure import Position, offset, within
from wartable.table.zones import Edge

_AT_THE_BRINK = 0.25
"""How far short of an edge a plan may stop, with nothing taken to be in the way."""


class WayOff(NamedTuple):
    """Each model's path to an edge."""

    steps: Steps
    spare: float
    """The least that any has left of its move, once it is wholly off the table."""


def way_off(move: March, edge: Edge) -> WayOff | None:
    """How a move takes every model wholly off the table, if it can. The nearest go first, and so make room."""
    field, steps, spares = move.field.copy(), [], []
    gaps = {model: edge.distance(field.table, field.position(model).point) for model in move.models}
    if any(gap > move.allowances[model] for model, gap in gaps.items()):
        return None
    for model in sorted(gaps, key=gaps.__getitem__):
        start, radius = field.position(model), field.radius(model)
        alone = March(field, (model,), {model: move.allowances[model]}, move.freedom, move.coherency)
        brink = offset(start.point, edge.outward, max(0.0, gaps[model] - radius - _AT_THE_BRINK / 5))
        path = dict(alone.in_turn({model: brink}, 0.0, together=False)).get(model, (start,))
        spare = move.allowances[model] - alone.length(model, path) - _to_clear(move, model, path[-1], edge)
        if edge.distance(field.table, path[-1].point) > radius + _AT_THE_BRINK or not within(0, spare):
            return None
        steps.append(Step(model, path))
        spares.append(spare)
        field.remove(model)
    return WayOff(tuple(steps), min(spares))


def _to_clear(move: March, model: int, at: Position, edge: Edge) -> float:
    """How far from an edge the hindmost part of a model is."""
    footprint, table = move.field.bodies[model].footprint, move.field.table
    if footprint.shape is Shape.ROUND:
        return edge.distance(table, at.point) + footprint.radius
    return max(edge.distance(table, corner) for corner in footprint.outline(at))


def depart(battle: Battle40k, unit: Unit, by: Exit) -> None:
    """A unit leaves the battle, with any that it carries."""
    for each in (*(rider for model in unit.models for rider in battle.passengers(model)), unit):
        battle.note(each, DEPARTED)
        battle.withdraw(each, rule=by.rule, for_good=True)
    battle.schedule(*by.sequel)
