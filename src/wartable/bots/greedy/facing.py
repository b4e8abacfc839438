"""Which way a hull faces after its move: its thickest armour to the guns that could hurt it, its own on a target."""

import math
from collections.abc import Iterator
from itertools import chain

import numpy as np

from wartable.bots.greedy.appraisal import Appraisal, middle
from wartable.bots.greedy.survey import Survey
from wartable.engine.analyst import Aspect, harm_at
from wartable.engine.answers import Arranged
from wartable.engine.decisions import MoveModels
from wartable.engine.views import SeenUnit
from wartable.table.marching import Step
from wartable.table.measure import Position, bearing, centre_of, towards
from wartable.table.steering import ending_on, turn_between

_DRAWS_FIRE = 0.5
"""The chance that an enemy takes a shot that a thinner facing offers it."""
_OWN_FIRE = 0.35
"""The share of a hull's fire that is guessed to need its target dead ahead."""
_DEAD_AHEAD = 10.0
_NOT_WORTH_A_TURN = 3.0
_NEAR_ENOUGH = 30.0
_SHORTER_MOVES = 0.7, 0.4
_AN_INCH_NEARER = 1e-3
"""Where nothing else decides, a hull faces the nearest enemy."""


def drive(survey: Survey, decision: MoveModels, unit: SeenUnit, place: Position | None) -> Arranged:
    """A move towards a place, or none, that ends with a turn. It stops short if there would be no room to turn."""
    whole = decision.toward(place.point, place.z) if place else decision.suggest()
    if not survey.enemies:
        return whole
    moves = chain([whole], _shorter_moves(decision, unit, place) if place else ())
    return next(filter(None, (_facing_well(survey, decision, unit, move) for move in moves)), whole)


def _shorter_moves(decision: MoveModels, unit: SeenUnit, place: Position) -> Iterator[Arranged]:
    for share in _SHORTER_MOVES:
        yield decision.toward(towards(unit.centre, place.point, share * math.dist(unit.centre, place.point)))


def _facing_well(survey: Survey, decision: MoveModels, unit: SeenUnit, move: Arranged) -> Arranged | None:
    """A move with a turn to the best heading, if it needs one; None if it needs one badly and there is no room."""
    paths = {model: (survey.field.position(model),) for model in decision.models} | dict(move.steps)
    heading = _best_heading(survey, unit, Position(*centre_of([path[-1].point for path in paths.values()])))
    astray = max(abs(turn_between(path[-1].facing, heading)) for path in paths.values())
    turned = Arranged(tuple(Step(model, ending_on(path, heading)) for model, path in paths.items()))
    if astray > _NOT_WORTH_A_TURN and not decision.faults(turned):
        return turned
    return move if astray <= _NEAR_ENOUGH else None


def _best_heading(survey: Survey, unit: SeenUnit, place: Position) -> float:
    """Of the bearings of the enemies, the one that costs least."""
    analyst, appraisal = survey.analyst, Appraisal(survey, unit, [place])
    bearings = np.array([bearing(place.point, middle(enemy).point) for enemy in appraisal.enemies])
    off_the_bow = np.abs((bearings[None, :] - bearings[:, None] + 180) % 360 - 180)
    hull = survey.view.model_cards[unit.models[0]].footprint
    corner = math.degrees(math.atan2(hull.width, hull.length))

    closing = np.array([survey.speed(enemy.id) / 2 for enemy in appraisal.enemies])
    front, side, rear = (appraisal.fire_drawn(aspect, closing)[0] for aspect in Aspect)
    drawn = np.where(off_the_bow < corner, front, np.where(off_the_bow < 180 - corner, side, rear)).sum(axis=1)
    ranges = zip(appraisal.enemies, appraisal.ranges[0], strict=True)
    own = [harm_at(analyst.firepower(unit.id, enemy.id, moved=0), at) * (not enemy.engaged) for enemy, at in ranges]
    aimed = ((off_the_bow <= _DEAD_AHEAD) * appraisal.vantage.exposure[0] * own).max(axis=1)
    worth = _OWN_FIRE * aimed - _DRAWS_FIRE * drawn - _AN_INCH_NEARER * appraisal.ranges[0]
    return float(bearings[worth.argmax()])
