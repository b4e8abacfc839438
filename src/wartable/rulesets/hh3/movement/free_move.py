"""A move that goes wherever its player likes: a normal move, a Rush, a Reaction's or a Consolidation."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from wartable.engine.answers import Fault
from wartable.engine.decisions import Procedure
from wartable.engine.moving import label, path_faults
from wartable.rulesets.heresy.open_move import OpenMove
from wartable.rulesets.hh3.battle import Battle3e
from wartable.rulesets.hh3.movement.dangerous_terrain import make_move
from wartable.rulesets.hh3.movement.limits import KEEP_AWAY, march, meeting_terrain, slowed, slowing
from wartable.rulesets.hh3.movement.terms import Going
from wartable.table.crossing import passes_over
from wartable.table.marching import March, Steps
from wartable.table.measure import Point, closer_than, within


@dataclass(frozen=True)
class FreeMove(OpenMove[Battle3e]):
    """The terms of one unit's move. Difficult Terrain slows only the models that touch it."""

    through: Sequence[int] = ()
    """Enemy models that it may pass through."""

    def take(self, steps: Steps) -> Procedure[None]:
        """Make a legal move."""
        return make_move(self.battle, self.unit, steps, rule=self.rule, allowance=self.furthest)

    @cached_property
    def in_the_open(self) -> March:
        """The terms of a move that enters no Difficult Terrain which it does not start in."""
        starting_in = [model for model, pieces in self._stood_in.items() if pieces]
        return march(self.battle, self.unit, slowed(self.allowances, starting_in), through=self.through)

    @property
    def ways(self) -> list[March]:
        """The terms on which the unit can move: round any Difficult Terrain, or more slowly through it."""
        return [self._skirting, self._wading] if self._slows else [self._skirting]

    @property
    def furthest(self) -> float:
        """The furthest that any model may go."""
        return max(self.in_the_open.allowances.values())

    def toward(self, goal: Point, level: float) -> Steps:
        """The legal move that ends nearest a point: round any Difficult Terrain, or more slowly through it."""
        direct = self.in_the_open.toward(goal, level)
        if not self.at_risk(direct) and not self.faults(direct):
            return direct
        return self.best_of([direct, *(way.toward(goal, level) for way in self.ways)], goal)

    def at_risk(self, steps: Steps) -> int:
        """How many models a move takes into Dangerous Terrain."""
        return len(meeting_terrain(self.battle, self.unit, steps, self._endangers))

    def path_faults(self, steps: Steps) -> list[Fault]:
        """Why some paths are too long or are blocked."""
        battle, in_terrain = self.battle, meeting_terrain(self.battle, self.unit, steps, self._slows)
        terms = replace(self.in_the_open, allowances=slowed(self.allowances, in_terrain))
        too_far = any(not within(terms.length(*step), self.allowances[step.model]) for step in steps)
        rule = "Difficult Terrain" if in_terrain and not too_far else "Movement Distance"
        return path_faults(battle, terms, steps, distance_rule=rule) or self._landing_faults(steps)

    def _landing_faults(self, steps: Steps) -> list[Fault]:
        """A unit that has passed over friends must stop clear of all other units."""
        battle, friends = self.battle, self._flown_over
        if not friends or not any(passes_over(battle.field, model, path, friends) for model, path in steps):
            return []
        gaps = self.in_the_open.after(steps).gaps(self.unit.models, friends).min(axis=1)
        rule = battle.allows(self.unit, Going.SOAR)
        return [
            Fault(rule, f'{label(battle, model)} would stop within {KEEP_AWAY:g}" of another unit')
            for model, gap in zip(self.unit.models, gaps, strict=True)
            if closer_than(gap, KEEP_AWAY)
        ]

    @cached_property
    def _flown_over(self) -> tuple[int, ...]:
        """The friendly models that the unit could pass over, if it soars."""
        battle, unit = self.battle, self.unit
        others = (each for each in battle.units if each is not unit and battle.on_table(each))
        friends = (each for each in others if not battle.are_enemies(each.player, unit.player))
        return tuple(model for each in friends for model in each.models) if battle.allows(unit, Going.SOAR) else ()

    @cached_property
    def _slows(self) -> tuple[int, ...]:
        return slowing(self.battle, self.unit) if self.slowed_by_terrain else ()

    @cached_property
    def _endangers(self) -> tuple[int, ...]:
        return () if self.battle.allows(self.unit, Going.IGNORE_DANGEROUS_TERRAIN) else self.battle.ground.dangerous

    @cached_property
    def _stood_in(self) -> dict[int, list[int]]:
        """For each model, the pieces that slow it from the start."""
        inside = self.battle.field.in_terrain(self.unit.models, self._slows).tolist()
        return {
            model: [piece for piece, is_in in zip(self._slows, row, strict=True) if is_in]
            for model, row in zip(self.unit.models, inside, strict=True)
        }

    @cached_property
    def _wading(self) -> March:
        return replace(self.in_the_open, allowances=slowed(self.allowances, self.unit.models))

    @cached_property
    def _skirting(self) -> March:
        """Clear of the terrain that the unit is not in. A piece that some of it is in may slow the rest."""
        entered = {piece for pieces in self._stood_in.values() for piece in pieces}
        avoided = tuple(piece for piece in dict.fromkeys(self._slows + self._endangers) if piece not in entered)
        inches = self._wading.allowances if entered else self.allowances
        move = march(self.battle, self.unit, inches, through=self.through, avoiding=avoided)
        return move.with_freedom(aloof=self._flown_over)
