"""A move that goes wherever its player likes: a normal move, a Run, Regrouping or Consolidation."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import ClassVar

from wartable.engine.answers import Fault
from wartable.engine.decisions import MoveModels, Procedure, ask
from wartable.engine.state import Unit
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.movement.dangerous_terrain import make_move
from wartable.rulesets.hh2.movement.limits import DIFFICULT_TERRAIN_PENALTY, march, meeting_terrain, path_faults
from wartable.rulesets.hh2.profiles import Stat
from wartable.rulesets.hh2.terms import RAN, Act, Fact
from wartable.table.marching import March, Scatter, Steps
from wartable.table.measure import Point, centre_of

_DETOUR_FOR_A_RISK = 1.0
"""The inches that a suggested move gives up to spare one model a Dangerous Terrain test."""
LEEWAY = 1.0
"""How many inches further from coherency than it need be a unit may end, when it cannot restore it."""


@dataclass(frozen=True)
class FreeMove:
    """The terms of one unit's move."""

    battle: HeresyBattle
    unit: Unit
    rule: str
    allowances: Mapping[int, float]
    slowed_by_terrain: bool = False
    must_close_ranks: bool = False
    """Whether a unit that is out of coherency has to use the move to restore it."""
    routine: ClassVar[bool] = False
    _judged: dict[Steps, list[Fault]] = field(default_factory=dict, init=False, compare=False)
    """A plan is judged as it is made, as it is chosen, and as it is played."""

    def make(self) -> Procedure[Steps]:
        """Ask the unit's player for the move, and make it."""
        battle, unit = self.battle, self.unit
        decision = MoveModels(
            player=unit.player,
            rule=self.rule,
            prompt=f"Move {battle.name(unit)}",
            unit=unit.id,
            routine=self.routine,
            models=tuple(unit.models),
            allowance=self.furthest,
            check=self.faults,
            default=self.default,
            plan=self.toward,
            ways=lambda: self.ways,
        )
        steps = (yield from ask(decision)).steps
        allowance = max(self._terms_for(steps).allowances.values())
        yield from make_move(battle, unit, steps, rule=self.rule, allowance=allowance)
        return steps

    def default(self) -> Steps:
        """The least that the unit must do."""
        return self.closing_ranks if self.must_close_ranks else ()

    @property
    def ways(self) -> list[March]:
        """The terms on which the unit can move: round any Difficult Terrain, or more slowly through it."""
        return [self._slowed] if self._starts_slowed else [self._skirting, self._slowed]

    @property
    def furthest(self) -> float:
        """The furthest that any model may go, if it enters no Difficult Terrain that it is not already in."""
        return max((self._slowed if self._starts_slowed else self._in_the_open).allowances.values())

    def faults(self, steps: Steps) -> list[Fault]:
        """Why a move is illegal."""
        if steps not in self._judged:
            self._judged[steps] = self._find_faults(steps)
        return self._judged[steps]

    def _find_faults(self, steps: Steps) -> list[Fault]:
        if not steps and not self.must_close_ranks:
            return []
        if faults := self.path_faults(steps):
            return faults
        scatter = self._in_the_open.scatter_after(steps)
        if scatter.groups > 1 and _is_worse(scatter, self._least_scatter):
            must = "keep its models together" if self._least_scatter.groups == 1 else "close up as far as it can"
            return [Fault("Unit Coherency", f"the unit would be in {scatter.groups} separate groups, and must {must}")]
        return []

    def toward(self, goal: Point, level: float) -> Steps:
        """The legal move that ends nearest a point: round any Difficult Terrain, or more slowly through it."""
        if self._starts_slowed:
            plans = [self._slowed.toward(goal, level)]
        else:
            plans = [self._in_the_open.toward(goal, level)]
            if self._terms_for(plans[0]) is self._slowed:
                plans = [self._skirting.toward(goal, level), self._slowed.toward(goal, level)]
        plans.sort(key=lambda steps: self.shortfall(steps, goal) + _DETOUR_FOR_A_RISK * self._at_risk(steps))
        return next((steps for steps in plans if not self.faults(steps)), self.closing_ranks)

    def _at_risk(self, steps: Steps) -> int:
        dangerous = self.battle.ground.dangerous
        return len(meeting_terrain(self.battle, self.unit, steps, dangerous)) if dangerous else 0

    @cached_property
    def closing_ranks(self) -> Steps:
        """The move that comes nearest to restoring coherency; none if the unit is in coherency."""
        legal = [steps for steps in (way.gather() for way in self.ways) if not self.path_faults(steps)]
        return min([*legal, ()], key=self._in_the_open.scatter_after)

    def closes_ranks_better_than(self, other: "FreeMove") -> bool:
        """Whether this move can bring a unit nearer to coherency than another can."""
        return _is_worse(other._least_scatter, self._least_scatter)

    @cached_property
    def _least_scatter(self) -> Scatter:
        return self._in_the_open.scatter_after(self.closing_ranks)

    def path_faults(self, steps: Steps) -> list[Fault]:
        """Why some paths are too long or are blocked."""
        terms = self._terms_for(steps)
        rule = "Movement Distance" if terms is self._in_the_open else "Difficult Terrain"
        return path_faults(self.battle, terms, steps, distance_rule=rule)

    def _terms_for(self, steps: Steps) -> March:
        if self._starts_slowed or (self._slows and meeting_terrain(self.battle, self.unit, steps, self._slows)):
            return self._slowed
        return self._in_the_open

    def shortfall(self, steps: Steps, goal: Point) -> float:
        """How far from a point a move would leave the unit's centre."""
        ends = {model: self.battle.field.position(model) for model in self._in_the_open.models}
        ends |= {model: path[-1] for model, path in steps}
        return math.dist(centre_of([end.point for end in ends.values()]), goal)

    @cached_property
    def _slows(self) -> tuple[int, ...]:
        """The terrain that slows this move."""
        facts = frozenset({Fact.RAN} if self.rule == RAN.name else ())
        applies = self.slowed_by_terrain and not self.battle.allows(self.unit, Act.IGNORE_DIFFICULT_TERRAIN, facts)
        return self.battle.ground.difficult if applies else ()

    @cached_property
    def _starts_slowed(self) -> bool:
        return bool(self.battle.field.in_terrain(self.unit.models, self._slows).any())

    @cached_property
    def _in_the_open(self) -> March:
        return march(self.battle, self.unit, self.allowances)

    @cached_property
    def _slowed(self) -> March:
        penalty = DIFFICULT_TERRAIN_PENALTY if self._slows else 0
        shorter = {model: max(0.0, inches - penalty) for model, inches in self.allowances.items()}
        return replace(self._in_the_open, allowances=shorter)

    @cached_property
    def _skirting(self) -> March:
        return march(self.battle, self.unit, self.allowances, avoiding=self._slows)


def move_by_initiative(
    battle: HeresyBattle, unit: Unit, rule: str, *, must_close_ranks: bool = False
) -> Procedure[Steps]:
    """A unit moves up to the highest Initiative in it, and no terrain slows it."""
    inches = max(battle.stat(model, Stat.I) for model in battle.kinds(unit))
    allowances = {model: float(inches if battle.stat(model, Stat.M) else 0) for model in unit.models}
    return FreeMove(battle, unit, rule, allowances, must_close_ranks=must_close_ranks).make()


def _is_worse(scatter: Scatter, than: Scatter) -> bool:
    return scatter.groups > than.groups or (scatter.groups == than.groups and scatter.inches > than.inches + LEEWAY)
