"""What one unit can see of another as it shoots, and the cover that its target has."""

from collections.abc import Sequence
from operator import itemgetter

import numpy as np

from wartable.engine.state import Unit
from wartable.rulesets.hh2 import ground
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.defence import Cover
from wartable.rulesets.hh2.terms import PINNED, Quantity
from wartable.table.measure import TOLERANCE
from wartable.table.sight import NOTHING, can_see, look
from wartable.table.terrain import Kind

OBSCURED_ENOUGH = 0.25
UNLIMITED = 1000


def sight_limit(battle: HeresyBattle, unit: Unit) -> int:
    """How far a unit can see."""
    return max(battle.value(model, Quantity.SIGHT, UNLIMITED) for model in battle.kinds(unit))


def sees(battle: HeresyBattle, unit: Unit, other: Unit, inches: float = UNLIMITED, models: Sequence[int] = ()) -> bool:
    """Whether any model of a unit, or any of those given, has line of sight to another unit within a distance."""
    return can_see(battle.field, models or unit.models, other.models, min(inches, sight_limit(battle, unit)))


class FieldOfFire:
    """Lines of sight from one unit to another. Neither unit's casualties change them, so they are drawn once."""

    def __init__(self, battle: HeresyBattle, firer: Unit, target: Unit) -> None:
        self._battle, self.firer, self.target = battle, firer, target
        self._rows = {model: row for row, model in enumerate(firer.models)}
        self._columns = {model: column for column, model in enumerate(target.models)}
        self._sight = look(battle.field, firer.models, target.models)
        visible = self._sight.seen & (self._sight.distances <= sight_limit(battle, firer) + TOLERANCE)
        self._ranges = np.where(visible, self._sight.distances, np.inf)
        self._in_areas = battle.field.in_terrain(target.models, battle.ground.areas)

    def ranges(self) -> dict[int, dict[int, float]]:
        """For each firing model, the distance to each target model that it can see."""
        alive = [(model, self._columns[model]) for model in self.target.models if self._battle.models[model].wounds]
        rows, ranges = self._ranges.tolist(), {}
        for firer in self.firer.models:
            row = rows[self._rows[firer]]
            ranges[firer] = {model: row[column] for model, column in alive if row[column] < UNLIMITED}
        return ranges

    def within_reach(self, inches: float) -> list[int]:
        """The target models that any model of the firing unit can see within a distance."""
        nearest = self._ranges.min(axis=0)
        return [model for model, column in self._columns.items() if nearest[column] <= inches + TOLERANCE]

    def cover(self, firers: Sequence[int], denied_by: str = "") -> dict[int, Cover | None]:
        """The best Cover Save that each target model has against some of the firing models."""
        rows, terrain = [self._rows[model] for model in firers], self._battle.table.terrain
        hidden_by = np.where(
            self._sight.obscured[rows] >= OBSCURED_ENOUGH, self._sight.behind[rows], NOTHING
        ).T.tolist()
        screened = self._sight.screened[rows].sum(axis=0).tolist()
        covers = {}
        for model in self.target.models:
            column = self._columns[model]
            behind = [terrain[piece].kind for piece in sorted(set(hidden_by[column]) - {NOTHING})]
            inside = [terrain[self._battle.ground.areas[area]].kind for area in np.flatnonzero(self._in_areas[column])]
            saves = [(self._save_within(kind), f"in {kind}") for kind in inside]
            saves += [(ground.COVER_BEHIND.get(kind, ground.DEFAULT_COVER), f"behind {kind}") for kind in behind]
            saves = [(self._battle.value(model, Quantity.TERRAIN_COVER, save), source) for save, source in saves]
            if screened[column]:
                saves.append((ground.DEFAULT_COVER, "intervening models"))
            covers[model] = Cover(*min(saves, key=itemgetter(0)), denied_by) if saves else None
        return covers

    def _save_within(self, kind: Kind) -> int:
        gone_to_ground = kind is Kind.CRATER and PINNED.on(self.target)
        return ground.PINNED_IN_A_CRATER if gone_to_ground else ground.COVER_WITHIN[kind]
