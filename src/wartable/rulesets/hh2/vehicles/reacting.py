"""A Vehicle's Advance or Withdrawal: one pivot, and then a straight line."""

from dataclasses import dataclass

from wartable.engine.answers import Fault
from wartable.engine.decisions import MoveModels, Procedure, ask
from wartable.engine.moving import label
from wartable.engine.state import Unit
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.movement.dangerous_terrain import make_move
from wartable.rulesets.hh2.movement.limits import march, path_faults
from wartable.rulesets.hh2.movement.terms import Going
from wartable.rulesets.hh2.terms import Quantity
from wartable.rulesets.hh2.vehicles.driving import top_speed
from wartable.table.marching import March, Step, Steps
from wartable.table.measure import Point, bearing, path_length
from wartable.table.steering import is_pivot_and_line, pivot, straight, turn_between

REACTION_MOVE = 6
REACTION_PIVOT = 90.0


def lurch_distance(battle: HeresyBattle, model: int) -> int:
    """How far a Vehicle may move in a Reaction."""
    is_able = top_speed(battle, model) and not battle.allows(model, Going.ZOOM)
    return battle.value(model, Quantity.REACTION_MOVE, REACTION_MOVE) if is_able else 0


@dataclass(frozen=True)
class Lurch:
    """The terms of a unit of Vehicles' Reaction to an enemy's move."""

    battle: HeresyBattle
    unit: Unit
    enemy: Unit
    rule: str
    sign: int
    """1 for forwards, and -1 for backwards."""

    def make(self) -> Procedure[None]:
        """Ask for the move, and make it. The suggestion keeps the front towards the enemy."""
        battle, unit = self.battle, self.unit
        allowance = max(self._march.allowances.values())
        nearest = self.enemy.models[battle.field.gaps(unit.models, self.enemy.models).min(axis=0).argmin()]
        decision = MoveModels(
            player=unit.player,
            rule=self.rule,
            prompt=f"Pivot {battle.name(unit)}, and move straight {'forwards' if self.sign > 0 else 'backwards'}",
            unit=unit.id,
            routine=True,
            models=tuple(unit.models),
            allowance=allowance,
            check=self._faults,
            default=lambda: self._plan(battle.field.position(nearest).point, to_it=False),
            plan=lambda point, _: self._plan(point, to_it=True),
        )
        steps = (yield from ask(decision)).steps
        yield from make_move(battle, unit, steps, rule=self.rule, allowance=allowance, target=self.enemy)

    @property
    def _march(self) -> March:
        allowances = {model: float(lurch_distance(self.battle, model)) for model in self.unit.models}
        return march(self.battle, self.unit, allowances)

    def _faults(self, steps: Steps) -> list[Fault]:
        move = self._march
        for model, path in steps:
            if not is_pivot_and_line(path, REACTION_PIVOT, self.sign):
                way = "forwards" if self.sign > 0 else "backwards"
                only = f"may only pivot once, by up to {REACTION_PIVOT:g}°, and then move directly {way}"
                return [Fault(self.rule, f"{label(self.battle, model)} {only}")]
        if faults := path_faults(self.battle, move, steps, distance_rule=self.rule):
            return faults
        if move.groups_after(steps) > move.groups_after(()):
            return [Fault("Unit Coherency", "the unit must keep its models together")]
        return []

    def _plan(self, point: Point, *, to_it: bool) -> Steps:
        """Each Vehicle drives to a point, or else faces it and goes as far as it may."""
        move = self._march
        for share in (1.0, 0.5, 0.25):
            rehearsal, steps = move.rehearse(), []
            for model in (model for model in move.models if move.allowances[model]):
                start, inches = move.field.position(model), share * move.allowances[model]
                heading = bearing(start.point, point) + 180 * (to_it and self.sign < 0)
                turn = max(-REACTION_PIVOT, min(REACTION_PIVOT, turn_between(start.facing, heading)))
                if to_it:
                    inches = min(inches, path_length((start, start._replace(x=point[0], y=point[1]))))
                path = pivot(rehearsal, model, start.facing + turn)
                path += straight(rehearsal, model, self.sign * inches)[1:]
                steps += [Step(model, path)] * (len(path) > 1)
            if not self._faults(tuple(steps)):
                return tuple(steps)
        return ()
