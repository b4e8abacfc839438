"""Where a unit goes, given where the rest of the army is going."""

import math
from collections.abc import Callable, Sequence
from functools import cache
from typing import NamedTuple, cast

import numpy as np

from wartable.bots.greedy.doors import worth_of_a_door
from wartable.bots.greedy.survey import Survey
from wartable.bots.planner.facing import faced
from wartable.bots.planner.ground import Spots
from wartable.bots.planner.paces import Pace, is_travel, likely_paces, pace_of, pace_on_offer
from wartable.bots.planner.plan import Choices, Plan
from wartable.bots.planner.prospects import HURRIED, Gait, Prospects
from wartable.bots.planner.routes import Route, on_foot, places_for, rides_for
from wartable.bots.planner.situation import Situation
from wartable.engine.analyst import Hold
from wartable.engine.answers import Arranged, Picked
from wartable.engine.decisions import Intent, MoveModels, Option, Pick
from wartable.engine.game import Game
from wartable.engine.views import View
from wartable.table.battlefield import Battlefield
from wartable.table.measure import Position, towards

_PLANNING = 70
"""The number of units that are given a move in the plan, nearest first, times the number in the army."""
_MOVES_TRIED = 5
_PRELIMINARIES = 6
_MUCH_THE_SAME = 2.5
_CLOSE_ENOUGH = 0.02
"""The Victory points by which a guess must beat a move that has been tried, to be tried as well."""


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


def plan_around(view: View, seed: int, unit: int) -> Plan:
    """A plan in which a unit's friends have likely moves. It is kept from the choice of a pace to the move itself."""
    jotter = view.jotter()
    if (plan := jotter.get((Plan, seed, unit))) is None:
        plan = jotter[Plan, seed, unit] = Plan(Situation(view, seed))
        _plan_the_others(plan, plan.situation.ours.place_of(unit))
    return cast("Plan", plan)


def choose_a_pace(plan: Plan, decision: Pick) -> Picked:
    """Each way of moving is tried in an imagined game, to see where it really ends."""
    situation, options, index = plan.situation, decision.options, plan.situation.ours.place_of(decision.unit)
    travels = [number for number, option in enumerate(options) if is_travel(option)]

    @cache
    def follow(pace: int) -> tuple[MoveModels, Battlefield] | None:
        game = situation.view.imagine(situation.seed)
        if game.decision is None or game.decision.fingerprint != decision.fingerprint:
            return None
        game.answer(Picked((travels[pace],)))
        if move := _on_to_the_move(game, decision):
            return move, game.view(decision.player).battlefield()
        return None

    staying = plan.weigh({index: plan.standing[index]}).worths.max()
    if (carrier := situation.ours.units[index].aboard) is not None and _drives_on(situation.analyst.hold(carrier)):
        staying = max(staying, plan.worth_of({})[0])
    worths = [_worth_of_another_deed(plan, index, option, staying) for option in options]
    if travels:
        best = Mover(plan, index, [pace_on_offer(plan, index, options[number]) for number in travels]).best(follow)
        worths[travels[best.pace if best else 0]] = best.worth if best else staying
    return Picked((worths.index(max(worths)),))


def _drives_on(hold: Hold | None) -> bool:
    """Whether passengers choose before their transport moves, so that staying aboard gains them its move."""
    return bool(hold and hold.head_start)


def _on_to_the_move(game: Game, pace: Pick) -> MoveModels | None:
    """The unit's move, after whatever comes first: a re-roll, being set down, or being picked again."""
    for _ in range(_PRELIMINARIES):
        match asked := game.decision:
            case MoveModels(allowance=float()) if asked.unit == pace.unit:
                return asked
            case MoveModels() | Pick() if asked.unit == pace.unit:
                game.answer(asked.suggest())
            case Pick(options=options) if again := _activating(options, pace):
                game.answer(Picked(again))
            case _:
                break
    return None


def _activating(options: Sequence[Option], pace: Pick) -> tuple[int, ...]:
    """The option by which a unit that has just got out goes on to move, if there is one."""
    gets_out = any(option.intent is Intent.DISEMBARK for option in pace.options)
    return tuple(
        at for at, it in enumerate(options) if gets_out and (it.intent, it.unit) == (Intent.ACTIVATE, pace.unit)
    )[:1]


def choose_a_move(plan: Plan, decision: MoveModels) -> Arranged:
    """The best of the moves towards the places that seem best."""
    assert decision.allowance is not None
    index = plan.situation.ours.place_of(decision.unit)
    pace = pace_of(plan, index, decision.allowance)
    best = Mover(plan, index, [pace]).best(lambda _: (decision, plan.situation.field))
    assert best is not None
    if not (plan.situation.ours.hulls[index] and decision.turns_freely):
        return best.answer
    plan.situation.view.jotter().clear()  # what is kept there is about to be altered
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
        for number in self._unlike(ways, (-guesses).argsort(kind="stable").tolist()):
            if best and guesses[number] <= best.worth + _CLOSE_ENOUGH * (best.answer.steps != ()):
                break
            if (tried := self._try(ways[number], follow)) and (best is None or tried.worth > best.worth):
                best = tried
        return best

    def _unlike(self, ways: Sequence[Way], best_first: list[int]) -> list[int]:
        """The first few ways that are not much the same as one before them."""
        chosen: list[int] = []
        for number in best_first:
            pace, (place, _) = ways[number]
            earlier = (ways[each].route.place for each in chosen if ways[each].pace == pace)
            if all(math.dist(place[:3], other[:3]) > _MUCH_THE_SAME for other in earlier):
                chosen.append(number)
            if len(chosen) == _MOVES_TRIED:
                break
        return chosen

    def _try(self, way: Way, follow: Callable[[int], tuple[MoveModels, Battlefield] | None]) -> Tried | None:
        if (followed := follow(way.pace)) is None:
            return None
        (decision, field), place, gait = followed, way.route.place, self._paces[way.pace].gait
        spread, inches = float(self._situation.ours.spread[self._index]), self._paces[way.pace].inches
        aim = self._situation.ways(self._unit.id).head_of_the_file(self._here.point, place.point, inches, spread)
        answer = decision.suggest() if place == self._here else decision.toward(aim, place.z)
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
        if not (self._riders and self._hold):
            return False
        return inches <= self._hold.pace and Intent.MOVE in self._situation.ours.readiness[self._riders[0]].to_come

    def _weigh(self, ways: Sequence[Way], spots: Spots, gaits: Sequence[Gait]) -> Choices:
        situation = self._situation
        party = {self._index: Prospects(situation, self._index, spots, gaits)}
        for rider in self._riders:
            places = [on_foot(situation, rider, place.point, drop) if drop else place for _, (place, drop) in ways]
            theirs = [Gait(1.0, shoots=True, charges=False, aboard=way.route.drop is None) for way in ways]
            party[rider] = Prospects(situation, rider, self._plan.ground.guess(rider, places), theirs)
        choices = self._plan.weigh(party)
        gains = np.array([self._paces[ways[spot].pace].gain for spot in choices.spots])
        return choices._replace(worths=choices.worths + situation.rate * gains)


def _plan_the_others(plan: Plan, index: int) -> None:
    """Give the nearest units that have yet to move the best of a few likely moves."""
    ours = plan.situation.ours
    here = ours.units[index].centre
    waiting = [
        other
        for other, unit in enumerate(ours.units)
        if other != index and unit.aboard is None and not unit.engaged and plan.may(other, Intent.MOVE)
    ]
    nearest = sorted(waiting, key=lambda other: math.dist(ours.units[other].centre, here))[
        : max(2, _PLANNING // len(ours))
    ]
    for other in reversed(nearest):
        _, choices = Mover(plan, other, likely_paces(plan, other)).guess(thorough=False)
        if choices.worths.max() > plan.worth_of({})[0]:
            plan.adopt(choices)
    plan.reprice()


def _worth_of_another_deed(plan: Plan, index: int, option: Option, staying: float) -> float:
    """Staying aboard, or something with a forecast that is done instead of moving, such as a ram."""
    situation = plan.situation
    if option.intent is Intent.PASS:
        return staying
    if option.piece is not None:  # the unit can move on afterwards
        return math.inf if worth_of_a_door(Survey(situation.view), option) > 0 else -math.inf
    if is_travel(option) or not option.forecast:
        return -math.inf
    if option.shares:
        return staying + float(plan.prices[1].of(situation.theirs.harms(option.shares())).sum())
    if option.intent is not Intent.APPROACH or option.target not in situation.theirs.index:
        return staying + situation.rate * option.forecast().gain
    target, (inflicted, suffered) = situation.theirs.index[option.target], option.forecast()
    end = towards(situation.ours.units[index].centre, situation.theirs.units[target].centre, option.inches)
    own = Prospects(situation, index, plan.ground.guess(index, [Position(*end)]), [HURRIED])
    aim = np.eye(len(situation.theirs))[[target]]
    orders = own.attacking([0], inflicted * aim, np.array([suffered]))._replace(shocks=option.unnerves * aim)
    return float(plan.worth_of({index: orders})[0])
