"""The Deep Strike Assault, and the Drop Pod and Subterranean Assaults that follow its pattern."""

import math

from wartable.dice import Dice
from wartable.engine.decisions import Procedure
from wartable.engine.rolling import roll
from wartable.engine.setting_down import whole_table
from wartable.engine.state import Unit
from wartable.rulesets.heresy.goals import goal_of, grid, nearest_first
from wartable.rulesets.heresy.presence import with_passengers
from wartable.rulesets.hh2.automatic_hits import hazard, inflict_hits
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.casualties import LOST, LOST_TO_REACTIONS, destroy
from wartable.rulesets.hh2.missions.company import all_may
from wartable.rulesets.hh2.missions.reserves.actions import ReservesAction, arrive
from wartable.rulesets.hh2.missions.reserves.assaults import caught_by, is_disordered, next_of, startle
from wartable.rulesets.hh2.missions.reserves.interceptor import intercept
from wartable.rulesets.hh2.missions.reserves.landing import Landing
from wartable.rulesets.hh2.missions.reserves.unloading import unload
from wartable.rulesets.hh2.missions.setting_down import Placement
from wartable.rulesets.hh2.missions.terms import CANNOT_CHARGE, DEEP_STRUCK, FROM_RESERVE, Arrival
from wartable.rulesets.hh2.movement.moved import count_as_moved
from wartable.rulesets.hh2.movement.terms import HAS_MOVED, JUMPING, Going
from wartable.rulesets.hh2.wounds import Exposure
from wartable.table.battlefield import Battlefield
from wartable.table.measure import within

SPREADS = {
    ReservesAction.DEEP_STRIKE: (12.0, 24.0),
    ReservesAction.DROP_POD: (24.0, 24.0),
    ReservesAction.SUBTERRANEAN: (12.0, 12.0),
}
"""How far from the first unit each other may be: as a rule, and when the assault is Disordered."""
ERUPTION_HITS = Dice(1, plus=3)
_ERUPTION = hazard(ReservesAction.SUBTERRANEAN.value, 6, 4)
_ON_THE_SPOT = 0.05
_PITCH = 4.0


def deep_strike(battle: HeresyBattle, units: list[Unit], action: ReservesAction) -> Procedure[None]:
    """Bring down one unit, which scatters, and then the others near it. Any that finds no room stays in Reserve."""
    rule, player, waiting = action.value, units[0].player, list(units)
    guided = all(all_may(battle, unit, Arrival.GUIDE_THE_DESCENT) for unit in units)
    second_try = battle.allows(units[0], Arrival.GUIDE_THE_DESCENT) if guided else ""
    arrivals = yield from _land(battle, (yield from next_of(battle, waiting, rule=rule)), rule)
    if arrivals and waiting:
        first = [model for unit in arrivals for model in unit.models]
        disordered = yield from is_disordered(battle, player, rule=rule, second_try=second_try)
        placer = battle.opponents(player)[0] if disordered else player
        for unit in waiting:
            arrivals += yield from _follow(battle, unit, first, SPREADS[action][disordered], placer, rule)
    for unit in arrivals:
        _settle(battle, unit, action)
    yield from _erupt(battle, arrivals) if action is ReservesAction.SUBTERRANEAN else startle(battle, arrivals)
    for unit in list(arrivals):
        if action is ReservesAction.DROP_POD or battle.forbids(unit, Arrival.KEEP_PASSENGERS):
            arrivals += yield from unload(battle, unit)
    yield from intercept(battle, arrivals)


def _land(battle: HeresyBattle, unit: Unit, rule: str) -> Procedure[list[Unit]]:
    landing = Landing(battle, unit, rule)
    if not landing.spots:
        return []
    point = yield from landing.find()

    def objection(field: Battlefield) -> str:
        stays = math.dist(field.position(landing.model).point, point) <= _ON_THE_SPOT
        return "" if stays else f"the first model must stay where it landed, at ({point[0]:.2f}, {point[1]:.2f})"

    while unit.models:
        placement = Placement(battle, unit, rule, whole_table(battle), objection=objection)
        if steps := placement.near(point):
            if len(unit.models) > 1:
                steps = yield from placement.choose(unit.player, steps)
            return arrive(battle, unit, steps, rule=rule)
        least_missed = min(reversed(unit.models[1:] or unit.models), key=lambda at: battle.model_cards[at].leader)
        for passengers in battle.passengers(least_missed):
            destroy(battle, passengers, rule=rule)
        battle.slay(battle.models[least_missed], rule=rule)
    return []


def _follow(
    battle: HeresyBattle, unit: Unit, first: list[int], spread: float, placer: int, rule: str
) -> Procedure[list[Unit]]:
    def objection(field: Battlefield) -> str:
        is_near = within(field.distance(unit.models, first), spread)
        return "" if is_near else f'the unit must be within {spread:g}" of the first to arrive'

    placement = Placement(battle, unit, rule, whole_table(battle), objection=objection)
    near = [spot for spot in grid(battle, _PITCH) if within(battle.field.distances_to(spot, 0.0, first).min(), spread)]
    spots = nearest_first(near, goal_of(battle, unit))
    suggestion = placement.first_fit(spots if placer == unit.player else reversed(spots))
    return arrive(battle, unit, (yield from placement.choose(placer, suggestion)), rule=rule) if suggestion else []


def _settle(battle: HeresyBattle, unit: Unit, action: ReservesAction) -> None:
    """What a unit may still do this turn. Only these two variants let an Assault Vehicle's passengers charge."""
    count_as_moved(battle, unit)
    if action is not ReservesAction.SUBTERRANEAN:
        battle.note(unit, HAS_MOVED)
    battle.give(unit, DEEP_STRUCK if action is ReservesAction.DEEP_STRIKE else CANNOT_CHARGE)
    if action is not ReservesAction.DEEP_STRIKE:
        for passenger in with_passengers(battle, unit)[1:]:
            battle.lift(passenger, FROM_RESERVE)
    elif all_may(battle, unit, Going.JUMP):
        battle.give(unit, JUMPING, rule=action.value)


def _erupt(battle: HeresyBattle, arrivals: list[Unit]) -> Procedure[None]:
    """The hits cause no Morale check, as a Reaction's do not."""
    for enemy in caught_by(battle, arrivals):
        by, lost_before = arrivals[0], LOST.of(enemy) or 0
        hits = yield from roll(battle, by, ERUPTION_HITS, "hits", rule=_ERUPTION.name)
        yield from inflict_hits(battle, by, hits, _ERUPTION, Exposure(enemy, by))
        battle.tally(enemy, LOST_TO_REACTIONS, (LOST.of(enemy) or 0) - lost_before)
