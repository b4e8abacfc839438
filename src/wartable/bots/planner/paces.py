"""The ways in which a unit may move: how far, and what it can do afterwards."""

from collections.abc import Collection
from typing import NamedTuple

from wartable.bots.planner.plan import Plan
from wartable.bots.planner.prospects import Gait
from wartable.engine.decisions import Intent, Option

_TRAVELS = frozenset({Intent.MOVE, Intent.RUN, Intent.DISEMBARK})
_ATTACKS = Intent.SHOOT, Intent.CHARGE
_UNFORESEEN = 0.6
"""The share of the forecast of leaving close combat that a plan does not see for itself."""
_HINDERED = 0.7
"""The share of its move that a unit is counted on to make, since the terrain and others may be in its way."""


class Pace(NamedTuple):
    """One way of moving."""

    inches: float
    gait: Gait
    gain: float = 0.0
    """What else is to be said for it, in points."""


def is_travel(option: Option) -> bool:
    """Whether an option lets a unit go where it likes. A retreat from one enemy does not."""
    return option.intent in _TRAVELS or (option.intent is Intent.RETREAT and option.target is None)


def pace_of(plan: Plan, index: int, inches: float, forgoes: Collection[Intent] = ()) -> Pace:
    """A move of so many inches. One that comes after the unit's time to shoot is followed by no attack."""
    ours = plan.situation.ours
    is_steady = ours.hulls[index] and inches <= ours.speed[index] / 2
    is_early = Intent.SHOOT in ours.readiness[index].to_come
    shoots, charges = (is_early and each not in forgoes and plan.may(index, each) for each in _ATTACKS)
    return Pace(inches, Gait(0.5 if is_steady else 1.0, shoots, charges))


def pace_on_offer(plan: Plan, index: int, option: Option) -> Pace:
    """What an option allows. What bars a passenger now will not once it is out."""
    if option.intent is not Intent.DISEMBARK:
        gain = option.forecast().gain if option.forecast else 0.0
        gain *= _UNFORESEEN if option.intent is Intent.RETREAT else 1.0
        return pace_of(plan, index, option.inches, option.forgoes)._replace(gain=gain)
    shoots, charges = (each not in option.forgoes for each in _ATTACKS)
    return Pace(option.inches, Gait(1.0, shoots, charges))


def likely_paces(plan: Plan, index: int) -> list[Pace]:
    """The slower and the faster pace of a unit that has not yet been offered any."""
    ours = plan.situation.ours
    speed, run = float(ours.speed[index]), float(ours.run[index])
    if ours.hulls[index]:
        return [pace_of(plan, index, _HINDERED * speed / 2), pace_of(plan, index, _HINDERED * speed)]
    return [pace_of(plan, index, _HINDERED * speed), pace_of(plan, index, _HINDERED * (speed + run), _ATTACKS)]
