"""Whether to answer an enemy's action now, or to keep the chance for one that is still to come."""

import numpy as np

from wartable.bots.planner.outlook import Orders
from wartable.bots.planner.plan import Plan
from wartable.bots.planner.prospects import HURRIED, Prospects
from wartable.bots.planner.sequence import EVADED
from wartable.engine.answers import Picked
from wartable.engine.decisions import Intent, Option, Pick
from wartable.table.kernels.layout import Floats
from wartable.table.marching import Step
from wartable.table.measure import bearing, offset

_STEPS = {Intent.APPROACH: 1, Intent.RETREAT: -1}

_A_BIRD_IN_THE_HAND = 0.7
"""What a chance to react that is expected is worth, as a share of the same chance now."""
_FOR_EACH_MOVE_TO_COME = 0.02
"""The Victory points that it is worth to keep a reaction, for each enemy that has yet to move."""
_WORTH_THE_DICE = 1e-3
_SINGLE_MINDED = 2
_DETERS = 0.5
"""How much its target's answer puts an enemy off an attack, against the harm that the attack would do."""
_TEMPTING = 8.0
"""The points' worth of harm for which an enemy is as likely as not to make an attack."""


def choose_a_reaction(plan: Plan, decision: Pick) -> Picked:
    """The best reaction, unless the best of those to come is expected to be better."""
    provoker = next(option.target for option in decision.options if option.target is not None)
    keeping = _worth_of_keeping(plan, decision.player, plan.situation.theirs.index[provoker])
    worths = [keeping if option.intent is Intent.PASS else _worth_of(plan, option) for option in decision.options]
    return Picked((worths.index(max(worths)),))


def _worth_of(plan: Plan, option: Option) -> float:
    situation = plan.situation
    if option.unit not in situation.ours.index or option.target not in situation.theirs.index:
        return situation.rate * option.forecast().gain if option.forecast else 0.0
    index, enemy = situation.ours.index[option.unit], situation.theirs.index[option.target]
    if option.forecast:
        inflicted, suffered = option.forecast()
        ours, theirs = plan.prices
        return float(
            theirs.of(inflicted * np.eye(len(situation.theirs))[enemy])[enemy] - suffered * ours.a_point[index]
        )
    if option.intent not in _STEPS:
        return 0.0
    staying, stepping = plan.worth_of(
        {index: Orders.joined([plan.standing[index].idle, _stepped(plan, index, enemy, option)])}
    )
    return float(stepping - staying)


def _stepped(plan: Plan, index: int, enemy: int, option: Option) -> Orders:
    """A unit's orders once it has stepped straight towards an enemy, or away."""
    situation, field = plan.situation, plan.situation.field
    unit, foe = situation.ours.units[index], situation.theirs.units[enemy]
    inches = min(_STEPS[option.intent] * option.inches, field.distance(unit.models, foe.models) - 1)
    heading, steps = bearing(unit.centre, foe.centre), []
    for model in unit.models:
        start = field.position(model)
        x, y = offset(start.point, heading, inches)
        steps.append(Step(model, (start, start._replace(x=x, y=y))))
    return Prospects(situation, index, plan.ground.measure(index, tuple(steps)), [HURRIED]).idle


def _worth_of_keeping(plan: Plan, player: int, provoker: int) -> float:
    """What the last reaction that is left is expected to gain, from the enemies that have yet to act."""
    situation, theirs = plan.situation, plan.situation.theirs
    others = (1 - np.eye(len(theirs))[provoker]) * (1 - theirs.engaged)
    to_come = theirs.readiness[provoker].to_come
    if situation.customs.reactions_last_a_turn:
        shots, charges = (_gains_from_answering(plan, shooting=each) for each in (True, False))
        gains = np.maximum(shots, charges) * (1 - theirs.engaged)
    elif Intent.SHOOT in to_come:
        chances = _FOR_EACH_MOVE_TO_COME * theirs.has_yet_to(Intent.MOVE) * others
        return _WORTH_THE_DICE + float(chances.sum()) / max(1, situation.analyst.reactions(player))
    else:
        gains = _gains_from_answering(plan, shooting=Intent.CHARGE in to_come) * others
    best_first = [*sorted(gains.tolist(), reverse=True), *[0.0] * situation.analyst.reactions(player)]
    return _WORTH_THE_DICE + _A_BIRD_IN_THE_HAND * float(best_first[max(0, situation.analyst.reactions(player) - 1)])


def _gains_from_answering(plan: Plan, *, shooting: bool) -> Floats:
    """For each enemy, what a reaction to its attack is expected to gain, over the targets that it might choose."""
    situation, (ours, theirs), orders = plan.situation, plan.prices, plan.orders
    harms, losses = situation.their_assaults[..., 0], situation.their_assaults[..., 1]
    threat = (
        orders.drawn * (1 - situation.ours.engaged[:, None])
        if shooting
        else orders.reached * np.maximum(0, harms - losses)
    )
    answers = np.array([own.standing_fire()[0] for own in plan.standing])
    appeal = (threat**2 / (threat + _DETERS * answers + _WORTH_THE_DICE)) ** _SINGLE_MINDED
    gains = theirs.of(answers)
    if shooting:
        gains = np.maximum(gains, EVADED * threat * ours.a_point[:, None])
    may_react = np.array([each.may_react for each in situation.ours.readiness])[:, None]
    expected: Floats = (appeal * gains * may_react).sum(axis=0) / (appeal.sum(axis=0) + _TEMPTING**_SINGLE_MINDED)
    return expected
