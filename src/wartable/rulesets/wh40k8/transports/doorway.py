"""The room round a transport for those who get out."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

import shapely

from wartable.engine.answers import Fault
from wartable.engine.moving import label
from wartable.engine.setting_down import table_centre, whole_table
from wartable.engine.state import Unit
from wartable.rulesets.wh40k8.battle import Battle40k
from wartable.rulesets.wh40k8.movement.limits import enemy_models
from wartable.rulesets.wh40k8.movement.placing import Placement, outline_of
from wartable.rulesets.wh40k8.terms import ENGAGEMENT_RANGE
from wartable.rulesets.wh40k8.transports.terms import REACH
from wartable.table.kernels.layout import Floats
from wartable.table.marching import Steps
from wartable.table.measure import Outline, Point, bearing, centre_of, within
from wartable.table.pathfinding import nearest_first
from wartable.table.placement import file_out, spots_by

_WELL_WITHIN = 0.05
_SIDES_TRIED = 4


@dataclass(frozen=True, kw_only=True)
class Doorway(Placement):
    """Setting up with every model near a transport."""

    transport: int

    @classmethod
    def of(
        cls, battle: Battle40k, unit: Unit, transport: int, rule: str, *, clear_of_enemies: float = ENGAGEMENT_RANGE
    ) -> "Doorway":
        """The ground round a transport. A unit that must be further than usual from the enemy is a reinforcement."""
        reach = REACH + 2 * max(map(battle.field.radius, unit.models)) + _WELL_WITHIN
        ground = shapely.Polygon(_hull(battle, transport)).buffer(reach, quad_segs=6) & shapely.Polygon(
            whole_table(battle)
        )
        return cls(
            battle,
            unit,
            rule,
            outline_of(ground),
            "beside its transport",
            clear_of_enemies=clear_of_enemies,
            reinforcing=clear_of_enemies > ENGAGEMENT_RANGE,
            transport=transport,
        )

    @cached_property
    def most(self) -> Steps:
        """Places for as many of the unit as fit, hard by the transport or else on one side of it."""
        best: Steps = ()
        for side in (None, *self.area[:: math.ceil(len(self.area) / _SIDES_TRIED)]):
            best = max(best, self._filed_out(side), key=len)
            if len(best) == len(self.unit.models):
                break
        return best

    @property
    def front(self) -> Point:
        """The nearest enemy."""
        field = self.battle.field
        enemies = (field.position(model).point for model in enemy_models(self.battle, self.unit.player))
        here = field.position(self.transport).point
        return min(enemies, key=lambda point: math.dist(point, here), default=table_centre(self.battle))

    def formations(self, point: Point) -> Iterator[Steps | None]:
        """As near a point as the models can stand."""
        yield self._filed_out(point)

    def faults(self, steps: Steps) -> list[Fault]:
        """Why a place is illegal, or is too far from the transport."""
        if faults := super().faults(steps):
            return faults
        distances = self.limits.after(steps).distances(self.unit.models, [self.transport])[:, 0]
        return [
            Fault(self.rule, f'{label(self.battle, model)} would be {inches:.2f}" away, not within {REACH:g}"')
            for model, inches in zip(self.unit.models, distances, strict=True)
            if not within(inches, REACH)
        ]

    def _filed_out(self, point: Point | None) -> Steps:
        move = replace(self.limits, field=self.ground)
        tiers = [(level, nearest_first(spots, point) if point else spots) for level, spots in self._tiers]
        facing = bearing(centre_of(self.area), self.front)
        return file_out(move, self.unit.id, self.unit.models, tiers, facing)

    @cached_property
    def _tiers(self) -> list[tuple[float, Floats]]:
        """The spots from which the narrowest base is near enough: on the table, and on the transport's own level."""
        battle, height = self.battle, self.battle.field.position(self.transport).z
        half_width = min(battle.profiles[model].footprint.width for model in battle.kinds(self.unit)) / 2
        levels = (level for level in dict.fromkeys((height, 0.0)) if height - level < REACH)
        reaches = {level: math.sqrt(REACH**2 - (height - level) ** 2) + half_width - _WELL_WITHIN for level in levels}
        return [(level, spots_by((_hull(battle, self.transport),), reach)) for level, reach in reaches.items()]


def _hull(battle: Battle40k, transport: int) -> Outline:
    return battle.profiles[transport].footprint.outline(battle.field.position(transport))
