"""The roll that a charge is expected to need, round what is in the way and through what slows it."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import cache

from wartable.engine.state import Unit
from wartable.rulesets.wh40k8.battle import Battle40k
from wartable.rulesets.wh40k8.charge.eligibility import charge_targets
from wartable.rulesets.wh40k8.movement.going import routes
from wartable.rulesets.wh40k8.movement.limits import Gait, march
from wartable.rulesets.wh40k8.terms import ENGAGEMENT_RANGE
from wartable.table.engaging import Engaging
from wartable.table.measure import TOLERANCE, path_length, within

LONGEST_ROLL = 14
"""With modifiers."""
_NEAREST_TRIED = 2


def least_roll(
    battle: Battle40k, unit: Unit, target: Unit, others: Sequence[Unit] = (), most: int = LONGEST_ROLL
) -> int | None:
    """The least roll that takes one of the nearest models to a target, if it is no more than `most`.

    `others` are the charge's other targets, which may be passed within 1".
    """
    gaps = battle.field.distances(unit.models, target.models).min(axis=1)
    nearest = [unit.models[index] for index in gaps.argsort(kind="stable")[:_NEAREST_TRIED]]
    straight = _whole_inches(gaps.min() - ENGAGEMENT_RANGE)

    @cache
    def shortest(avoided: tuple[int, ...]) -> int:
        move = march(battle, unit, most, Gait.CHARGE, targets=[target, *others], avoiding=avoided)
        found = most + 1
        while found > straight:
            shorter = replace(move, models=nearest, allowances=dict.fromkeys(nearest, found - 1.0))
            if (way := next(Engaging(shorter, target.models, ENGAGEMENT_RANGE).ways_in(), None)) is None:
                break
            found = min(found - 1, _whole_inches(path_length(way.path)))
        return found

    def is_enough(roll: int) -> bool:
        ways = routes(battle, unit, roll, charging=True, reach=roll)
        return any(inches >= shortest(()) and inches >= shortest(avoided) for inches, avoided in ways)

    return next(filter(is_enough, range(shortest(()), most + 1)), None)


def way_to(battle: Battle40k, unit: Unit, target: Unit) -> tuple[list[Unit], int | None]:
    """The other units that are best made targets too, since they would bar the way; and the roll that is needed."""
    alone = least_roll(battle, unit, target)
    if alone is not None and alone < battle.distance(unit, target):
        return [], alone
    berth = 2 * (ENGAGEMENT_RANGE + max(map(battle.field.radius, unit.models)))
    others = (each for each in charge_targets(battle, unit) if each is not target)
    guards = [each for each in others if within(battle.distance(each, target), berth)]
    need = least_roll(battle, unit, target, guards, alone - 1 if alone else LONGEST_ROLL) if guards else None
    if need is None:
        return [], alone
    for guard in guards[::-1]:
        fewer = [each for each in guards if each is not guard]
        if fewer and least_roll(battle, unit, target, fewer, need):
            guards = fewer
    return guards, need


def _whole_inches(inches: float) -> int:
    return max(1, math.ceil(inches - TOLERANCE))
