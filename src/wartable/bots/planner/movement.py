"""Where a unit goes, given where the rest of the army is going."""

import math
from collections.abc import Callable, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from wartable.bots.planner.facing import faced
from wartable.bots.planner.ground import Spots
from wartable.bots.planner.plan import Choices, Plan
from wartable.bots.planner.prospects import Gait, Prospects
from wartable.bots.planner.routes import Route, on_foot, places_for, rides_for, stride
from wartable.engine.answers import Arranged, Picked
from wartable.engine.decisions import Intent, MoveModels, Option, Pick
from wartable.table.battlefield import Battlefield
from wartable.table.kernels.layout import Floats
from wartable.table.measure import Position, towards

_FRIENDS_PLANNED = 7
"""How many of the units that have yet to move are given a move in the plan, the nearest first."""
_MOVES_TRIED = 4
_CLOSE_ENOUGH = 0.02
"""The Victory points by which a guess must beat a move that has been tried, to be tried as well."""
_TRAVELS = {Intent.MOVE, Intent.RUN, Intent.DISEMBARK}


class Pace(NamedTuple):
    """One way of moving."""

    inches: float
    gait: Gait


class Way(NamedTuple):
    """A route, at one of a unit's paces."""

    pace: int
    route: Route


class Tried(NamedTuple):
    """A move as the rules really make it."""

    worth: float
    pace: int
    answer: Arranged
    choices: Choices


def choose_a_pace(plan: Plan, decision: Pick, index: int) -> Picked:
    """Each way of moving is tried in an imagined game, to see where it really ends."""
    situation, options = plan.situation, decision.options
    _plan_the_others(plan, index)
    travels = [number for number, option in enumerate(options) if option.intent in _TRAVELS]

    @cache
    def follow(pace: int) -> tuple[MoveModels, Battlefield] | None:
        game = situation.view.imagine(situation.seed)
        if game.decision is None or game.decision.fingerprint != decision.fingerprint:
            return None
        game.answer(Picked((travels[pace],)))
        move = game.decision
        is_its_move = isinstance(move, MoveModels) and move.unit == decision.unit
        return (
            (move, game.view(decision.player).battlefield()) if isinstance(move, MoveModels) and is_its_move else None
        )

    staying = plan.weigh({index: plan.standing[index]}).worths.max()
    worths = [_worth_of_another_deed(plan, index, option, staying) for option in options]
    if travels:
        best = Mover(plan, index, [_pace_of(plan, index, options[number]) for number in travels]).best(follow)
        worths[travels[best.pace if best else 0]] = best.worth if best else staying
    return Picked((worths.index(max(worths)),))


def choose_a_move(plan: Plan, decision: MoveModels, index: int) -> Arranged:
    """The best of the moves towards the places that seem best."""
    assert decision.allowance is not None
    _plan_the_others(plan, index)
    pace = _pace_of(plan, index, Option("", Intent.MOVE, inches=decision.allowance))
    best = Mover(plan, index, [pace]).best(lambda _: (decision, plan.situation.field))
    assert best is not None
    if not plan.situation.ours.hulls[index]:
        return best.answer
    plan.adopt(best.choices)
    return faced(plan, decision, index, best.answer)


class Mover:
    """A unit that is about to move, with any passengers."""

    def __init__(self, plan: Plan, index: int, paces: Sequence[Pace]) -> None:
        self._plan, self._situation, self._index, self._paces = plan, plan.situation, index, paces
        self._unit = self._situation.ours.units[index]
        self._here = Position(*self._unit.centre, self._unit.level)
        self._hold = self._situation.analyst.hold(self._unit.id)
        self._riders = self._situation.ours.riders(index)

    def guess(self, *, thorough: bool) -> tuple[list[Way], Choices]:
        """Some ways to go, and what they seem to be worth."""
        situation, index, ways = self._situation, self._index, []
        for number, pace in enumerate(self._paces):
            places = places_for(situation, index, pace.inches, thorough=thorough and pace.gait.shoots)
            ways += [Way(number, Route(place)) for place in places]
            if self._unloads(pace.inches):
                ways += [Way(number, route) for route in rides_for(situation, index, pace.inches)]
        ways = ways or [Way(0, Route(self._here))]
        spots = self._plan.ground.guess(index, [way.route.place for way in ways])
        return ways, self._weigh(ways, spots, [self._paces[way.pace].gait for way in ways])

    def best(self, follow: Callable[[int], tuple[MoveModels, Battlefield] | None]) -> Tried | None:
        """Stand still, and then try the ways that seem best, until none seems better than one that has been tried."""
        ways, choices = self.guess(thorough=True)
        guesses = choices.by_spot()
        best = self._try(Way(0, Route(self._here)), follow)
        for number in (-guesses).argsort(kind="stable")[:_MOVES_TRIED]:
            if best and guesses[number] <= best.worth + _CLOSE_ENOUGH * (best.answer.steps != ()):
                break
            if (tried := self._try(ways[number], follow)) and (best is None or tried.worth > best.worth):
                best = tried
        return best

    def _try(self, way: Way, follow: Callable[[int], tuple[MoveModels, Battlefield] | None]) -> Tried | None:
        if (followed := follow(way.pace)) is None:
            return None
        (decision, field), place, gait = followed, way.route.place, self._paces[way.pace].gait
        answer = decision.suggest() if place == self._here else decision.toward(place.point, place.z)
        if not answer.steps and self._unit.aboard is None:
            gait = gait._replace(moved=self._situation.ours.readiness[self._index].moved)
        spots = self._plan.ground.measure(self._index, answer.steps, field)
        end = Position(*spots.centres[0].tolist())
        drops = [route.drop for route in rides_for(self._situation, self._index, 0.0)]
        drops = [None, *(drops if self._unloads(self._paces[way.pace].inches) else ())]
        spots = Spots(*(np.repeat(column, len(drops), axis=0) for column in spots))
        choices = self._weigh([Way(way.pace, Route(end, drop)) for drop in drops], spots, [gait] * len(drops))
        return Tried(float(choices.worths.max()), way.pace, answer, choices)

    def _unloads(self, inches: float) -> bool:
        return bool(
            self._riders and self._hold and inches <= self._hold.pace and self._plan.may_get_out(self._riders[0])
        )

    def _weigh(self, ways: Sequence[Way], spots: Spots, gaits: Sequence[Gait]) -> Choices:
        situation = self._situation
        party = {self._index: Prospects(situation, self._index, spots, gaits)}
        for rider in self._riders:
            places = [on_foot(situation, rider, place.point, drop) if drop else place for _, (place, drop) in ways]
            theirs = [Gait(1.0, shoots=True, charges=False, aboard=way.route.drop is None) for way in ways]
            party[rider] = Prospects(situation, rider, self._plan.ground.guess(rider, places), theirs)
        return self._plan.weigh(party)


def _plan_the_others(plan: Plan, index: int) -> None:
    """Give the nearest units that have yet to move the best of a few likely moves."""
    ours = plan.situation.ours
    here = ours.units[index].centre
    waiting = [
        other
        for other, unit in enumerate(ours.units)
        if other != index and unit.aboard is None and not unit.engaged and plan.may(other, Intent.MOVE)
    ]
    nearest = sorted(waiting, key=lambda other: math.dist(ours.units[other].centre, here))[:_FRIENDS_PLANNED]
    for other in reversed(nearest):
        _, choices = Mover(plan, other, _likely_paces(plan, other)).guess(thorough=False)
        if choices.worths.max() > plan.worth_of({})[0]:
            plan.adopt(choices)
    plan.reprice()


def _likely_paces(plan: Plan, index: int) -> list[Pace]:
    ours = plan.situation.ours
    speed, run = float(ours.speed[index]), float(ours.run[index])
    if ours.hulls[index]:
        options = [Option("", inches=speed / 2), Option("", inches=speed)]
    else:
        options = [Option("", inches=speed), Option("", inches=speed + run, forgoes=(Intent.SHOOT, Intent.CHARGE))]
    return [_pace_of(plan, index, option) for option in options]


def _pace_of(plan: Plan, index: int, option: Option) -> Pace:
    ours = plan.situation.ours
    is_steady = ours.hulls[index] and option.inches <= ours.speed[index] / 2
    if option.intent is Intent.DISEMBARK:
        attacks = (each not in option.forgoes for each in (Intent.SHOOT, Intent.CHARGE))
        return Pace(stride(plan.situation, index) + 1, Gait(1.0, *attacks))
    attacks = (each not in option.forgoes and plan.may(index, each) for each in (Intent.SHOOT, Intent.CHARGE))
    return Pace(option.inches, Gait(0.5 if is_steady else 1.0, *attacks))


def _worth_of_another_deed(plan: Plan, index: int, option: Option, staying: float) -> float:
    """Staying aboard, or something with a forecast that is done instead of moving, such as a ram."""
    situation = plan.situation
    if option.intent is Intent.PASS:
        return staying
    if option.intent in _TRAVELS or not option.forecast:
        return -math.inf
    if option.intent is not Intent.APPROACH or option.target not in situation.theirs.index:
        return staying + situation.rate * option.forecast().gain
    target, (inflicted, suffered) = situation.theirs.index[option.target], option.forecast()
    end = towards(situation.ours.units[index].centre, situation.theirs.units[target].centre, option.inches)
    own = Prospects(situation, index, plan.ground.guess(index, [Position(*end)]), [Gait(1.0, False, False)])
    dealt: Floats = inflicted * np.eye(len(situation.theirs))[[target]]
    return float(plan.worth_of({index: own.attacking([0], dealt, np.array([suffered]))})[0])
