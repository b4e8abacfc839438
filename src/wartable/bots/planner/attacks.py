"""Who shoots first, at what, and who charges."""

import numpy as np

from wartable.bots.greedy.doors import worth_of_a_door
from wartable.bots.greedy.survey import Survey
from wartable.bots.planner.matchups import at_gaps, charge_curves
from wartable.bots.planner.outlook import Orders
from wartable.bots.planner.plan import Plan
from wartable.engine.answers import Picked
from wartable.engine.decisions import Intent, Option, Pick, Shares

_TARGETS_WEIGHED = 3
_FIRERS_PLANNED = 6
_WORTH_THE_DICE = 1e-4
_WARY = 2.0
"""How much more than its forecast a shot is expected to cost, from an enemy that answers when it can."""
_FEW_WOUNDS = 5
_WITHIN_REACH = 0.6
"""As a share of what is left of the target."""
_MATTERS = 0.25
"""In Victory points."""


def choose_a_target(plan: Plan, decision: Pick) -> Picked:
    """Each likely target is weighed with the units that have yet to shoot choosing theirs to suit."""
    situation, options, index = plan.situation, decision.options, plan.situation.ours.place_of(decision.unit)
    alternatives = [_orders_for(plan, index, option) for option in options]
    worths = [float(plan.worth_of({index: each}).max()) for each in alternatives]
    others = [other for other in range(len(situation.ours)) if other != index and plan.may(other, Intent.SHOOT)]
    others = sorted(others, key=lambda other: -plan.orders.dealt[other].sum())[:_FIRERS_PLANNED]
    if others and len({option.target for option in options}) > 2:
        likeliest = sorted(range(len(options)), key=lambda number: -worths[number])[:_TARGETS_WEIGHED]
        for number in likeliest:
            plan.give(index, alternatives[number], int(plan.worth_of({index: alternatives[number]}).argmax()))
            for other in others:
                plan.give(other, plan.standing[other].idle)
            plan.share_out_targets(others)
            worths[number] = max(worths[number], float(plan.worth_of({})[0]))
    for number, option in enumerate(options):
        if option.intent is Intent.PASS:
            worths[number] += _WORTH_THE_DICE
        elif option.piece is not None:
            worths[number] += _worth_of_a_door(plan, option)
        elif option.intent is not Intent.SHOOT and not option.shares:
            worths[number] += situation.rate * option.forecast().gain if option.forecast else 0.0
    return _best(worths)


def choose_a_charge(plan: Plan, decision: Pick) -> Picked:
    """The charge that adds most to the plan, if any adds to it."""
    situation, gains = plan.situation, []
    for option in decision.options:
        if option.piece is not None:
            gains.append(_worth_of_a_door(plan, option))
            continue
        if option.forecast is None or option.unit is None or option.target is None:
            gains.append(0.0)
            continue
        index, target = situation.ours.index[option.unit], situation.theirs.index[option.target]
        own, aim = plan.standing[index], np.eye(len(situation.theirs))[[target]]
        inflicted, suffered = option.forecast()
        chance = at_gaps(charge_curves((situation.ours.charge_chances[index],)), np.array([[option.inches]]))
        if own.blows[target]:
            chance = np.minimum(chance, inflicted / own.blows[target])
        charging = own.attacking([0], aim * inflicted, np.array([suffered]), aim * chance)
        waiting, charged = plan.worth_of({index: Orders.joined([own.idle, charging])})
        gains.append(charged - waiting if chance.any() or situation.customs.surges else -1.0)
    return _best(gains)


def _worth_of_a_door(plan: Plan, option: Option) -> float:
    return plan.situation.rate * worth_of_a_door(Survey.of(plan.situation.view), option)


def _orders_for(plan: Plan, index: int, option: Option) -> Orders:
    """What follows from an option: the shot alone, or with each charge that the unit could then make."""
    situation, own = plan.situation, plan.standing[index]
    aims = np.eye(len(situation.theirs))
    dealt, suffered, chances = 0 * aims[:1], 0.0, own.chance[0] * (Intent.CHARGE not in option.forgoes)
    if option.shares and option.forecast:
        return _shared_out(plan, index, option.shares(), _WARY * option.forecast().suffered)
    if option.intent is Intent.SHOOT and option.forecast and option.target in situation.theirs.index:
        target, (inflicted, suffered) = situation.theirs.index[option.target], option.forecast()
        suffered *= _WARY if situation.customs.returns_fire else 1.0
        if option.odds and _may_finish(plan, target, inflicted):
            inflicted = situation.theirs.harm_that_destroys(target, option.odds().destroyed)
        dealt, chances = inflicted * aims[[target]], chances * aims[target] if option.binds_charge else chances
    shot = own.attacking([0], dealt, np.array([suffered]))
    if not len(targets := np.flatnonzero(chances)):
        return shot
    locks = aims[targets] * chances
    dealt = dealt * (0.5 if option.odds and option.binds_charge else 1.0) + locks * own.blows
    charges = own.attacking([0] * len(targets), dealt, suffered + own.cost_of_charging([0])[0, targets], locks)
    return Orders.joined([shot, charges])


def _shared_out(plan: Plan, index: int, shares: Shares, suffered: float) -> Orders:
    situation = plan.situation
    orders = plan.standing[index].attacking([0], situation.theirs.harms(shares)[None], np.array([suffered]))
    return orders._replace(cost=orders.cost - shares.points / situation.rate)


def _may_finish(plan: Plan, target: int, harm: float) -> bool:
    """Whether an attack is worth the exact odds: it may well destroy what is left of a unit, and that would score."""
    theirs = plan.situation.theirs
    is_near_its_end = theirs.wounds[target] <= _FEW_WOUNDS and harm >= _WITHIN_REACH * theirs.worth[target]
    return bool(is_near_its_end and plan.prices[1].bounties[target] >= _MATTERS)


def _best(worths: list[float]) -> Picked:
    return Picked((worths.index(max(worths)),))
