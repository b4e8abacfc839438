"""Finding where the first model of an assault from above or below comes down."""

import math
from functools import cached_property

import numpy as np

from wartable.dice import Dice
from wartable.engine.answers import Fault
from wartable.engine.decisions import Option, PlacePoint, Procedure, ask, choose
from wartable.engine.events import Noted
from wartable.engine.setting_down import table_centre
from wartable.engine.state import Unit
from wartable.rulesets.heresy.goals import enemy_models, goal_of, grid, nearest_first
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.missions.terms import BE_SCATTERED, Arrival
from wartable.rulesets.hh2.movement.limits import march
from wartable.rulesets.hh2.scattering import scatter_model
from wartable.rulesets.hh2.sight_of_ground import spotter
from wartable.table.battlefield import rows_of
from wartable.table.measure import Point, Position, bearing, closer_than, towards, within
from wartable.table.zones import Edge

SCATTER = Dice(2)
CLEARANCE = 1.0
MISHAP_REACH = 18.0
_SAFE = 8.0
"""The clearance beyond which a mishap is unlikely enough."""
_CAUTION = 2.0
"""How many inches further from its goal a suggestion goes, for each inch of clearance."""
_PITCH = 3.0
_NUDGES = sorted(((x / 2, y / 2) for x in range(-24, 25) for y in range(-24, 25)), key=lambda by: math.hypot(*by))


class Landing:
    """The places at which one model could come down."""

    def __init__(self, battle: HeresyBattle, unit: Unit, rule: str) -> None:
        self.battle, self.unit, self.rule, self.model = battle, unit, rule, unit.models[0]
        self._rehearsal = march(battle, unit, 0).rehearse()
        self._impassable = battle.field.terrain_rows(battle.ground.impassable)
        self._perils = np.concatenate([self._impassable, rows_of(enemy_models(battle, unit))])

    @cached_property
    def spots(self) -> list[Point]:
        """Legal places, best first: near the unit's goal, and out of mishap's way."""
        goal = goal_of(self.battle, self.unit)
        caution = 0.0 if self.battle.forbids(self.model, BE_SCATTERED) else _CAUTION
        clearances = ((point, self._clearance(point)) for point in grid(self.battle, _PITCH))
        legal = {point: clearance for point, clearance in clearances if self._may_stay(clearance)}
        return sorted(legal, key=lambda at: math.dist(at, goal) + caution * max(0.0, _SAFE - legal[at]))

    def find(self) -> Procedure[Point]:
        """Its player aims, it scatters, and after a mishap the enemy places it."""
        battle, unit = self.battle, self.unit
        aim = yield from self._ask(unit.player, f"Aim the first model of {battle.name(unit)}", self.spots)
        landed = yield from self._scatter(aim)
        if (guidance := battle.allows(self.model, Arrival.GUIDE_THE_DESCENT)) and landed != aim:
            battle.tell(Noted("scatters half as far, and steers clear of obstacles", unit.id, rule=guidance))
            landed = towards(aim, landed, math.dist(aim, landed) / 2)
            if closer_than(self._clearance(landed, enemies=False), CLEARANCE):
                landed = self._nudged(landed)
        if not closer_than(self._clearance(landed), CLEARANCE):
            return self._nudged(landed)
        battle.tell(Noted("lands too near an enemy, an edge or Impassable Terrain", unit.id, rule=self.rule))
        near = [spot for spot in self.spots if within(math.dist(spot, landed), MISHAP_REACH)]
        worst_first = nearest_first(near or self.spots, goal_of(battle, unit))[::-1]
        prompt = f"Place the first model of the enemy's {battle.name(unit)}"
        return (yield from self._ask(battle.opponents(unit.player)[0], prompt, worst_first, landed if near else None))

    def _scatter(self, aim: Point) -> Procedure[Point]:
        """The suggestion is to use any re-roll, unless the first roll lands near and safe."""
        battle, unit = self.battle, self.unit
        landed = yield from scatter_model(battle, self.model, aim, SCATTER)
        if landed == aim or not (rule := spotter(battle, unit.player, aim)):
            return landed
        choices = [(Option("Roll the scatter again"), True), (Option("Keep it"), False)]
        if math.dist(aim, landed) < SCATTER.mean and not closer_than(self._clearance(landed), CLEARANCE):
            choices.reverse()
        prompt = f'{battle.name(unit)} scatters {math.dist(aim, landed):.0f}"'
        if not (yield from choose(choices, player=unit.player, rule=rule, prompt=prompt, unit=unit.id)):
            return landed
        battle.tell(Noted("rolls the scatter again", unit.id, rule=rule))
        return (yield from scatter_model(battle, self.model, aim, SCATTER))

    def _ask(self, player: int, prompt: str, spots: list[Point], near: Point | None = None) -> Procedure[Point]:
        def check(point: Point) -> list[Fault]:
            if near and not within(math.dist(point, near), MISHAP_REACH):
                return [Fault(self.rule, f'the model must be within {MISHAP_REACH:g}" of where it landed')]
            why = f'the model needs a free place {CLEARANCE:g}" from enemies, edges and Impassable Terrain'
            return [] if self._is_legal(point) else [Fault(self.rule, why)]

        decision = PlacePoint(
            player=player, rule=self.rule, prompt=prompt, unit=self.unit.id, check=check, candidates=spots
        )
        return (yield from ask(decision)).point

    def _nudged(self, point: Point) -> Point:
        """The nearest legal place, for a model that would land on a friend or in a wall."""
        nearby = ((round(point[0] + x, 3), round(point[1] + y, 3)) for x, y in _NUDGES)
        return next(filter(self._is_legal, nearby), None) or nearest_first(self.spots, point)[0]

    def _is_legal(self, point: Point) -> bool:
        return self._may_stay(self._clearance(point))

    def _may_stay(self, clearance: float) -> bool:
        """Whether the model may be where it has just been stood."""
        return not closer_than(clearance, CLEARANCE) and not self._rehearsal.obstruction(self.model)

    def _clearance(self, point: Point, *, enemies: bool = True) -> float:
        """Stand the model at a point, and measure to the nearest thing that causes a mishap."""
        battle, field = self.battle, self._rehearsal.field
        position = Position(*point, 0.0, bearing(point, table_centre(battle))).rounded()
        self._rehearsal.set_down(self.model, position, self.unit.id)
        rows = self._perils if enemies else self._impassable
        from_edges = min(edge.distance(battle.table, point) for edge in Edge) - field.radius(self.model)
        return min(from_edges, float(field.gaps([self.model], rows).min())) if len(rows) else from_edges
