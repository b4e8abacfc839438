"""Moving onto the table from one of its edges: in the player's own zone, or on a flank."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import partial

import shapely
from shapely.geometry.base import BaseGeometry

from wartable.engine.decisions import Intent, Option, Procedure
from wartable.engine.missions.maps import own_zone
from wartable.engine.moving import label
from wartable.engine.state import Unit
from wartable.rulesets.heresy.gateways import SLACK, Gateway
from wartable.rulesets.heresy.goals import enemy_models, goal_of
from wartable.rulesets.hh3.battle import Battle3e
from wartable.rulesets.hh3.missions.reserves.arriving import arrive, bar_from_charging
from wartable.rulesets.hh3.missions.setting_down import Placement
from wartable.rulesets.hh3.movement.limits import DIFFICULT_TERRAIN_PENALTY, slowing
from wartable.rulesets.hh3.movement.speed import movement, rush_distance, speed
from wartable.rulesets.hh3.movement.terms import Going
from wartable.rulesets.hh3.routines import Action
from wartable.rulesets.hh3.terms import RUSHED
from wartable.table.battlefield import Battlefield
from wartable.table.marching import Steps
from wartable.table.measure import within
from wartable.table.zones import Edge

RULE = "Entering from Reserves"
OUTFLANK = "Outflank"
FLANK_FROM_ENEMIES = 7.0
_LEAST_STRETCH = 1.0


def own_edges(battle: Battle3e, player: int) -> list[Gateway]:
    """The stretches of the table's edge that are in a player's Deployment Zone."""
    zone = shapely.Polygon(own_zone(battle, player).outline)
    return [each for edge in Edge for each in _stretches(battle, edge, Gateway.along(battle, edge).line & zone)]


def flanks(battle: Battle3e, unit: Unit) -> list[Gateway]:
    """The stretches of the table's edge that are in neither zone, and are not near the enemy."""
    bases = (battle.profiles[it].footprint.outline(battle.field.position(it)) for it in enemy_models(battle, unit))
    near = [shapely.Polygon(base).buffer(FLANK_FROM_ENEMIES + SLACK) for base in bases]
    barred = shapely.union_all([*near, *(shapely.Polygon(zone.outline) for zone in battle.state.zones)])
    return [each for edge in Edge for each in _stretches(battle, edge, Gateway.along(battle, edge).line - barred)]


def ways_on(battle: Battle3e, unit: Unit, gateways: Iterable[Gateway], rule: str = RULE) -> list[Action]:
    """A move and a Rush from each of some gateways at which a unit has room, the nearest to its goal first."""
    goal, footprint = goal_of(battle, unit), battle.profiles[unit.models[0]].footprint
    gateways = sorted(gateways, key=lambda gateway: math.dist(gateway.nearest(goal), goal))
    actions: list[Action] = []
    for is_rushing in (False, True)[: bool(speed(battle, unit)) + bool(rush_distance(battle, unit))]:
        for gateway in gateways:
            entry = _Entry(battle, unit, gateway, rule, is_rushing)
            placement = entry.placement()
            if suggestion := placement.first_fit(gateway.spots(goal, entry.reach, footprint)):
                actions.append((entry.option(), partial(entry.make, placement, suggestion)))
    return actions


def _stretches(battle: Battle3e, edge: Edge, lines: BaseGeometry) -> Iterator[Gateway]:
    whole = Gateway.along(battle, edge)
    for line in shapely.get_parts(lines):
        if line.length >= _LEAST_STRETCH:
            left, bottom, right, top = line.bounds
            start, end = (left, right) if right > left else (bottom, top)
            part = "" if within(whole.line.length, line.length) else f' ({start:.0f}" to {end:.0f}")'
            yield Gateway(edge, line, whole.name + part)


@dataclass(frozen=True)
class _Entry:
    """One unit's move from a gateway. Each model starts just off the table, and goes in a straight line."""

    battle: Battle3e
    unit: Unit
    gateway: Gateway
    rule: str
    is_rushing: bool

    @property
    def reach(self) -> float:
        """A model that is longer than its move comes just far enough to be wholly on the table."""
        slowest = min(movement(self.battle, self.unit, rushing=self.is_rushing).values())
        return max(slowest, 2 * max(map(self.battle.field.radius, self.unit.models)) + SLACK)

    def option(self) -> Option:
        gait, forgoes = ("Rush", (Intent.SHOOT, Intent.CHARGE)) if self.is_rushing else ("Move", ())
        text = (
            f"{OUTFLANK}: " * (self.rule == OUTFLANK) + f'{gait} on from {self.gateway.name}, up to {self.reach:.0f}"'
        )
        return Option(text, unit=self.unit.id, inches=self.reach, forgoes=forgoes)

    def placement(self) -> Placement:
        gateway = self.gateway
        area, where = gateway.ground_within(self.battle, self.reach), f'within {self.reach:.0f}" of {gateway.name}'
        return Placement(self.battle, self.unit, self.rule, area, where, gateway.inward, self._objection)

    def make(self, placement: Placement, suggestion: Steps) -> Procedure[None]:
        battle, unit = self.battle, self.unit
        steps = yield from placement.choose(unit.player, suggestion)
        if self.is_rushing:
            battle.give(unit, RUSHED)
        if self.rule == OUTFLANK:
            bar_from_charging(battle, unit)
        yield from arrive(battle, unit, steps, rule=self.rule)

    def _objection(self, field: Battlefield) -> str:
        battle, unit = self.battle, self.unit
        soars = battle.allows(unit, Going.SOAR) or battle.allows(unit, Going.CROSS_IMPASSABLE_TERRAIN)
        barred, slow = () if soars else battle.ground.impassable, slowing(battle, unit)
        for model in unit.models:
            end = field.position(model).point
            start = self.gateway.nearest(end)
            if barred and field.crosses(start, end, barred):
                return f"{label(battle, model)} would cross Impassable Terrain"
            is_far = not within(math.dist(start, end) + field.radius(model), self.reach - DIFFICULT_TERRAIN_PENALTY)
            if is_far and slow and field.crosses(start, end, slow):
                return f"{label(battle, model)} would come too far through Difficult Terrain"
        return ""
