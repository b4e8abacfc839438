"""Sorts each Decision by what its options mean, and weighs them."""

import math
from dataclasses import dataclass
from typing import Any

from wartable.bots.greedy.attacks import worth_of, worth_of_a_charge
from wartable.bots.greedy.deployment import deployment_point
from wartable.bots.greedy.manoeuvre import Manoeuvre
from wartable.bots.greedy.survey import Survey
from wartable.engine.answers import Answer, Arranged, Picked
from wartable.engine.decisions import Decision, Intent, MoveModels, Option, Pick, PlacePoint
from wartable.engine.views import View
from wartable.table.measure import centre_of

_WORTH_A_REACTION = 0.004
"""The least that a Reaction must gain, as a share of the army's points: a better chance may come."""


@dataclass(frozen=True)
class GreedyBot:
    """It needs no dice of its own, and takes a seed only so that all bots are made alike."""

    seed: int = 0

    def decide(self, view: View, decision: Decision[Any]) -> Answer:
        """The answer with the best immediate gain; for routine matters, the one suggested."""
        match decision:
            case Pick(routine=False, least=1, most=1):
                return _pick(view, decision)
            case MoveModels(routine=False, unit=int(unit)):
                return _move(Survey(view), decision, unit)
            case PlacePoint(routine=False) if zone := view.zone(decision.player):
                return decision.near(centre_of(zone.outline))
        suggestion: Answer = decision.suggest()
        return suggestion


def _pick(view: View, decision: Pick) -> Picked:
    intents = {option.intent for option in decision.options}
    if intents <= {Intent.CHOOSE, Intent.PASS}:
        return decision.suggest()
    survey = Survey(view)
    if Intent.ACTIVATE in intents:
        worths = [_urgency(survey, option) for option in decision.options]
    elif intents & {Intent.MOVE, Intent.RUN} and decision.unit is not None:
        gaits = [(option.inches, Intent.SHOOT not in option.forgoes) for option in decision.options]
        worths = [each.worth for each in Manoeuvre(survey, survey.units[decision.unit]).best(*gaits)]
    else:
        worths = [
            _worth_of_waiting(survey, decision) if option.intent is Intent.PASS else worth_of(survey, option)
            for option in decision.options
        ]
    return Picked((worths.index(max(worths)),))


def _urgency(survey: Survey, option: Option) -> float:
    """Every unit acts, and those nearest the enemy go first, so as to be out of the way of the rest."""
    if option.unit is None:
        return -math.inf
    if option.unit not in survey.units:
        return 0.0
    return -min((math.dist(survey.units[option.unit].centre, enemy.centre) for enemy in survey.enemies), default=0.0)


def _worth_of_waiting(survey: Survey, decision: Pick) -> float:
    """What is kept by doing nothing: a unit's charge, or a player's Reaction."""
    if decision.unit is not None:
        targets = {option.target for option in decision.options if option.target is not None}
        return max((worth_of_a_charge(survey, decision.unit, target) for target in targets), default=0.0)
    if any(option.intent is Intent.CHARGE for option in decision.options):
        return 0.0
    return _WORTH_A_REACTION * sum(card.points for card in survey.view.unit_cards if card.player == decision.player)


def _move(survey: Survey, decision: MoveModels, unit: int) -> Arranged:
    if decision.allowance is None:
        zone = survey.view.zone(decision.player)
        return decision.toward(deployment_point(survey, unit, zone)) if zone else decision.suggest()
    may_attack = decision.allowance <= survey.analyst.speed(unit)
    ((place, _),) = Manoeuvre(survey, survey.units[unit]).best((decision.allowance, may_attack))
    return decision.toward(place.point, place.z) if place else decision.suggest()
