"""Moving onto the table from one of its edges."""

import math
from dataclasses import dataclass

import shapely

from wartable.engine.decisions import Intent, Option, Procedure, choose
from wartable.engine.moving import label
from wartable.engine.state import Unit
from wartable.rulesets.heresy.gateways import SLACK, Gateway
from wartable.rulesets.heresy.goals import enemy_models, goal_of
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.missions.reserves.actions import arrive
from wartable.rulesets.hh2.missions.setting_down import Placement
from wartable.rulesets.hh2.missions.terms import Arrival
from wartable.rulesets.hh2.movement.limits import DIFFICULT_TERRAIN_PENALTY, KEEP_AWAY, soars
from wartable.rulesets.hh2.movement.moved import count_as_moved, note_move
from wartable.rulesets.hh2.movement.normal_move import FORGONE_BY_RUNNING, movement
from wartable.rulesets.hh2.movement.phase import run_distance
from wartable.rulesets.hh2.movement.terms import HAS_MOVED, Going
from wartable.rulesets.hh2.profiles import Stat
from wartable.rulesets.hh2.terms import RAN, Act
from wartable.rulesets.hh2.vehicles.bombing import bombing_run
from wartable.rulesets.hh2.vehicles.terms import SPED
from wartable.rulesets.hh2.vehicles.zooming import FULL_THROTTLE
from wartable.table.battlefield import Battlefield
from wartable.table.marching import Steps
from wartable.table.measure import Point, offset, within


def can_move_on(battle: HeresyBattle, unit: Unit) -> bool:
    """Whether a unit could come on under its own power."""
    return not battle.forbids(unit, Arrival.MOVE_ON) and all(movement(battle, unit).values())


def move_on(
    battle: HeresyBattle, unit: Unit, gateways: list[Gateway], *, rule: str, on_foot: "type[Entry] | None" = None
) -> Procedure[list[Unit]]:
    """A unit moves or Runs onto the table. Returns the units that have come on, which is none if it has no room.

    `on_foot` is the kind of entry that all but a Flyer make, if not the usual one.
    """
    if not can_move_on(battle, unit):
        return []
    goal = goal_of(battle, unit)
    gateways = sorted(gateways, key=lambda gateway: math.dist(gateway.nearest(goal), goal))
    choices = []
    for extra in (0,) if battle.forbids(unit, Act.RUN) else (0, run_distance(battle, unit)):
        for gateway in gateways:
            entry = (_Flight if battle.allows(unit, Going.ZOOM) else on_foot or Entry)(battle, unit, gateway, extra)
            placement = entry.placement(rule)
            if suggestion := placement.first_fit(entry.spots(goal)):
                choices.append((entry.option(), (entry, placement, suggestion)))
    if not choices:
        return []
    prompt = f"How does {battle.name(unit)} come on?"
    entry, placement, suggestion = yield from choose(
        choices, player=unit.player, rule=rule, prompt=prompt, unit=unit.id
    )
    steps = yield from placement.choose(unit.player, suggestion)
    entry.remember(steps)
    arrived = arrive(battle, unit, steps, rule=entry.gateway.rule or rule)
    if isinstance(entry, _Flight):
        for model, _ in steps:
            yield from bombing_run(battle, model, entry.allowance(model))
    yield from entry.meet_hazards(steps) or ()
    return [each for each in arrived if each.models]


@dataclass(frozen=True)
class Entry:
    """One unit's move from a gateway. Each model starts just off the table, and goes in a straight line."""

    battle: HeresyBattle
    unit: Unit
    gateway: Gateway
    running: int

    def allowance(self, model: int) -> float:
        """A model that is longer than its move comes just far enough to be wholly on the table."""
        inches = self.battle.stat(model, Stat.M) + self.running
        return max(inches, 2 * self.battle.field.radius(model) + SLACK)

    @property
    def reach(self) -> float:
        """How far every model can come."""
        return min(map(self.allowance, self.unit.models))

    def option(self) -> Option:
        """As its player is offered it."""
        gait, forgoes = ("Run", FORGONE_BY_RUNNING) if self.running else ("Move", ())
        text = f'{gait} on from {self.gateway.name}, up to {self.reach:.0f}"'
        return Option(text, Intent.CHOOSE, self.unit.id, inches=self.reach, forgoes=forgoes)

    def placement(self, rule: str) -> Placement:
        """Where it may end."""
        area = self.gateway.ground_within(self.battle, self.reach)
        where = f'within {self.reach:.0f}" of {self.gateway.name}'
        return Placement(self.battle, self.unit, rule, area, where, self.gateway.inward, objection=self._objection)

    def spots(self, goal: Point) -> list[Point]:
        """Places to try, the best for a goal first."""
        return self.gateway.spots(goal, self.reach, self.battle.model_cards[self.unit.models[0]].footprint)

    def remember(self, steps: Steps) -> None:
        """Note how far each model has come, for its shooting and its passengers."""
        battle, unit = self.battle, self.unit
        battle.note(unit, HAS_MOVED)
        for model, (position,) in steps:
            inches, full = self._travelled(model, position.point), battle.stat(model, Stat.M)
            note_move(battle, model, inches, full)
            if battle.passengers(model) and not within(inches, full / 2):
                battle.note(battle.models[model], SPED)
        if self.running:
            battle.give(unit, RAN)
            count_as_moved(battle, unit)

    def meet_hazards(self, steps: Steps) -> Procedure[None] | None:  # noqa: ARG002
        """Take any tests for the ground that the models have crossed."""
        return None

    def _travelled(self, model: int, point: Point) -> float:
        return math.dist(self.gateway.nearest(point), point) + self.battle.field.radius(model)

    def _passes_an_enemy(self, model: int, end: Point) -> bool:
        battle, enemies = self.battle, enemy_models(self.battle, self.unit)
        if not enemies or battle.allows(self.unit, Going.PASS_OVER_MODELS):
            return False
        berth = battle.field.radius(model) + KEEP_AWAY
        gaps = battle.field.gaps_along([(self.gateway.nearest(end), end)], enemies, within=berth)
        return not within(berth, float(gaps.min()))

    def _objection(self, field: Battlefield) -> str:
        battle, ground = self.battle, self.battle.ground
        barred = () if soars(battle, self.unit) else ground.impassable
        slow = () if battle.allows(self.unit, Act.IGNORE_DIFFICULT_TERRAIN) else ground.difficult
        ends = {model: field.position(model).point for model in self.unit.models}

        def crosses(model: int, pieces: tuple[int, ...]) -> bool:
            return bool(pieces) and field.crosses(self.gateway.nearest(ends[model]), ends[model], pieces)

        penalty = DIFFICULT_TERRAIN_PENALTY * any(crosses(model, slow) for model in ends)
        for model, end in ends.items():
            if crosses(model, barred):
                return f"{label(battle, model)} would cross Impassable Terrain"
            if self.gateway.can_be_screened and self._passes_an_enemy(model, end):
                return f'{label(battle, model)} would pass within {KEEP_AWAY:g}" of an enemy'
            if penalty and not within(self._travelled(model, end), self.allowance(model) - penalty):
                return f"{label(battle, model)} would come too far for a unit in Difficult Terrain"
        return ""


class _Flight(Entry):
    """A Zooming Flyer's arrival: straight ahead, on any heading, for at least its Movement."""

    def allowance(self, model: int) -> float:
        return FULL_THROTTLE * self.battle.stat(model, Stat.M)

    def _objection(self, field: Battlefield) -> str:
        for model in self.unit.models:
            at, least = field.position(model), self.battle.stat(model, Stat.M)
            wake = shapely.LineString([at.point, offset(at.point, at.facing, -self.allowance(model))])
            line = self.gateway.line
            crossing = wake & (line if line.length else line.buffer(field.radius(model)))
            flown = math.inf if crossing.is_empty else crossing.distance(shapely.Point(at.point)) + field.radius(model)
            if not (within(least, flown) and within(flown, self.allowance(model))):
                span = f'{least}" to {self.allowance(model):g}"'
                return f"{label(self.battle, model)} must fly {span} straight ahead from {self.gateway.name}"
        return ""
