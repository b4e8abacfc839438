"""Which way a hull faces after its move: at its target, unless that bares its side to worse."""

import math

import numpy as np

from wartable.bots.planner.matchups import at_gaps
from wartable.bots.planner.plan import Plan
from wartable.engine.analyst import Aspect
from wartable.engine.answers import Arranged
from wartable.engine.decisions import MoveModels
from wartable.table.marching import Step
from wartable.table.measure import bearing
from wartable.table.steering import ending_on, turn_between

_NEEDS_THE_BOW = 0.6
"""The share of a hull's fire that is guessed to need its target dead ahead."""
_TAKES_THE_SHOT = 0.4
"""The chance that an enemy takes a shot that a thinner facing offers it."""
_DEAD_AHEAD = 10.0
_NOT_WORTH_A_TURN = 3.0
_HEADINGS_TRIED = 3


def faced(plan: Plan, decision: MoveModels, index: int, move: Arranged) -> Arranged:
    """A move that ends with a turn to the best heading for which there is room."""
    field = plan.situation.field
    paths = {model: (field.position(model),) for model in decision.models} | dict(move.steps)
    for heading in _headings(plan, index, move)[:_HEADINGS_TRIED]:
        if all(abs(turn_between(path[-1].facing, heading)) <= _NOT_WORTH_A_TURN for path in paths.values()):
            break
        turned = Arranged(tuple(Step(model, ending_on(path, heading)) for model, path in paths.items()))
        if not decision.faults(turned):
            return turned
    return move


def _headings(plan: Plan, index: int, move: Arranged) -> list[float]:
    """The bearings of the enemies, the best first."""
    situation, spot = plan.situation, plan.ground.measure(index, move.steps)
    (x, y), hull = spot.centres[0], situation.view.model_cards[situation.ours.units[index].models[0]].footprint
    bearings = np.array([bearing((x, y), enemy.centre) for enemy in situation.theirs.units])
    off_the_bow = np.abs((bearings - bearings[:, None] + 180) % 360 - 180)
    corner = math.degrees(math.atan2(hull.width, hull.length))
    front, side = (
        at_gaps(situation.threats.fire_at(index, moving=False, aspect=aspect), spot.gaps - situation.theirs.speed / 2)
        for aspect in (Aspect.FRONT, Aspect.SIDE)
    )
    bared = np.clip((off_the_bow - corner + _DEAD_AHEAD) / (2 * _DEAD_AHEAD), 0, 1) + (off_the_bow > 180 - corner)
    worths = _NEEDS_THE_BOW * (off_the_bow <= _DEAD_AHEAD) @ plan.orders.dealt[index]
    worths -= _TAKES_THE_SHOT * bared @ ((side - front) * (spot.exposure + 0.3))[0] + 1e-3 * spot.gaps[0]
    return [float(bearings[enemy]) for enemy in (-worths).argsort(kind="stable")]
