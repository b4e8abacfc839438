"""Creeping towards the mission's places, for as long as an army gains by going unnoticed."""

import math
from typing import Any

from wartable.bots.greedy.objectives import errand_for
from wartable.bots.greedy.survey import Survey
from wartable.engine.analyst import harm_at
from wartable.engine.answers import Answer, Arranged, Picked
from wartable.engine.decisions import Decision, Intent, MoveModels, Option, Pick
from wartable.engine.missions.stakes import Watch
from wartable.engine.views import SeenUnit, View
from wartable.table.measure import Point, bearing, offset, within

_VEERS = 0, 35, -35, 70, -70
_STRIDES = 1.0, 0.5
_A_WATCHERS_STEP = 6.0
"""The berth that is given to a watcher beyond its range, since it may yet move."""
_NOTICED = 16.0
"""The inches of progress that going unnoticed is worth, to a unit that has time to spare."""
_ARRIVING = 24.0
"""The same for reaching the place."""
_TURNS_TO_SPARE = 1.5
_RUNNING = 3.5
_TAGGING_ALONG = 0.2
"""What progress is worth to a unit that has no errand."""
_A_LIKELY_KILL = 0.5
"""The share of its target that a muffled shot must be expected to destroy."""
_A_FEW = 2
_IN_THE_WAY = 15.0
"""How near a watcher must be to be worth a muffled shot."""


def sneak(view: View, decision: Decision[Any]) -> Answer | None:
    """An answer that makes no noise. None if there is no need of one, or if the Decision could make none."""
    if decision.routine or decision.unit is None or not view.round or (watch := view.watch()) is None:
        return None
    survey = Survey(view)
    if decision.unit not in watch.ranges or (unit := survey.units.get(decision.unit)) is None:
        return None
    creeper = _Creeper(survey, watch, unit)
    match decision:
        case MoveModels(allowance=float() | int()) if decision.plan and not unit.engaged:
            return creeper.move(decision)
        case Pick(least=1, most=1, options=options):
            intents = [option.intent for option in options]
            if Intent.RUN in intents and creeper.hurries():
                walks = Intent.MOVE in intents and creeper.stalks()
                return Picked((intents.index(Intent.MOVE if walks else Intent.RUN),))
            if Intent.PASS in intents and any(map(_is_loud, options)):
                silent = (at for at, option in enumerate(options) if creeper.kills_silently(option))
                return Picked((next(silent, intents.index(Intent.PASS)),))
    return None


def _is_loud(option: Option) -> bool:
    return option.unit is not None and option.intent in (Intent.SHOOT, Intent.SUPPORT)


class _Creeper:
    """One unit that has not been noticed."""

    def __init__(self, survey: Survey, watch: Watch, unit: SeenUnit) -> None:
        self._survey, self._watch, self._unit = survey, watch, unit
        self._watchers = [model for each in watch.watchers for model in survey.units[each].models]
        self._errand = errand_for(survey, next(iter(survey.passengers(unit.id)), unit))

    def hurries(self) -> bool:
        """Whether it should run: it has no shot to give up, and a walk would not take it where it is going."""
        return math.dist(self._unit.centre, self._goal()[0]) > self._survey.speed(self._unit.id)

    def stalks(self) -> bool:
        """Whether it has time to silence the few watchers who are in its way, and the guns to kill one."""
        survey, unit = self._survey, self._unit
        gaps = {each: math.dist(unit.centre, survey.units[each].centre) for each in self._watch.watchers}
        near = [each for each, gap in gaps.items() if gap < _IN_THE_WAY]
        if not (self._watch.can_muffle and 0 < len(near) <= _A_FEW and self._has_time(*self._goal())):
            return False
        victim = min(near, key=gaps.__getitem__)
        harm = harm_at(survey.analyst.firepower(unit.id, victim, moved=1), gaps[victim] - survey.speed(unit.id))
        return harm >= _A_LIKELY_KILL * survey.analyst.worth(victim)

    def kills_silently(self, option: Option) -> bool:
        """Whether an option is a shot that can be muffled, and that should destroy a watcher who is in the way."""
        survey, target = self._survey, option.target
        if not self._watch.can_muffle or target is None or target not in self._watch.watchers or not option.forecast:
            return False
        is_near = math.dist(self._unit.centre, survey.units[target].centre) < _IN_THE_WAY
        return is_near and option.forecast().inflicted >= _A_LIKELY_KILL * survey.analyst.worth(target)

    def move(self, decision: MoveModels) -> Arranged:
        """The move that gets furthest, with what being noticed would cost."""
        here, (goal, reach) = self._unit.centre, self._goal()
        inches, ahead = min(decision.allowance or 0.0, math.dist(here, goal)), bearing(here, goal)
        aims = [offset(here, ahead + veer, stride * inches) for stride in _STRIDES for veer in _VEERS]
        moves = [decision.suggest(), *map(decision.toward, [goal, *aims])]
        return max(moves, key=lambda move: self._worth(move, goal, reach))

    def _worth(self, move: Arranged, goal: Point, reach: float) -> float:
        field, models = self._survey.field.copy(), self._unit.models
        for model, path in move.steps:
            field.place(model, path[-1])
        short = float(field.distances_to(goal, 0.0, models).min())
        nearest = field.distance(models, self._watchers) if self._watchers else math.inf
        leeway = nearest - self._watch.ranges[self._unit.id]
        risk = 1.0 if within(leeway, 0.0) else max(0.0, 1 - leeway / _A_WATCHERS_STEP) / 2
        if not self._errand:
            return -_TAGGING_ALONG * short - _NOTICED * risk
        return _ARRIVING * within(short, reach) - short - _NOTICED * risk * self._has_time(goal, reach)

    def _has_time(self, goal: Point, reach: float) -> bool:
        survey, unit = self._survey, self._unit
        turns = (math.dist(unit.centre, goal) - reach) / (survey.speed(unit.id) + _RUNNING)
        return survey.turns_left - turns > _TURNS_TO_SPARE

    def _goal(self) -> tuple[Point, float]:
        """Where it is going, and how near it must get. One with no errand keeps up with those that have."""
        survey, errand = self._survey, self._errand
        places = [(prize.point, prize.reach) for prize in survey.prizes if prize.point]
        own = [place for place in places if errand and place[0] == errand.point]
        return min(own or places, key=lambda at: math.dist(at[0], self._unit.centre), default=(self._unit.centre, 0.0))
