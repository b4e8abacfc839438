"""Moves in which each model must end closer to the nearest enemy: piling in, consolidating and intervening."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from wartable.engine.answers import Fault
from wartable.engine.decisions import MoveModels, Procedure, ask
from wartable.engine.moving import label
from wartable.engine.state import Unit
from wartable.rulesets.wh40k8.battle import Battle40k
from wartable.rulesets.wh40k8.fight.mobility import without_the_immobile
from wartable.rulesets.wh40k8.fight.prospects import exchange, harm_done
from wartable.rulesets.wh40k8.fight.reach import foes, may_target
from wartable.rulesets.wh40k8.fight.terms import PILE_IN_MOVE
from wartable.rulesets.wh40k8.movement.limits import KEEP_AWAY, Gait, make_move, march, move_faults
from wartable.rulesets.wh40k8.terms import CHARGED, ENGAGEMENT_RANGE
from wartable.table.engaging import Engaging
from wartable.table.marching import March, Steps
from wartable.table.measure import TOLERANCE, Point, closer_than, within

PILE_IN = "Pile In"
CONSOLIDATE = "Consolidate"


def pile_in(battle: Battle40k, unit: Unit) -> Procedure[None]:
    """The suggestion closes with those that the unit may strike, and draws no other unit into the fight."""
    fighting = foes(battle, unit)
    candidates = _enemies_in_range(battle, unit) if CHARGED.on(unit) else fighting
    quarry = [enemy for enemy in candidates if may_target(battle, unit, enemy)]
    yield from ClosingMove(battle, unit, PILE_IN, Gait.PILE_IN, PILE_IN_MOVE, quarry).make()


def consolidate(battle: Battle40k, unit: Unit) -> Procedure[None]:
    """The suggestion closes with its foes, and ties up any other unit that would come off worse."""

    def is_weaker(enemy: Unit) -> bool:
        theirs, ours = harm_done(battle, enemy, unit), harm_done(battle, unit, enemy)
        return exchange(battle, enemy, unit, theirs, ours).gain < 0

    fighting = foes(battle, unit)
    quarry = [enemy for enemy in _enemies_in_range(battle, unit) if enemy in fighting or is_weaker(enemy)]
    yield from ClosingMove(battle, unit, CONSOLIDATE, Gait.PILE_IN, PILE_IN_MOVE, quarry).make()


def _enemies_in_range(battle: Battle40k, unit: Unit) -> list[Unit]:
    near = battle.units_within(unit.models, PILE_IN_MOVE + ENGAGEMENT_RANGE)
    return [other for other in near if battle.are_enemies(unit.player, other.player)]


@dataclass(frozen=True)
class ClosingMove:
    """A unit about to make such a move. Its `quarry` shapes the suggestion, and is no limit on the player."""

    battle: Battle40k
    unit: Unit
    rule: str
    gait: Gait
    inches: float
    quarry: Sequence[Unit]

    def make(self) -> Procedure[bool]:
        """Whether any model moves."""
        battle, unit = self.battle, self.unit
        if not self.nearest:
            return False
        decision = MoveModels(
            player=unit.player,
            rule=self.rule,
            prompt=f"{self.rule}: each model of {battle.name(unit)} that moves must end closer to its nearest enemy",
            unit=unit.id,
            routine=True,
            models=tuple(unit.models),
            allowance=self.inches,
            check=self._faults,
            default=lambda: self.best,
            plan=self._toward,
            ways=lambda: [self._march],
        )
        steps = (yield from ask(decision)).steps
        make_move(battle, unit, self._march, steps, rule=self.rule)
        return bool(steps)

    @cached_property
    def nearest(self) -> dict[int, list[int]]:
        """For each model that can move and is not in base contact, the enemy models that are equally nearest."""
        battle, models = self.battle, self.unit.models
        enemies = [model for enemy in battle.enemies_of(self.unit.player) for model in enemy.models]
        nearest = {}
        for model, row in zip(models, battle.field.distances(models, enemies), strict=True):
            if enemies and self._march.allowances[model] and not within(row.min(), 0):
                nearest[model] = [enemies[index] for index in (row <= row.min() + TOLERANCE).nonzero()[0]]
        return nearest

    @cached_property
    def best(self) -> Steps:
        """The move that brings most models to bear on the quarry; none if it would leave none."""
        if not self.quarry:
            return ()
        welcome = [model for enemy in (*self.quarry, *foes(self.battle, self.unit)) for model in enemy.models]
        aloof = replace(self._march.freedom, keep_away=KEEP_AWAY, may_touch=tuple(welcome))
        engaging = self._engaging(replace(self._march, freedom=aloof), self.quarry)
        steps = self._legal(engaging.close_in())
        return steps if engaging.to_bear(steps) >= max(1, engaging.to_bear(())) else ()

    @cached_property
    def _march(self) -> March:
        return without_the_immobile(self.battle, march(self.battle, self.unit, self.inches, self.gait))

    def _engaging(self, move: March, enemies: Sequence[Unit]) -> Engaging:
        targets = [model for enemy in enemies for model in enemy.models]
        marks = {model: max(equals, key=targets.__contains__) for model, equals in self.nearest.items()}
        return Engaging(move, targets, ENGAGEMENT_RANGE, marks)

    def _toward(self, goal: Point, _level: float) -> Steps:
        """Onto the enemy that is nearest to a point. If the point is behind the unit, no move."""
        field, enemies = self.battle.field, self.battle.enemies_of(self.unit.player)
        enemy = min(enemies, key=lambda each: field.distances_to(goal, 0.0, each.models).min())
        ours, theirs = (field.middle_of(each.models) for each in (self.unit, enemy))
        if math.dist(goal, theirs) > math.dist(ours, theirs) > math.dist(goal, ours):
            return ()
        return self._legal(self._engaging(self._march, [enemy]).close_in(lure=goal))

    def _legal(self, steps: Steps) -> Steps:
        return () if self._faults(steps) else steps

    def _faults(self, steps: Steps) -> list[Fault]:
        before, after, faults = self.battle.field, self._march.after(steps), []
        for model, _ in steps:
            marks = self.nearest.get(model)
            if not (marks and closer_than(after.distance([model], marks), before.distance([model], marks))):
                faults.append(Fault(self.rule, f"{label(self.battle, model)} would end no closer to its nearest enemy"))
        return faults or move_faults(self.battle, self._march, steps, rule=self.rule)
