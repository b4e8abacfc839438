"""A move that goes wherever its player likes: a normal move, a Run, Regrouping or Consolidation."""

from dataclasses import dataclass, field, replace
from functools import cached_property

from wartable.engine.answers import Fault
from wartable.engine.decisions import Procedure
from wartable.engine.state import Unit
from wartable.rulesets.heresy.open_move import OpenMove
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.mortalis.debris import slowed_by_debris
from wartable.rulesets.hh2.movement.dangerous_terrain import make_move
from wartable.rulesets.hh2.movement.limits import DIFFICULT_TERRAIN_PENALTY, march, meeting_terrain, path_faults
from wartable.rulesets.hh2.profiles import Stat
from wartable.rulesets.hh2.terms import RAN, Act, Fact
from wartable.table.marching import March, Steps
from wartable.table.measure import Point


@dataclass(frozen=True)
class FreeMove(OpenMove[HeresyBattle]):
    """The terms of one unit's move."""

    opening: tuple[int, ...] = field(default=(), kw_only=True)
    """The Closed doors that it may open on its way."""
    already_slowed: tuple[int, ...] = field(default=(), kw_only=True)
    """The models from whose allowances the penalty for Debris has been taken."""

    def take(self, steps: Steps) -> Procedure[None]:
        """Make a legal move."""
        allowance = max(self._terms_for(steps).allowances.values())
        return make_move(self.battle, self.unit, steps, rule=self.rule, allowance=allowance)

    @property
    def ways(self) -> list[March]:
        """The terms on which the unit can move: round any Difficult Terrain, or more slowly through it."""
        if self.battle.in_a_zone_mortalis:
            return [self.in_the_open]
        return [self._slowed] if self._starts_slowed else [self._skirting, self._slowed]

    @property
    def furthest(self) -> float:
        """The furthest that any model may go, if it enters no Difficult Terrain that it is not already in."""
        return max((self._slowed if self._starts_slowed else self.in_the_open).allowances.values())

    def toward(self, goal: Point, level: float) -> Steps:
        """The legal move that ends nearest a point: round any Difficult Terrain, or more slowly through it."""
        if self._starts_slowed:
            plans = [self._slowed.toward(goal, level)]
        else:
            plans = [self.in_the_open.toward(goal, level)]
            if self._terms_for(plans[0]) is self._slowed:
                plans = [self._skirting.toward(goal, level), self._slowed.toward(goal, level)]
        return self.best_of(plans, goal)

    def at_risk(self, steps: Steps) -> int:
        """How many models a move takes into Dangerous Terrain."""
        dangerous = self.battle.ground.dangerous + self.battle.deck.hazards
        return len(meeting_terrain(self.battle, self.unit, steps, dangerous)) if dangerous else 0

    def path_faults(self, steps: Steps) -> list[Fault]:
        """Why some paths are too long or are blocked."""
        terms = self._terms_for(steps)
        rule = "Movement Distance" if terms is self.in_the_open else "Difficult Terrain"
        return path_faults(self.battle, terms, steps, distance_rule=rule)

    def _terms_for(self, steps: Steps) -> March:
        if self._starts_slowed or (self._slows and meeting_terrain(self.battle, self.unit, steps, self._slows)):
            return self._slowed
        return self.in_the_open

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
    def in_the_open(self) -> March:
        """The terms of a move that no Difficult Terrain slows."""
        move = march(self.battle, self.unit, self.allowances, opening=self.opening)
        return slowed_by_debris(self.battle, self.unit, move, self.already_slowed) if self.slowed_by_terrain else move

    @cached_property
    def _slowed(self) -> March:
        penalty = DIFFICULT_TERRAIN_PENALTY if self._slows else 0
        shorter = {model: max(0.0, inches - penalty) for model, inches in self.allowances.items()}
        return replace(self.in_the_open, allowances=shorter)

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
