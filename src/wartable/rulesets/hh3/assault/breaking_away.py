"""The two moves that take a unit clear of the enemy after a combat: Disengage and Consolidate."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from wartable.engine.answers import Fault
from wartable.engine.moving import label
from wartable.engine.state import Unit
from wartable.rulesets.hh3.battle import Battle3e
from wartable.rulesets.hh3.movement.free_move import FreeMove
from wartable.rulesets.hh3.movement.speed import movement
from wartable.rulesets.hh3.profiles import Stat
from wartable.table.marching import Steps
from wartable.table.measure import Point, bearing, closer_than, offset

DISENGAGE = "Disengage"
CONSOLIDATE = "Consolidate"
BERTH = 2.0
_EXTENSIONS = 0, 1, 2, 3
"""The inches by which a Disengage Move is tried longer, until it gets clear."""
_BEARINGS = 0, 45, -45, 90, -90
"""The ways out that are tried, in degrees from straight away."""


@dataclass(frozen=True)
class BreakingAway(FreeMove):
    """A move that must end in coherency, and well clear of some enemy models."""

    enemies: Sequence[int] = ()
    must_draw_away: bool = False
    """Whether every model must end further from them than it began."""

    @cached_property
    def way_out(self) -> Steps | None:
        """A legal move, which is none at all if that will do; None if there is none."""
        if not self.faults(self.closing_ranks):
            return self.closing_ranks
        field = self.battle.field
        centre = field.middle_of(self.unit.models)
        gaps = field.gaps(self.enemies, self.unit.models).min(axis=1)
        near = [model for model, gap in zip(self.enemies, gaps, strict=True) if gap <= gaps.min() + BERTH]
        away = bearing(field.middle_of(near), centre)
        plans = (self._clear_plan(offset(centre, away + turn, self.furthest), 0.0) for turn in _BEARINGS)
        return next(filter(None, plans), None)

    def default(self) -> Steps:
        """The way out."""
        return self.way_out or ()

    def toward(self, goal: Point, level: float) -> Steps:
        """The legal move that ends nearest a point."""
        return self._clear_plan(goal, level) or self.default()

    def faults(self, steps: Steps) -> list[Fault]:
        """Why a move is illegal."""
        if (faults := super().faults(steps)) or not self.enemies:
            return faults
        fields = self.battle.field, self.in_the_open.after(steps)
        before, after = (field.gaps(self.unit.models, self.enemies).min(axis=1) for field in fields)
        for model, was, gap in zip(self.unit.models, before, after, strict=True):
            if closer_than(gap, BERTH):
                return [Fault(self.rule, f'{label(self.battle, model)} would end within {BERTH:g}" of the enemy')]
            if self.must_draw_away and not closer_than(was, gap):
                return [Fault(self.rule, f"{label(self.battle, model)} must move away from the enemy")]
        if self.must_draw_away and self.in_the_open.groups_after(steps) > 1:
            return [Fault(self.rule, "the unit would not be in coherency")]
        return []

    def _clear_plan(self, goal: Point, level: float) -> Steps:
        terms = (way.with_freedom(keep_away=BERTH, brushed=tuple(self.enemies)) for way in self.ways)
        plans = (way.toward(goal, level) for way in (*terms, *self.ways))
        return next((steps for steps in plans if steps and not self.faults(steps)), ())


def disengagement(battle: Battle3e, unit: Unit, enemies: Sequence[Unit]) -> BreakingAway | None:
    """A unit's Disengage Move from the enemies in its combat; None if it cannot get away."""
    models, inches = [model for enemy in enemies for model in enemy.models], movement(battle, unit)
    for more in _EXTENSIONS if all(inches.values()) else ():
        allowances = {model: each + more for model, each in inches.items()}
        move = BreakingAway(
            battle, unit, DISENGAGE, allowances, True, through=models, enemies=models, must_draw_away=True
        )
        if move.way_out:
            return move
    return None


def consolidation(battle: Battle3e, unit: Unit) -> FreeMove:
    """A unit's move of up to its Initiative. One that cannot get clear of the enemy moves on the usual terms."""
    allowances = {it: float(battle.stat(it, Stat.M) and battle.stat(it, Stat.I)) for it in unit.models}
    enemies = [model for enemy in battle.enemies_of(unit.player) for model in enemy.models]
    move = BreakingAway(battle, unit, CONSOLIDATE, allowances, must_close_ranks=True, enemies=enemies)
    if move.way_out is None:
        return FreeMove(battle, unit, CONSOLIDATE, allowances, must_close_ranks=True)
    return move
