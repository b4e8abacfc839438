"""Where a unit deploys against an enemy on the table. It is set down in an imagined game, and weighed there."""

import math
from collections.abc import Sequence

import numpy as np
import shapely

from wartable.bots.bot import Bot
from wartable.bots.planner.plan import Plan
from wartable.bots.planner.prospects import HURRIED, Prospects
from wartable.bots.planner.situation import Situation
from wartable.engine.answers import Arranged
from wartable.engine.decisions import MoveModels
from wartable.engine.views import View
from wartable.table.kernels.layout import Floats
from wartable.table.measure import Point, Position

_PLACES_WEIGHED = 70
_DECISIONS_AHEAD = 14
_PITCH = 4.0
_ELBOW_ROOM = 1.0
_CROWDING = 0.03
"""The Victory points lost for each inch by which two units would tangle."""
_WORTH_A_CHANGE = 0.1
"""The Victory points by which a place must seem better than the one that is at hand."""


def choose_a_start(view: View, decision: MoveModels, deputy: Bot, seed: int) -> Arranged | None:
    """The best place in a deployment area, with the rest of the army where a deputy would put it."""
    if (plan := _imagined(view, decision, deputy, seed)) is None:
        return None
    ours, index = plan.situation.ours, plan.situation.ours.place_of(decision.unit)
    area = shapely.Polygon(decision.area).buffer(-ours.spread[index] - 0.5)
    table = view.table
    grid = np.mgrid[0 : table.width : _PITCH, 0 : table.depth : _PITCH].reshape(2, -1).T
    points = np.vstack([shapely.get_coordinates(area.segmentize(_PITCH)), grid[shapely.contains_xy(area, *grid.T)]])
    places = [ours.units[index].centre, *_some_of([(x, y) for x, y in points.tolist()])]
    others = (np.arange(len(ours)) != index) * ours.afoot
    apart = np.linalg.norm(np.array(places)[:, None] - ours.centres, axis=2)
    tangled = np.maximum(0.0, ours.spread + ours.spread[index] + _ELBOW_ROOM - apart) @ others
    worths = _worth_at(plan, index, places) - _CROWDING * tangled
    best = int(worths.argmax())
    return decision.toward(places[best]) if worths[best] > worths[0] + _WORTH_A_CHANGE else None


def _imagined(view: View, decision: MoveModels, deputy: Bot, seed: int) -> Plan | None:
    """A plan for a game in which a deputy has set down the unit, and the next few."""
    game = view.imagine(seed)
    seen = game.view(decision.player)
    for _ in range(_DECISIONS_AHEAD):
        if not seen.decision or seen.round:
            break
        game.answer(deputy.decide(seen, seen.decision))
    return Plan(Situation(seen, seed)) if any(unit.id == decision.unit for unit in seen.units()) else None


def _worth_at(plan: Plan, index: int, points: Sequence[Point]) -> Floats:
    situation, places, party = plan.situation, [Position(*point) for point in points], {}
    for unit in (index, *situation.ours.riders(index)):
        gaits = [HURRIED._replace(aboard=unit != index)] * len(places)
        party[unit] = Prospects(situation, unit, plan.ground.guess(unit, places, walks=False), gaits)
    return plan.weigh(party).by_spot()


def _some_of(points: Sequence[Point]) -> Sequence[Point]:
    return points[:: math.ceil(len(points) / _PLACES_WEIGHED) or 1]
