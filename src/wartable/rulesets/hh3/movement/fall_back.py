"""Fall Back Moves."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from typing import TypeAlias

from wartable.dice import Dice
from wartable.engine.decisions import Procedure
from wartable.engine.events import NotApplied, Noted
from wartable.engine.rolling import roll
from wartable.engine.setting_down import whole_table
from wartable.engine.state import Unit
from wartable.rulesets.heresy.terms import LOCKED
from wartable.rulesets.hh3.battle import Battle3e
from wartable.rulesets.hh3.casualties import destroy
from wartable.rulesets.hh3.checks import check
from wartable.rulesets.hh3.movement.dangerous_terrain import make_move
from wartable.rulesets.hh3.movement.limits import march, meeting_terrain, slowed, slowing
from wartable.rulesets.hh3.movement.terms import Pace
from wartable.rulesets.hh3.profiles import Stat
from wartable.rulesets.hh3.statuses import afflict
from wartable.rulesets.hh3.terms import MOVED, PINNED, ROUTED, SUPPRESSED
from wartable.table.kernels.layout import IGNORED
from wartable.table.marching import March, Steps
from wartable.table.measure import Point, point_along, towards, within
from wartable.table.pathfinding import path_to, spots_round
from wartable.table.zones import Edge

RULE = "Fall Back"
_LOOK_AHEAD = 8.0
"""How far beyond its move a model looks for the way round what is in its path."""
_TOUCHING = 0.1

_Stretch: TypeAlias = tuple[Point, Point]


def fall_back(battle: Battle3e, unit: Unit, combat: Sequence[Unit] = ()) -> Procedure[None]:
    """A unit flees towards its own edge. It may pass through the combat that it is leaving."""
    if PINNED.on(unit):
        battle.tell(NotApplied(f"it is {PINNED.name}", unit.id, rule=RULE))
        return
    battle.lift(unit, LOCKED, rule=RULE)
    flight = _Flight(battle, unit, [model for other in combat for model in other.models])
    dice = min(battle.value(model, Pace.FALL_BACK_DICE, 1) for model in battle.kinds(unit))
    rolled = yield from roll(battle, unit, Dice(dice), "fall back", rule=RULE)
    inches = {
        model: float(battle.stat(model, Stat.M) and battle.stat(model, Stat.I) + rolled) * (not flight.is_home(model))
        for model in unit.models
    }
    if steps := flight.steps(inches):
        battle.note(unit, MOVED)
        yield from make_move(battle, unit, steps, rule=RULE, allowance=max(inches.values()))
    if ROUTED.on(unit) and any(map(flight.is_home, unit.models)):
        yield from _rally_or_flee(battle, unit)


def _rally_or_flee(battle: Battle3e, unit: Unit) -> Procedure[None]:
    if (yield from check(battle, unit, Stat.LD, why="at the edge of the battlefield")).passed:
        battle.lift(unit, ROUTED, rule=RULE)
        afflict(battle, unit, SUPPRESSED, rule=RULE)
    else:
        battle.tell(Noted("flees the battlefield", unit.id, rule=RULE))
        destroy(battle, unit, rule=RULE)


@dataclass(frozen=True)
class _Flight:
    """A unit's way to the nearest part of the table's edge that is in its own zone."""

    battle: Battle3e
    unit: Unit
    through: list[int]

    def is_home(self, model: int) -> bool:
        """Whether a model touches that edge."""
        return any(self.battle.field.gaps_to(stretch, [model])[0] <= _TOUCHING for stretch in self._edge)

    def steps(self, inches: dict[int, float]) -> Steps:
        """Each model as far on its way as it can get, less any that Difficult Terrain costs it."""
        move, slows = march(self.battle, self.unit, inches, through=self.through), slowing(self.battle, self.unit)
        wading: list[int] = []
        while True:
            move = replace(move, allowances=slowed(inches, wading))
            steps = move.legal_part(move.in_turn(self._goals(move), 0.0, together=False))
            meeting = meeting_terrain(self.battle, self.unit, steps, slows)
            if not (more := [model for model in meeting if model not in wading]):
                return steps
            wading += more

    def _goals(self, move: March) -> dict[int, Point]:
        """Where each model's whole move takes it, with its own unit out of the way."""
        rehearsal, goals = move.rehearse(), {}
        rehearsal.stopping[[*self.unit.models, *self.through]] = IGNORED
        for model in self.unit.models:
            start, reach = move.field.position(model).point, move.allowances[model] + _LOOK_AHEAD
            horizon = towards(start, self._haven(model), reach)
            route = path_to(rehearsal, model, spots_round(horizon, start, math.inf), 2 * reach)
            goals[model] = point_along(route, move.allowances[model]) if route else horizon
        return goals

    def _haven(self, model: int) -> Point:
        """The nearest place at which a model would touch the edge."""
        field, table = self.battle.field, self.battle.table
        (x, y), inset = field.position(model).point, field.radius(model)
        nearest = [(_clamp(x, ax, bx), _clamp(y, ay, by)) for (ax, ay), (bx, by) in self._edge]
        x, y = min(nearest, key=lambda point: math.dist(point, (x, y)))
        return _clamp(x, inset, table.width - inset), _clamp(y, inset, table.depth - inset)

    @cached_property
    def _edge(self) -> list[_Stretch]:
        """The sides of the unit's zone that lie along the table's edge; failing any, the whole of that edge."""
        zone, table, rim = self.battle.zone_of(self.unit.player), self.battle.table, whole_table(self.battle)
        sides = pairwise((*zone.outline, zone.outline[0])) if zone else ()
        own = [it for it in sides if any(all(within(edge.distance(table, end), 0.0) for end in it) for edge in Edge)]
        return own or list(pairwise((*rim, rim[0])))


def _clamp(value: float, one_end: float, other_end: float) -> float:
    return sorted((one_end, value, other_end))[1]
