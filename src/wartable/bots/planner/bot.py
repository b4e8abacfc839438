"""Sorts each Decision by what its options mean, and plans for those that matter."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from wartable.bots.greedy import GreedyBot
from wartable.bots.planner.attacks import choose_a_charge, choose_a_target
from wartable.bots.planner.movement import choose_a_move, choose_a_pace
from wartable.bots.planner.plan import Plan
from wartable.bots.planner.reactions import choose_a_reaction
from wartable.bots.planner.situation import Situation
from wartable.engine.answers import Answer, Picked
from wartable.engine.decisions import Decision, Intent, MoveModels, Option, Pick
from wartable.engine.views import SeenUnit, View

_TRAVELS = {Intent.MOVE, Intent.RUN, Intent.DISEMBARK}
_LAST = 1e6


@dataclass(frozen=True)
class PlannerBot:
    """It keeps nothing between Decisions. Its seed is for the games that it imagines."""

    seed: int = 0

    def decide(self, view: View, decision: Decision[Any]) -> Answer:
        """The answer that fits the best plan. Set-up and minor matters are left to the greedy bot."""
        answer = self._planned(view, decision) if view.round and not decision.routine else None
        return GreedyBot(self.seed).decide(view, decision) if answer is None else answer

    def _planned(self, view: View, decision: Decision[Any]) -> Answer | None:
        units = {unit.id: unit for unit in view.units()}
        if len({view.is_enemy(unit.player) for unit in units.values()}) < 2:
            return None

        def plan() -> Plan:
            return Plan(Situation(view, self.seed))

        match decision:
            case Pick(least=1, most=1, unit=None):
                return _for_the_army(view, decision, units, plan)
            case Pick(least=1, most=1, unit=int(unit)) if unit in units:
                return _for_a_unit(view, decision, units[unit], plan)
            case MoveModels(unit=int(unit), allowance=float()) if unit in units and decision.plan:
                if set(decision.models) == set(units[unit].models) and units[unit].aboard is None:
                    return choose_a_move(made := plan(), decision, made.situation.ours.index[unit])
        return None


def _for_the_army(view: View, decision: Pick, units: dict[int, SeenUnit], plan: Callable[[], Plan]) -> Picked | None:
    options = [option for option in decision.options if option.intent is not Intent.PASS]
    if not options or any(option.unit not in units for option in options):
        return None
    if all(option.intent is Intent.ACTIVATE for option in options):
        to_come = view.analyst.readiness(units[options[0].unit].id).to_come if options[0].unit is not None else ()
        urgency = _to_move if Intent.MOVE in to_come else _to_shoot if Intent.SHOOT in to_come else None
        if urgency is None:
            return None
        urgencies = [
            -math.inf if each.unit is None else urgency(view, units, units[each.unit]) for each in decision.options
        ]
        return Picked((urgencies.index(max(urgencies)),))
    if any(option.target not in units or not view.is_enemy(units[option.target].player) for option in options):
        return None
    if view.is_enemy(view.turns[0][1]):
        return choose_a_reaction(plan(), decision)
    return choose_a_charge(plan(), decision) if all(each.intent is Intent.CHARGE for each in options) else None


def _for_a_unit(view: View, decision: Pick, unit: SeenUnit, plan: Callable[[], Plan]) -> Picked | None:
    intents = {option.intent for option in decision.options}
    if view.is_enemy(view.turns[0][1]) or view.is_enemy(unit.player):
        return None
    if intents & _TRAVELS:
        carriers = [unit.aboard, *(option.target for option in decision.options if option.intent is Intent.EMBARK)]
        holds = [view.analyst.hold(carrier) for carrier in carriers if carrier is not None]
        if any(hold and hold.is_a_post for hold in holds):
            return None
        return choose_a_pace(made := plan(), decision, made.situation.ours.index[unit.id])
    shots = [option for option in decision.options if option.intent is Intent.SHOOT]
    if any(_is_in_doubt(view, unit, option) for option in shots):
        return choose_a_target(made := plan(), decision, made.situation.ours.index[unit.id])
    return None


def _is_in_doubt(view: View, unit: SeenUnit, shot: Option) -> bool:
    """Whether an option chooses a target, or a weapon that would cost the unit a charge."""
    if shot.odds or shot.target is None:
        return bool(shot.odds)
    return Intent.CHARGE in shot.forgoes and view.analyst.may_charge(unit.id, shot.target)


def _to_shoot(view: View, units: dict[int, SeenUnit], unit: SeenUnit) -> float:
    """While the enemy can react, the cheapest unit shoots first, to draw that out; afterwards, the dearest."""
    they_react = any(
        map(view.analyst.reactions, {each.player for each in units.values() if view.is_enemy(each.player)})
    )
    return view.analyst.worth(unit.id) * (-1 if they_react else 1)


def _to_move(view: View, units: dict[int, SeenUnit], unit: SeenUnit) -> float:
    """Every unit moves, nearest the enemy first, to clear the way. Passengers wait for their transport's move."""
    if unit.aboard is not None:
        is_still_to_ride = Intent.MOVE in view.analyst.readiness(unit.aboard).to_come
        return -_LAST if is_still_to_ride else 0.0
    return -min(math.dist(unit.centre, other.centre) for other in units.values() if view.is_enemy(other.player))
