"""The charge move: the best that a unit can make, and what its player may make instead."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from wartable.engine.answers import Fault
from wartable.engine.decisions import MoveModels, Procedure, ask
from wartable.engine.moving import label
from wartable.engine.state import Unit
from wartable.rulesets.wh40k8.battle import Battle40k
from wartable.rulesets.wh40k8.fight.mobility import without_the_immobile
from wartable.rulesets.wh40k8.movement.going import charge_terms, charge_ways
from wartable.rulesets.wh40k8.movement.limits import move_faults
from wartable.rulesets.wh40k8.terms import ENGAGEMENT_RANGE
from wartable.table.engaging import Engaging
from wartable.table.marching import March, Steps
from wartable.table.measure import Point, within

RULE = "Charge Move"
BY_HAND = "Charging in Coherency"
_LEADERS_TRIED = 3


@dataclass(frozen=True)
class ChargeMove:
    """A unit that has rolled for its charge. The suggestion is for the first of its targets, if that can be reached."""

    battle: Battle40k
    unit: Unit
    targets: Sequence[Unit]
    rolled: int

    def reaches(self, enemies: Sequence[Unit]) -> bool:
        """Whether any model has a way to within 1" of one of some of the targets."""
        return any(next(self._engaging(way, enemies).ways_in(), None) for way in self._ways)

    @cached_property
    def best(self) -> Steps:
        """The move that brings most models to bear; none if no legal move is found."""
        aims = [self.targets[:1], self.targets][: len(self.targets)]
        return next(filter(None, (self._best_against(enemies) for enemies in aims)), ())

    def ask(self) -> Procedure[Steps]:
        """The move that the unit's player chooses, which may be none. No standing order gives up a charge for them."""
        task = 'the first model must end within 1" of a target'
        if not self.best:
            task = "a model can get there, but no move in coherency was found. Place the models, or give the charge up"
        decision = MoveModels(
            player=self.unit.player,
            rule=RULE if self.best else BY_HAND,
            prompt=f"Charge with {self.battle.name(self.unit)}: {task}",
            unit=self.unit.id,
            routine=bool(self.best),
            models=tuple(self.unit.models),
            allowance=float(self.rolled),
            check=self._faults,
            default=lambda: self.best,
            plan=self._toward,
            ways=lambda: self._ways,
        )
        return (yield from ask(decision)).steps

    def terms(self, steps: Steps) -> March:
        """The limits on a move, given the terrain that it crosses."""
        return without_the_immobile(self.battle, charge_terms(self.battle, self.unit, self.rolled, self.targets, steps))

    @cached_property
    def _ways(self) -> list[March]:
        ways = charge_ways(self.battle, self.unit, self.rolled, self.targets)
        return [without_the_immobile(self.battle, way) for way in ways]

    def _engaging(self, way: March, enemies: Sequence[Unit]) -> Engaging:
        return Engaging(way, [model for enemy in enemies for model in enemy.models], ENGAGEMENT_RANGE)

    def _toward(self, goal: Point, _level: float) -> Steps:
        """Onto the target that is nearest to a point, and on that side of it."""
        target = min(self.targets, key=lambda each: self.battle.field.distances_to(goal, 0.0, each.models).min())
        return self._best_against([target], goal) or self.best

    def _best_against(self, enemies: Sequence[Unit], lure: Point | None = None) -> Steps:
        best: Steps = ()
        most = 0
        for engaging in (self._engaging(way, enemies) for way in self._ways):
            steps = next(self._legal_moves(engaging, lure), ())
            if steps and (bearing := engaging.to_bear(steps)) > most:
                best, most = steps, bearing
            if most == len(self.unit.models):
                break
        return best

    def _legal_moves(self, engaging: Engaging, lure: Point | None) -> Iterator[Steps]:
        for leader, _ in islice(engaging.ways_in(), _LEADERS_TRIED):
            steps = engaging.close_in(leader, lure)
            if steps and not self._faults(steps):
                yield steps

    def _faults(self, steps: Steps) -> list[Fault]:
        if not steps:
            return []
        move, first = self.terms(steps), steps[0].model
        gap = move.after(steps).distance([first], [model for target in self.targets for model in target.models])
        faults = move_faults(self.battle, move, steps, rule=RULE)
        if not within(gap, ENGAGEMENT_RANGE):
            reason = f'{label(self.battle, first)} moves first, and would not end within 1" of a target'
            faults.append(Fault(RULE, reason))
        return faults
