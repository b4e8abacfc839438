"""Deploying one unit: with its passengers, and in its zone, in reserve or in a concealed position."""

import math
from collections.abc import Callable
from functools import partial
from typing import TypeAlias

import shapely

from wartable.engine.decisions import Intent, Option, Procedure, choose
from wartable.engine.events import NotApplied
from wartable.engine.setting_down import table_centre, whole_table
from wartable.engine.state import Unit
from wartable.rulesets.wh40k8.battle import Battle40k
from wartable.rulesets.wh40k8.keywords import Keyword
from wartable.rulesets.wh40k8.missions.amendments import DeploymentRule
from wartable.rulesets.wh40k8.missions.mission import mission_of
from wartable.rulesets.wh40k8.movement.limits import JUST_OVER
from wartable.rulesets.wh40k8.movement.placing import outline_of, set_up
from wartable.rulesets.wh40k8.movement.reinforcements import (
    TACTICAL_RESERVES,
    in_reserve,
    is_exempt,
    ways_to_arrive,
    with_passengers,
)
from wartable.rulesets.wh40k8.movement.terms import SET_ASIDE, Infiltration
from wartable.rulesets.wh40k8.terms import ENGAGEMENT_RANGE, IN_RESERVE
from wartable.rulesets.wh40k8.transports.capacity import capacity
from wartable.rulesets.wh40k8.transports.loading import is_heavily_armed, load
from wartable.table.measure import Outline, Point

RULE = "Deployment"
CHOICE = "Setting Up"
Way: TypeAlias = tuple[Option, Callable[[], Procedure[bool]]]
"""A way to deploy a unit. Its procedure says whether there was room."""


def undeployed(battle: Battle40k, player: int) -> list[Unit]:
    """A player's units that are not on the table, aboard or in reserve; transports first."""
    own = (unit for unit in battle.units if unit.player == player and unit.models and not battle.on_table(unit))
    waiting = (unit for unit in own if unit.inside is None and not (IN_RESERVE.on(unit) or SET_ASIDE.on(unit)))
    return sorted(waiting, key=lambda unit: capacity(battle, unit.models[0]) is None)


def deploy(
    battle: Battle40k,
    unit: Unit,
    zone: Outline,
    *,
    clear_of_enemies: float = ENGAGEMENT_RANGE,
    where: str = "in its deployment zone",
) -> Procedure[bool]:
    """A player loads a unit, if it is a transport, and deploys it. False if there is no room: it is then unloaded."""
    for rule in mission_of(battle).parts(DeploymentRule):
        if (yield from rule.diverts(battle, unit)):
            return True
    yield from take_on_passengers(battle, unit)
    in_the_zone = partial(set_up, battle, unit, zone, rule=RULE, where=where, clear_of_enemies=clear_of_enemies)
    ways = sorted(deployment_choices(battle, unit), key=lambda way: not _appeals(battle, unit, way[0]))
    ways.insert(
        sum(_appeals(battle, unit, way[0]) for way in ways), (Option(f"Set up {where}", unit=unit.id), in_the_zone)
    )
    while ways:
        choices, prompt = [(way[0], way) for way in ways], f"How is {battle.name(unit)} deployed?"
        way = yield from choose(choices, player=unit.player, rule=CHOICE, prompt=prompt, unit=unit.id)
        if (yield from way[1]()):
            yield from mission_of(battle).after_set_up(battle, unit)
            return True
        ways.remove(way)
    for rider in list(with_passengers(battle, unit))[:-1]:
        battle.withdraw(rider, rule=RULE)
    return False


def take_on_passengers(battle: Battle40k, unit: Unit) -> Procedure[None]:
    """A player says which undeployed units start aboard a unit's transports, if it has any."""
    for transport in [model for model in unit.models if capacity(battle, model)]:
        yield from load(battle, transport, undeployed(battle, unit.player))


def offer_to_hold_back(battle: Battle40k, unit: Unit) -> Procedure[None]:
    """A player may keep a unit in reserve, if an ability lets them. If they do not, it is still to be set up."""
    for option, hold_back in deployment_choices(battle, unit):
        if option.intent is Intent.HOLD_BACK:
            choices = [(Option("Start on the table", unit=unit.id), False)]
            choices.insert(not _appeals(battle, unit, option), (option, True))
            prompt = f"How is {battle.name(unit)} deployed?"
            if (yield from choose(choices, player=unit.player, rule=CHOICE, prompt=prompt, unit=unit.id)):
                yield from hold_back()


def deployment_choices(battle: Battle40k, unit: Unit) -> list[Way]:
    """The ways in which a unit's abilities let it be deployed outside its zone."""
    ways: list[Way] = []
    if rules := " or ".join(dict.fromkeys(rule for _, rule in ways_to_arrive(battle, unit))):
        if battle.is_matched_play and not is_exempt(battle, unit) and _is_over_half(battle, unit):
            why = "half of the army's units and half of its points must start on the table"
            battle.tell(NotApplied(f"{why} ({TACTICAL_RESERVES})", unit.id, rule=rules))
        else:
            option = Option(f"Hold in reserve ({rules})", Intent.HOLD_BACK, unit.id)
            ways.append((option, partial(_hold_back, battle, unit)))
    kinds = battle.concerned(unit, Infiltration.at)
    for each in dict.fromkeys(each for model in kinds for each in battle.in_force(model, Infiltration.at)):
        if isinstance(each.effect, Infiltration):
            option = Option(f"Set up ahead of the army ({each.rule})", unit=unit.id)
            ways.append((option, partial(_infiltrate, battle, unit, each.effect, each.rule)))
    return ways


def _is_over_half(battle: Battle40k, unit: Unit) -> bool:
    """Whether more than half an army would be in reserve, by units or by points, if a unit joined those that are."""
    held = [each for each in in_reserve(battle) if each.player == unit.player and not is_exempt(battle, each)]
    absent = [battle.datasheets[each.id] for carrier in (unit, *held) for each in with_passengers(battle, carrier)]
    army = [battle.datasheets[each.id] for each in battle.listed_units(unit.player)]
    return 2 * len(absent) > len(army) or 2 * sum(each.points for each in absent) > sum(each.points for each in army)


def _appeals(battle: Battle40k, unit: Unit, option: Option) -> bool:
    """Troops with short guns like to start near the enemy. A character stays with the army, and so does half of it."""
    if option.intent is Intent.HOLD_BACK and not is_exempt(battle, unit) and _is_over_half(battle, unit):
        return False
    is_laden = any(map(battle.passengers, unit.models))
    return is_laden or not (battle.has(unit, Keyword.CHARACTER) or is_heavily_armed(battle, unit))


def _hold_back(battle: Battle40k, unit: Unit) -> Procedure[bool]:
    battle.note(unit, IN_RESERVE)
    battle.withdraw(unit, rule=RULE)
    yield from ()
    return True


def _infiltrate(battle: Battle40k, unit: Unit, terms: Infiltration, rule: str) -> Procedure[bool]:
    zones = [zone for enemy in battle.opponents(unit.player) for zone in battle.zones_of(enemy)]
    barred = shapely.union_all([shapely.Polygon(zone.outline) for zone in zones])
    berth = (terms.clear_of_zones + JUST_OVER) / math.cos(math.pi / 32)  # a buffer's arcs are drawn as chords
    ground = shapely.Polygon(whole_table(battle)) - barred.buffer(berth, quad_segs=8)
    if ground.is_empty:
        return False
    where = f"more than {terms.clear_of_zones}\" from the enemy's deployment zone"
    area, near = outline_of(ground), _outpost(battle, unit, ground)
    return (
        yield from set_up(
            battle, unit, area, rule=rule, where=where, clear_of_enemies=terms.clear_of_enemies, near=near
        )
    )


def _outpost(battle: Battle40k, unit: Unit, ground: shapely.Geometry) -> Point:
    """The marker within reach that is furthest from any friend, or else the middle of the table."""
    zone = battle.zone_of(unit.player)
    friends = [battle.field.position(each.models[0]).point for each in battle.units_of(unit.player)]
    attended = shapely.union_all([shapely.MultiPoint(friends), shapely.Polygon(zone.outline if zone else ())])
    markers = [
        marker.point for marker in battle.state.markers if shapely.dwithin(ground, shapely.Point(marker.point), 2.0)
    ]
    return max(markers, key=lambda point: attended.distance(shapely.Point(point)), default=table_centre(battle))
