"""Fall Back Moves."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product
from operator import itemgetter

import numpy as np

from wartable.dice import Dice
from wartable.engine.decisions import Option, Procedure, choose
from wartable.engine.events import Noted
from wartable.engine.rolling import roll
from wartable.engine.state import Unit
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.casualties import destroy
from wartable.rulesets.hh2.movement.dangerous_terrain import make_move
from wartable.rulesets.hh2.movement.limits import KEEP_AWAY, legal_part, march
from wartable.rulesets.hh2.terms import FALLING_BACK, LOCKED, PINNED, Quantity
from wartable.rulesets.hh2.wargear_terms import GearAct
from wartable.table.kernels.layout import IGNORED, MARGIN
from wartable.table.marching import March, Steps
from wartable.table.measure import Point, Position, centre_of, offset, path_length, point_along, within
from wartable.table.pathfinding import path_to
from wartable.table.rehearsal import Rehearsal
from wartable.table.zones import Edge

RULE = "Fall Back"
TRAPPED = "Falling Back and Terrain"
FALL_BACK_DICE = 2
HALTS_SHORT = 1.0
_DETOUR = 6.0
"""How much longer than the move a way round may be, and still not count as doubling back."""
_EXTENSIONS = tuple(halves / 2 for halves in range(49))
"""The extra inches tried, in turn, to get clear of the enemies in the combat that a unit leaves."""
_SWERVES = tuple(sorted(range(-170, 181, 10), key=abs))
_SWERVES_TOGETHER = tuple(sorted(range(-150, 181, 30), key=abs))
_WHOLE = 0.75
"""The share of the distance rolled that a crowded unit's models must average for no other way to be sought."""
_TOKEN = 0.25
"""The share below which a move is no flight at all, and is not made just to restore coherency."""
_RALLYING_SHARES = (0.9, 0.6)
"""How far along the move a unit that must pass either side of something tries to meet up again."""
_ALONG_THE_EDGE = tuple(sorted((halves / 2 for halves in range(-36, 37)), key=abs))


def fall_back(battle: HeresyBattle, unit: Unit, combat: Sequence[Unit] = ()) -> Procedure[None]:
    """A unit flees towards its own edge. It may pass through the enemies in the combat that it is leaving."""
    battle.lift(unit, PINNED, rule=RULE)
    battle.lift(unit, LOCKED, rule=RULE)
    battle.give(unit, FALLING_BACK, rule=RULE)
    in_order = battle.allows(unit, GearAct.FALL_BACK_IN_ORDER)
    dice = yield from _dice(battle, unit, in_order)
    rolled = yield from roll(battle, unit, Dice(dice), "fall back", rule=RULE)

    pursuers = [model for other in combat if battle.are_enemies(unit.player, other.player) for model in other.models]
    flight = _Flight(battle, unit, pursuers)
    for extra in _EXTENSIONS if pursuers else (0.0,):
        inches: float = rolled + extra
        if in_order and flight.reaches_the_edge(inches):
            battle.tell(Noted("halts at the edge of the battlefield", unit.id, rule=in_order))
            inches = flight.to_the_edge() - HALTS_SHORT
            if inches > 0 and (goals := flight.goals(inches)) and (steps := flight.steps(goals, inches)):
                yield from make_move(battle, unit, steps, rule=RULE, allowance=inches)
            elif pursuers:
                break
            return
        if flight.reaches_the_edge(inches):
            battle.tell(Noted("flees the battlefield", unit.id, rule=RULE))
            destroy(battle, unit, rule=RULE)
            return
        if (goals := flight.goals(inches)) is None:
            break
        if (steps := flight.steps(goals, inches)) is not None:
            if extra:
                text = f'goes {extra:g}" further, to get clear of the enemy'
                battle.tell(Noted(text, unit.id, rule="Falling Back from Close Combat"))
            yield from make_move(battle, unit, steps, rule=RULE, allowance=inches)
            return
    battle.tell(Noted("is trapped, with no room to make its whole move", unit.id, rule=TRAPPED))
    destroy(battle, unit, rule=TRAPPED)


def _dice(battle: HeresyBattle, unit: Unit, in_order: str) -> Procedure[int]:
    """How many dice a unit Falls Back on. `in_order` is a rule that lets it choose to roll only one."""
    usual = min(battle.value(model, Quantity.FALL_BACK_DICE, FALL_BACK_DICE) for model in battle.kinds(unit))
    choices = [(Option(f'Fall Back {dice}D6"'), dice) for dice in ((1, usual) if in_order else (usual,))]
    return choose(choices, player=unit.player, rule=in_order, prompt="How far?", unit=unit.id, routine=True)


@dataclass(frozen=True)
class _Flight:
    """A unit's way to its own edge, through the models that it has been fighting."""

    battle: HeresyBattle
    unit: Unit
    pursuers: list[int]

    def reaches_the_edge(self, inches: float) -> bool:
        """Whether a move of this length takes any model to the edge."""
        return any(self._reaches_the_edge(model, inches) for model in self.unit.models)

    def to_the_edge(self) -> float:
        """How far the nearest model is from the edge."""
        field, table = self.battle.field, self.battle.setup.table
        return min(
            self._edge.distance(table, field.position(each).point) - field.radius(each) for each in self.unit.models
        )

    def goals(self, inches: float) -> dict[int, Point] | None:
        """Where a whole move takes each model on its best way to the edge; None if one has no way."""
        goals = {}
        for model in self.unit.models:
            start = self.battle.field.position(model)
            spots = np.array([offset(start.point, self._edge.outward + swerve, inches) for swerve in _SWERVES])
            route = path_to(self._open_way, model, spots, inches + start.z + _DETOUR)
            if route is None:
                return None
            goals[model] = point_along(route, inches)
        return goals

    def steps(self, goals: dict[int, Point], inches: float) -> Steps | None:
        """The first move that is whole and in coherency, or else the nearest to one.

        None if it is too short to get clear of the pursuers, or if every move would break the unit up.
        """
        if not self._is_clear({model: Position(*goal) for model, goal in goals.items()}, KEEP_AWAY + 2 * MARGIN):
            return None
        move, plans = march(self.battle, self.unit, inches, through=self.pursuers), []
        groups_now = move.groups_after(())
        for plan in self._attempts(move, goals, inches):
            steps = legal_part(move, plan)
            groups, share = move.groups_after(steps), sum(path_length(path) for _, path in steps) / len(goals) / inches
            if groups <= groups_now and self._is_clear({model: path[-1] for model, path in steps}, KEEP_AWAY):
                if groups == 1 and share >= _WHOLE:
                    return steps
                plans.append(((share < _TOKEN, groups, -min(share, _WHOLE)), steps))
        return min(plans, key=itemgetter(0))[1] if plans else None

    def _attempts(self, move: March, goals: dict[int, Point], inches: float) -> Iterator[Steps]:
        """Each model to its own goal; then one heading, or one point, for them all; then a straggler's pace."""
        yield move.in_turn(goals, 0.0, together=False)
        yield (together := move.in_turn(goals, 0.0, together=True))
        starts = {model: self.battle.field.position(model).point for model in goals}
        for swerve in _SWERVES_TOGETHER:
            aims = {model: offset(start, self._edge.outward + swerve, inches) for model, start in starts.items()}
            yield move.in_turn(aims, 0.0, together=True)
        centre = centre_of(list(starts.values()))
        for swerve, share in product(_SWERVES_TOGETHER, _RALLYING_SHARES):
            rallying_point = offset(centre, self._edge.outward + swerve, share * inches)
            yield move.in_turn(dict.fromkeys(goals, rallying_point), 0.0, together=False)
        groups = move.coherency.groups(move.after(together), move.models)
        for straggler in (group[0] for group in reversed(groups) if len(groups) > 1):
            rest = {model: goal for model, goal in goals.items() if model != straggler}
            ways = goals[straggler], move.after(together).position(straggler).point, starts[straggler]
            for way in ways:
                lead = move.in_turn({straggler: way}, 0.0, together=False)
                following = replace(move, field=move.after(lead))
                yield lead + following.in_turn(rest, 0.0, together=True, settled=[straggler])

    def _is_clear(self, ends: dict[int, Position], gap: float) -> bool:
        if not self.pursuers:
            return True
        field = self.battle.field.copy()
        for model, end in ends.items():
            field.place(model, end)
        return within(gap, field.distance(self.unit.models, self.pursuers))

    def _reaches_the_edge(self, model: int, inches: float) -> bool:
        start = self.battle.field.position(model).point
        to_go = self._edge.distance(self.battle.setup.table, start) - self.battle.field.radius(model)
        if not within(to_go, inches):
            return False
        brink = offset(start, self._edge.outward, to_go)
        spots = np.array([offset(brink, self._edge.outward + 90, along) for along in _ALONG_THE_EDGE])
        return path_to(self._open_way, model, spots, inches) is not None

    @cached_property
    def _edge(self) -> Edge:
        """The nearest of the unit's own edges, or of all of them if it has none."""
        zone, table = self.battle.zone_of(self.unit.player), self.battle.setup.table
        points = [self.battle.field.position(model).point for model in self.unit.models]
        edges = zone.edges if zone and zone.edges else tuple(Edge)
        return min(edges, key=lambda edge: min(edge.distance(table, point) for point in points))

    @cached_property
    def _open_way(self) -> Rehearsal:
        """The battlefield without the unit's own models, which all move, or its pursuers."""
        absent = [*self.unit.models, *self.pursuers]
        rehearsal = march(self.battle, self.unit, 0.0, through=absent).rehearse()
        rehearsal.stopping[absent] = IGNORED
        return rehearsal
