"""Sorts each Decision by what its options mean, and weighs them."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any

from shapely import Polygon

from wartable.bots.company import precedence
from wartable.bots.greedy import arrivals
from wartable.bots.greedy.attacks import best_of, worth_of_a_charge
from wartable.bots.greedy.conditions import choose_conditions
from wartable.bots.greedy.deployment import deployment_point, need_of_room
from wartable.bots.greedy.doors import worth_of_a_door
from wartable.bots.greedy.facing import drive
from wartable.bots.greedy.manoeuvre import Gait, Manoeuvre
from wartable.bots.greedy.spending import PURCHASES, choose_a_host, worth_of_purchases
from wartable.bots.greedy.stealth import sneak
from wartable.bots.greedy.survey import Survey
from wartable.bots.greedy.transports import cannot_wait, is_awaited, wants_in, wants_out, way_out
from wartable.bots.wayfinding import is_dodging
from wartable.engine.answers import Answer, Arranged, Picked
from wartable.engine.decisions import Decision, Intent, MoveModels, Option, Pick, PlacePoint
from wartable.engine.views import SeenUnit, View
from wartable.table.measure import Position, centre_of
from wartable.table.zones import Zone

_GAITS = {Intent.MOVE, Intent.RUN}
_ARRANGEMENTS = {Intent.CHOOSE, Intent.PASS, Intent.JOIN, Intent.LEAVE, Intent.EMBARK, Intent.HOLD_BACK}
"""Choices in which the ruleset's own suggestion is taken."""
_CONDITIONS = {Intent.CHOOSE, Intent.PASS}
_JOINING = {Intent.JOIN, Intent.PASS}
_DOOR_WORK = {Intent.OPEN, Intent.SHUT}
_WORTH_THE_DICE = 1e-6
"""A shot that can do no harm is not taken."""
_WORTH_A_REACTION = 0.004
"""The least that a Reaction must gain, as a share of the army's points: a better chance may come."""


@dataclass(frozen=True)
class GreedyBot:
    """It needs no dice of its own, and takes a seed only so that all bots are made alike."""

    seed: int = 0

    def decide(self, view: View, decision: Decision[Any]) -> Answer:
        """The answer with the best immediate gain; for routine matters, the one suggested."""
        if (quietly := sneak(view, decision)) is not None:
            return quietly
        match decision:
            case Pick(options=options) if any(option.intent in PURCHASES for option in options):
                worths = worth_of_purchases(Survey(view), decision.player, options)
                return Picked((worths.index(max(worths)),))
            case Pick(routine=False, least=1, most=1):
                return _pick(view, decision)
            case Pick(routine=False, options=options) if {option.intent for option in options} <= _DOOR_WORK:
                return _pick_doors(Survey(view), decision)
            case MoveModels(routine=False, unit=int(unit)):
                return _move(Survey.of(view), decision, unit)
            case PlacePoint(routine=False, unit=None, covers=None) if not view.round and (
                zone := view.zone(decision.player)
            ):
                return decision.near(centre_of(zone.outline))
            case PlacePoint(routine=False, unit=int(unit)) if _is_arriving(survey := Survey(view), unit):
                return arrivals.aim(survey, decision, unit)
        suggestion: Answer = decision.suggest()
        return suggestion


def _pick(view: View, decision: Pick) -> Picked:
    intents = {option.intent for option in decision.options}
    if decision.unit is not None and all(option.places for option in decision.options):
        return Picked((arrivals.pace_of_arrival(Survey(view), decision.unit, decision.options),))
    if intents == _CONDITIONS and decision.unit is None and not (view.round or view.zone(decision.player)):
        return choose_conditions(view, decision)
    if intents == _JOINING and not view.round and (purse := view.analyst.purse(decision.player)):
        return Picked((choose_a_host(Survey(view), decision, purse),))
    if intents <= _ARRANGEMENTS and not any(option.forecast for option in decision.options):
        return decision.suggest()
    if intents == {Intent.ACTIVATE} and all(option.forecast for option in decision.options):
        gains = [option.forecast().gain for option in decision.options if option.forecast]
        return Picked((gains.index(max(gains)),))
    survey = Survey.of(view) if intents & _GAITS else Survey(view)
    if Intent.ACTIVATE in intents:
        return Picked((_most_urgent(survey, decision.options),))
    moves = intents & {*_GAITS, Intent.DISEMBARK}
    unit = survey.units.get(decision.unit) if moves and decision.unit is not None else None
    if unit and unit.aboard is not None and Intent.DISEMBARK in intents:
        leaves = wants_out(survey, unit)
        worths = [float((option.intent is Intent.DISEMBARK) == leaves) for option in decision.options]
    elif unit and intents & _GAITS:
        worths = _worth_of_moves(survey, unit, decision.options)
    else:
        waiting = _worth_of_waiting(survey, decision) if Intent.PASS in intents else 0.0
        return Picked((best_of(survey, decision.options, waiting),))
    return Picked((worths.index(max(worths)),))


def _pick_doors(survey: Survey, decision: Pick) -> Picked:
    """All that are worth changing, as far as the rules allow."""
    worths = [worth_of_a_door(survey, option) for option in decision.options]
    best_first = sorted(range(len(worths)), key=lambda index: -worths[index])
    return Picked(tuple(best_first[: min(decision.most, max(decision.least, sum(worth > 0 for worth in worths)))]))


def _is_arriving(survey: Survey, unit: int) -> bool:
    view = survey.view
    return bool(view.round) and unit not in survey.units and not view.is_enemy(view.unit_cards[unit].player)


def _is_infiltrating(view: View, decision: MoveModels) -> bool:
    """Whether a unit that must keep its distance is being deployed on more ground than its zone."""
    zone = view.zone(decision.player)
    return bool(decision.berth and zone and not Polygon(zone.outline).buffer(1).covers(Polygon(decision.area)))


def _zone_for(view: View, decision: MoveModels) -> Zone | None:
    """The zone in which a unit is being deployed. A player may have more than one."""
    zone = view.zone(decision.player)
    is_another = zone and decision.area and Polygon(zone.outline).disjoint(Polygon(decision.area))
    return Zone("", decision.area, ()) if is_another else zone


def _most_urgent(survey: Survey, options: Sequence[Option]) -> int:
    """Every unit acts, nearest the enemy first, to clear the way.

    Passengers who have arrived get out before that. Those who still need their ride wait for it, and an empty
    transport waits for those who may want one.
    """
    units = {index: option.unit for index, option in enumerate(options) if option.unit is not None}
    if waiting := {index: _haste_to_deploy(survey, unit) for index, unit in units.items() if unit not in survey.units}:
        return max(waiting, key=waiting.__getitem__)
    seen = {index: survey.units[unit] for index, unit in units.items()}
    riders = [index for index, unit in seen.items() if unit.aboard is not None]
    ranks = {index: precedence(survey.analyst, unit.id) for index, unit in seen.items()}
    others = sorted(
        seen.keys() - riders, key=lambda index: (ranks[index], _distance_to_the_enemy(survey, seen[index]), index)
    )
    in_order = chain(
        (index for index in riders if cannot_wait(survey, seen[index])),
        (index for index in others if not is_awaited(survey, seen[index])),
        sorted(others),
        riders,
    )
    return next(in_order, 0)


def _haste_to_deploy(survey: Survey, unit: int) -> tuple[bool, float]:
    """A transport that is loaded as it is set up goes before those who might ride in it."""
    hold = survey.analyst.hold(unit)
    return bool(hold and hold.head_start), need_of_room(survey, unit)


def _distance_to_the_enemy(survey: Survey, unit: SeenUnit) -> float:
    return min([math.dist(unit.centre, enemy.centre) for enemy in survey.enemies], default=0.0)


def _worth_of_moves(survey: Survey, unit: SeenUnit, options: Sequence[Option]) -> list[float]:
    """The worth of the best place for each gait. Any other option is worth staying put, plus its forecast."""
    gaits = [_gait(survey, unit, option.inches, option.forgoes) for option in options]
    worths = Manoeuvre(survey, unit).worth_of(*gaits)
    return [worth + _beyond_the_move(survey, unit, option) for worth, option in zip(worths, options, strict=True)]


def _gait(survey: Survey, unit: SeenUnit, inches: float, forgoes: Sequence[Intent] = ()) -> Gait:
    attacks = Intent.SHOOT, Intent.CHARGE
    shoots, charges = (each not in forgoes and not survey.analyst.is_barred(unit.id, each) for each in attacks)
    return Gait(inches, shoots, charges, opens=inches <= survey.speed(unit.id))


def _beyond_the_move(survey: Survey, unit: SeenUnit, option: Option) -> float:
    if option.intent is Intent.EMBARK and option.target is not None:
        carrier = survey.units.get(option.target)
        return math.inf if carrier and wants_in(survey, unit, carrier) else -math.inf
    if option.piece is not None:
        return math.inf if worth_of_a_door(survey, option) > 0 else -math.inf  # the unit can move on afterwards
    if option.forecast:
        return option.forecast().gain
    return 0.0 if option.intent in _GAITS else -math.inf


def _worth_of_waiting(survey: Survey, decision: Pick) -> float:
    """What is kept by doing nothing: a unit's charge, or a player's Reaction."""
    if decision.unit is not None:
        targets = {option.target for option in decision.options if option.target is not None and option.binds_charge}
        charge = max((worth_of_a_charge(survey, decision.unit, target) for target in targets), default=0.0)
        return charge + _WORTH_THE_DICE * any(option.intent is Intent.SHOOT for option in decision.options)
    if any(option.intent is Intent.CHARGE or option.piece is not None for option in decision.options):
        return 0.0
    return _WORTH_A_REACTION * sum(card.points for card in survey.view.unit_cards if card.player == decision.player)


def _move(survey: Survey, decision: MoveModels, unit: int) -> Arranged:
    view = survey.view
    if decision.allowance is None and _is_arriving(survey, unit):
        return arrivals.come_on(survey, decision, unit)
    if decision.berth and unit in survey.units:
        return decision.toward(way_out(survey, survey.units[unit]))
    if decision.allowance is None or not survey.is_on_table(unit):
        zone = None if view.round or _is_infiltrating(view, decision) else _zone_for(view, decision)
        return decision.toward(deployment_point(survey, unit, decision.models, zone)) if zone else decision.suggest()
    if is_dodging(view, decision):
        return decision.suggest()
    mover = survey.units[unit]

    def move_to(place: Position | None) -> Arranged:
        if survey.has_facings(mover) and decision.turns_freely:
            return drive(survey, decision, mover, place)
        return decision.toward(place.point, place.z) if place else decision.suggest()

    return Manoeuvre(survey, mover).make(_gait(survey, mover, decision.allowance), move_to)
