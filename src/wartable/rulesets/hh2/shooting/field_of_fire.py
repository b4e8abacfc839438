"""What one unit can see of another as it shoots."""

from collections.abc import Sequence

import numpy as np

from wartable.engine.effects_battle import NO_FACTS, Facts
from wartable.engine.state import Unit
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.buildings.terms import BuildingAct
from wartable.rulesets.hh2.profiles import Mount
from wartable.rulesets.hh2.shooting.arcs import in_arc
from wartable.rulesets.hh2.shooting.cover import Covers, best_cover, saves_in_sight
from wartable.rulesets.hh2.shooting.terms import FiringAct
from wartable.rulesets.hh2.shooting.vantage import firing_models, vantage
from wartable.rulesets.hh2.terms import Fact, Quantity
from wartable.rulesets.hh2.veils import added_range, is_veiled, veil
from wartable.table.measure import TOLERANCE
from wartable.table.ranges import is_roofed, round_walls
from wartable.table.sight import Sight, can_see, look_again

UNLIMITED = 1000
_SHOOTING: Facts = frozenset({Fact.SHOOTING})


def sight_limit(battle: HeresyBattle, unit: Unit, facts: Facts = NO_FACTS) -> int:
    """How far a unit can see."""
    models = battle.concerned(unit, Quantity.SIGHT)
    return max([battle.value(model, Quantity.SIGHT, UNLIMITED, facts) for model in models]) if models else UNLIMITED


def shooting_limit(battle: HeresyBattle, firer: Unit, target: Unit) -> int:
    """How far away a unit can see another in order to shoot at it."""
    limit = sight_limit(battle, firer, _SHOOTING)
    return UNLIMITED if limit < UNLIMITED and battle.allows(target, FiringAct.SHOW_IN_THE_DARK) else limit


def sees(battle: HeresyBattle, unit: Unit, other: Unit, inches: float = UNLIMITED, models: Sequence[int] = ()) -> bool:
    """Whether any model of a unit, or any of those given, has line of sight to another unit within a distance."""
    return can_see(battle.field, models or unit.models, other.models, min(inches, sight_limit(battle, unit)))


def has_in_range(battle: HeresyBattle, unit: Unit, enemy: Unit, inches: float) -> bool:
    """Whether a unit sees an enemy within a range, measured as for a charge or a Reaction."""
    return can_see(
        battle.field, unit.models, enemy.models, min(inches, sight_limit(battle, unit)) - veil(battle, enemy)
    )


class FieldOfFire:
    """Lines of sight from one unit to another. Neither unit's casualties change them, so they are drawn once."""

    def __init__(self, battle: HeresyBattle, firer: Unit, target: Unit) -> None:
        self._battle, self.firer, self.target = battle, firer, target
        self._rows = {model: row for row, model in enumerate(firer.models)}
        self._columns = {model: column for column, model in enumerate(target.models)}
        eyes = tuple(vantage(battle, model) for model in firer.models)
        self._sight = look_again(battle.field, eyes, target.models)
        if is_roofed(battle.field) and target.id not in battle.fixtures:
            self._sight = self._sight._replace(distances=battle.field.measured(round_walls, eyes, tuple(target.models)))
        if firer.inside is not None and battle.forbids(firer.inside, BuildingAct.FIRE_ALL_ROUND):
            ahead = in_arc(battle, firer.inside, Mount.HULL_FRONT, dict.fromkeys(target.models, 0.0))
            self._sight = self._sight._replace(seen=self._sight.seen & [model in ahead for model in target.models])
        if is_veiled(battle, target):
            added = {
                battle.kind(kind): [added_range(battle, kind, model) for model in target.models]
                for kind in battle.kinds(firer)
            }
            further = [added[battle.kind(model)] for model in firer.models]
            self._sight = self._sight._replace(distances=self._sight.distances + further)
        self.limit = shooting_limit(battle, firer, target)
        visible = self._sight.seen & (self._sight.distances <= self.limit + TOLERANCE)
        self._ranges = np.where(visible, self._sight.distances, np.inf)

    def ranges(self) -> dict[int, dict[int, float]]:
        """For each firing model, the distance to each target model that it can see."""
        alive, rows, ranges = self._alive(), self._ranges.tolist(), {}
        for firer in firing_models(self._battle, self.firer):
            row = rows[self._rows[firer]]
            ranges[firer] = {model: row[column] for model, column in alive if row[column] < UNLIMITED}
        return ranges

    def distances(self, firer: int) -> dict[int, float]:
        """The distance from a firing model to each target model, seen or not."""
        row = self._sight.distances[self._rows[firer]].tolist()
        return {model: row[column] for model, column in self._alive()}

    def within_reach(self, inches: float, *, unseen: bool = False) -> list[int]:
        """The target models within a distance of a model of the firing unit that sees them, or need not."""
        nearest = (self._sight.distances if unseen else self._ranges).min(axis=0)
        return [model for model, column in self._columns.items() if nearest[column] <= inches + TOLERANCE]

    def cover(self, firers: Sequence[int], denied_by: str = "") -> Covers:
        """The best Cover Save that each target model has against some of the firing models."""
        battle = self._battle
        rows, columns = [self._rows[model] for model in firers], [self._columns[model] for model in self.target.models]
        sight = self._sight
        if rows != list(self._rows.values()):
            sight = Sight._make(table.take(rows, axis=0) for table in sight)
        if columns != list(self._columns.values()):
            sight = Sight._make(table.take(columns, axis=1) for table in sight)
        eyes = [vantage(battle, model) for model in firers]
        saves = saves_in_sight(battle, battle.field, eyes, self.target, sight)
        return {model: best_cover(battle, model, found, denied_by) for model, found in saves.items()}

    def _alive(self) -> list[tuple[int, int]]:
        return [(model, self._columns[model]) for model in self.target.models if self._battle.models[model].wounds]
