"""A move that goes wherever its player likes, and keeps its unit in coherency."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, ClassVar, Generic, Self, TypeVar

from wartable.engine.answers import Fault
from wartable.engine.decisions import MoveModels, Procedure, ask
from wartable.engine.moving import shortfall
from wartable.engine.state import Unit
from wartable.rulesets.heresy.battle import AgeOfDarknessBattle
from wartable.table.marching import March, Scatter, Step, Steps
from wartable.table.measure import Point, bearing
from wartable.table.steering import pivot

_B = TypeVar("_B", bound=AgeOfDarknessBattle[Any, Any, Any])

_DETOUR_FOR_A_RISK = 1.0
"""The inches that a suggested move gives up to spare one model a Dangerous Terrain test."""
LEEWAY = 1.0
"""How many inches further from coherency than it need be a unit may end, when it cannot restore it."""


@dataclass(frozen=True)
class OpenMove(ABC, Generic[_B]):
    """The terms of one unit's move. Each edition says how terrain tells on it."""

    battle: _B
    unit: Unit
    rule: str
    allowances: Mapping[int, float]
    slowed_by_terrain: bool = False
    must_close_ranks: bool = False
    """Whether a unit that is out of coherency has to use the move to restore it."""
    routine: ClassVar[bool] = False
    _judged: dict[Steps, list[Fault]] = field(default_factory=dict, init=False, compare=False)
    """A plan is judged as it is made, as it is chosen, and as it is played."""

    @cached_property
    @abstractmethod
    def in_the_open(self) -> March:
        """The terms of a move that no terrain slows."""

    @property
    @abstractmethod
    def ways(self) -> list[March]:
        """The terms on which the unit can move."""

    @property
    @abstractmethod
    def furthest(self) -> float:
        """The furthest that any model may go."""

    @abstractmethod
    def path_faults(self, steps: Steps) -> list[Fault]:
        """Why some paths are too long or are blocked."""

    @abstractmethod
    def at_risk(self, steps: Steps) -> int:
        """How many models a move takes into Dangerous Terrain."""

    @abstractmethod
    def toward(self, goal: Point, level: float) -> Steps:
        """The legal move that ends nearest a point."""

    @abstractmethod
    def take(self, steps: Steps) -> Procedure[None]:
        """Make a legal move."""

    def make(self) -> Procedure[Steps]:
        """Ask the unit's player for the move, and make it."""
        decision = MoveModels(
            player=self.unit.player,
            rule=self.rule,
            prompt=f"Move {self.battle.name(self.unit)}",
            unit=self.unit.id,
            routine=self.routine,
            models=tuple(self.unit.models),
            allowance=self.furthest,
            check=self.faults,
            default=self.default,
            plan=self.toward,
            ways=lambda: self.ways,
        )
        steps = (yield from ask(decision)).steps
        yield from self.take(steps)
        return steps

    def default(self) -> Steps:
        """The least that the unit must do."""
        return self.closing_ranks if self.must_close_ranks else ()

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
        scatter = self.in_the_open.scatter_after(steps)
        if scatter.groups > 1 and _is_worse(scatter, self._least_scatter):
            must = "keep its models together" if self._least_scatter.groups == 1 else "close up as far as it can"
            return [Fault("Unit Coherency", f"the unit would be in {scatter.groups} separate groups, and must {must}")]
        return []

    def best_of(self, plans: Iterable[Steps], goal: Point) -> Steps:
        """The legal one of some plans that ends nearest a point at the least risk."""
        ranked = sorted(plans, key=lambda steps: self.shortfall(steps, goal) + _DETOUR_FOR_A_RISK * self.at_risk(steps))
        return next((steps for steps in ranked if not self.faults(steps)), self.closing_ranks)

    def shortfall(self, steps: Steps, goal: Point) -> float:
        """How far from a point a move would leave the unit's centre."""
        return shortfall(self.battle, self.in_the_open.models, steps, goal)

    @cached_property
    def closing_ranks(self) -> Steps:
        """The move that comes nearest to restoring coherency; none if the unit is in coherency."""
        legal = [steps for steps in (way.gather() for way in self.ways) if not self.path_faults(steps)]
        return min([*legal, ()], key=self.in_the_open.scatter_after)

    def closes_ranks_better_than(self, other: Self) -> bool:
        """Whether this move can bring a unit nearer to coherency than another can."""
        return _is_worse(other._least_scatter, self._least_scatter)

    @cached_property
    def _least_scatter(self) -> Scatter:
        return self.in_the_open.scatter_after(self.closing_ranks)

    def facing_the_enemy(self, steps: Steps) -> Steps:
        """A move after which each model turns to the nearest enemy, if that is legal."""
        battle, rehearsal = self.battle, self.in_the_open.rehearse()
        enemies = [model for enemy in battle.enemies_of(self.unit.player) for model in enemy.models]
        still = [model for model in self.unit.models if self.allowances[model] and model not in dict(steps)]
        turned = []
        for model, path in (*steps, *(Step(model, (battle.field.position(model),)) for model in still)):
            rehearsal.set_down(model, path[-1])
            whole = path
            if enemies:
                nearest = battle.field.position(enemies[rehearsal.field.gaps([model], enemies).argmin()])
                whole += pivot(rehearsal, model, bearing(path[-1].point, nearest.point))[1:]
            if len(whole) > 1:
                turned.append(Step(model, whole))
        return steps if self.faults(tuple(turned)) else tuple(turned)


def _is_worse(scatter: Scatter, than: Scatter) -> bool:
    return scatter.groups > than.groups or (scatter.groups == than.groups and scatter.inches > than.inches + LEEWAY)
