"""Sorts each Decision by what its options mean, and plans for those that matter."""

from dataclasses import dataclass
from typing import Any

from wartable.bots.greedy import GreedyBot
from wartable.bots.planner.attacks import choose_a_charge, choose_a_target
from wartable.bots.planner.casualties import choose_a_casualty
from wartable.bots.planner.deployment import choose_a_start
from wartable.bots.planner.movement import choose_a_move, choose_a_pace, plan_around
from wartable.bots.planner.objectives import choose_a_zone, choose_what_to_score, place_an_objective
from wartable.bots.planner.paces import is_travel
from wartable.bots.planner.plan import Plan
from wartable.bots.planner.reactions import choose_a_reaction
from wartable.bots.planner.sequence import next_to_move, next_to_shoot
from wartable.bots.planner.situation import Situation
from wartable.bots.wayfinding import is_dodging
from wartable.engine.answers import Answer, Picked
from wartable.engine.decisions import Decision, Intent, MoveModels, Option, Pick, PlacePoint
from wartable.engine.views import SeenUnit, View

_A_TRIFLE = 0.015
_A_CROWD = 6


@dataclass(frozen=True)
class PlannerBot:
    """It keeps nothing between Decisions. Its seed is for the games that it imagines."""

    seed: int = 0

    def decide(self, view: View, decision: Decision[Any]) -> Answer:
        """The answer that fits the best plan. Minor matters, stealth and most set-up are the greedy bot's."""
        answer = None if view.watch() else _Deliberation(view, self.seed).answer(decision)
        return GreedyBot(self.seed).decide(view, decision) if answer is None else answer


class _Deliberation:
    """The thinking about one Decision. Each method gives None for one that needs no plan."""

    def __init__(self, view: View, seed: int) -> None:
        self._view, self._seed = view, seed
        self._units = {unit.id: unit for unit in view.units()}
        self._enemies = {unit.id for unit in self._units.values() if view.is_enemy(unit.player)}
        self._friends = self._units.keys() - self._enemies

    def answer(self, decision: Decision[Any]) -> Answer | None:
        if not self._view.round and self._view.zone(decision.player) is None:
            return self._before_the_zones(decision)
        if not self._enemies or decision.unit in self._enemies:
            return None
        if decision.unit is None:
            return self._for_the_army(decision) if self._view.round else None
        if decision.unit not in self._friends:
            return None if decision.routine else self._deploying(decision, decision.unit)
        unit = self._units[decision.unit]
        return self._for_a_unit(decision, unit) if self._view.round and not self._is_one_of_a_crowd(unit) else None

    def _is_one_of_a_crowd(self, unit: SeenUnit) -> bool:
        """Whether it is one of many lone models, each worth so little of its army that a plan would be wasted on it."""
        cards = self._view.unit_cards
        trifle = _A_TRIFLE * sum(card.points for card in cards if card.player == unit.player)
        own = (each for each in self._units.values() if each.player == unit.player)
        crowd = [each.id for each in own if len(each.models) == 1 and 0 < cards[each.id].points < trifle]
        return unit.id in crowd and len(crowd) >= _A_CROWD

    def _before_the_zones(self, decision: Decision[Any]) -> Answer | None:
        match decision:
            case PlacePoint(routine=False, unit=None):
                return place_an_objective(self._view, decision, self._seed)
            case Pick(routine=False, unit=None, least=1, most=1):
                return choose_a_zone(self._view, decision, self._seed)
        return None

    def _for_the_army(self, decision: Decision[Any]) -> Picked | None:
        if not isinstance(decision, Pick) or decision.routine:
            return None
        if all(option.marker is not None for option in decision.options):
            return choose_what_to_score(self._view, decision)
        if (decision.least, decision.most) != (1, 1):
            return None
        deeds = [option for option in decision.options if option.intent is not Intent.PASS]
        if any(option.intent is Intent.CHARGE for option in deeds):  # one option may only lead to others of no use
            deeds = [option for option in deeds if option.unit is not None or option.intent is not Intent.CHOOSE]
        doers, intents = [each.unit for each in deeds if each.unit in self._friends], {each.intent for each in deeds}
        if not deeds or len(doers) < len(deeds):
            return None
        if intents == {Intent.ACTIVATE}:
            to_come = {each for doer in doers if doer is not None for each in self._to_come(doer)}
            if Intent.MOVE in to_come:
                return next_to_move(self._view, decision, self._units)
            return next_to_shoot(self._view, decision, self._units) if Intent.SHOOT in to_come else None
        if any(option.target not in self._enemies and option.piece is None for option in deeds):
            return None
        if self._is_their_turn:
            return choose_a_reaction(self._plan(), decision)
        return choose_a_charge(self._plan(), decision) if intents == {Intent.CHARGE} else None

    def _for_a_unit(self, decision: Decision[Any], unit: SeenUnit) -> Answer | None:
        match decision:
            case MoveModels(routine=False, allowance=float()) if decision.plan and unit.aboard is None:
                if set(decision.models) == set(unit.models) and not is_dodging(self._view, decision):
                    return choose_a_move(plan_around(self._view, self._seed, unit.id), decision)
            case Pick(routine=True, least=1, most=1, options=options) if unit.aboard is None:
                is_a_loss = all(option.model in unit.models for option in options)
                return choose_a_casualty(self._view, decision, unit, self._seed) if is_a_loss else None
            case Pick(routine=False, least=1, most=1, options=options) if not self._is_their_turn:
                if any(map(is_travel, options)):
                    if self._concerns_a_post(decision, unit):
                        return None
                    return choose_a_pace(plan_around(self._view, self._seed, unit.id), decision)
                shots = [option for option in options if option.intent is Intent.SHOOT]
                is_plain = len(shots) == 1 and not self._view.analyst.customs.returns_fire
                if not is_plain and any(self._is_in_doubt(unit, shot) for shot in shots):
                    return choose_a_target(self._plan(), decision)
        return None

    def _deploying(self, decision: Decision[Any], unit: int) -> Answer | None:
        view = self._view
        if view.round or view.is_enemy(view.unit_cards[unit].player) or not isinstance(decision, MoveModels):
            return None
        return choose_a_start(view, decision, GreedyBot(self._seed), self._seed) if decision.area else None

    def _plan(self) -> Plan:
        return Plan(Situation(self._view, self._seed))

    @property
    def _is_their_turn(self) -> bool:
        _, player = self._view.turns[0]
        return self._view.is_enemy(player)

    def _to_come(self, unit: int) -> frozenset[Intent]:
        return self._view.analyst.readiness(unit).to_come

    def _concerns_a_post(self, decision: Pick, unit: SeenUnit) -> bool:
        """Whether a unit is in a building, or could go into one."""
        carriers = [unit.aboard, *(option.target for option in decision.options if option.intent is Intent.EMBARK)]
        holds = (self._view.analyst.hold(carrier) for carrier in carriers if carrier is not None)
        return any(hold and hold.is_a_post for hold in holds)

    def _is_in_doubt(self, unit: SeenUnit, shot: Option) -> bool:
        """Whether an option chooses a target, or a weapon that would cost the unit a charge."""
        if shot.odds or shot.target is None:
            return bool(shot.odds)
        return Intent.CHARGE in shot.forgoes and self._view.analyst.may_charge(unit.id, shot.target)
