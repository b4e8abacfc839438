"""Nothing is shot at, or hit by a marker, through a wall or a Closed door."""

from collections.abc import Iterator

import shapely
from shapely.geometry.base import BaseGeometry

from wartable.engine import events
from wartable.engine.answers import Fault
from wartable.engine.audit.witness import Check
from wartable.rulesets.hh2.audit.witness import HeresyWitness
from wartable.rulesets.hh2.mortalis.fire_terms import FIRESTORM
from wartable.rulesets.hh2.shooting.terms import FiringAct
from wartable.table.terrain import Kind

_ROUNDING = 0.01


class LinesOfFire(Check[HeresyWitness]):
    """It finds fault only where walls cut right across all the ground between two things, and so never wrongly."""

    def faults(self, event: events.Event) -> Iterator[Fault]:
        """Judge a volley under a Ceiling, or the models that a marker or a template hits."""
        seen = self.witness
        if not seen.setup.table.ceiling:
            return
        match event:
            case events.WeaponUsed(melee=False):
                targets = [self._base(model) for model in seen.standing(event.target)]
                for model in (each for each in event.models if each in seen.positions and targets):
                    if not self._needs_no_sight(model) and all(
                        self._are_parted(self._base(model), it) for it in targets
                    ):
                        yield Fault("Line of Sight", f"{seen.label(model)} fires through a wall or a Closed door")
            case events.AreaCovered() if event.centre or event.model in seen.positions:
                source = shapely.Point(event.centre).buffer(_ROUNDING) if event.centre else self._base(event.model)
                for model in (each for each in event.models if each in seen.positions):
                    if self._are_parted(source, self._base(model)):
                        yield Fault(FIRESTORM, f"{seen.label(model)} is hit through a wall or a Closed door")

    def _needs_no_sight(self, model: int) -> bool:
        seen = self.witness
        modes = (mode for weapon in seen.profiles[model].weapons for mode in weapon.modes)
        return any(seen.may(model, FiringAct.FIRE_UNSEEN, mode.rules) for mode in modes)

    def _base(self, model: int) -> BaseGeometry:
        base = self.witness.base(model)
        return base.core.buffer(base.radius + _ROUNDING)

    def _are_parted(self, one: BaseGeometry, other: BaseGeometry) -> bool:
        between = shapely.convex_hull(shapely.GeometryCollection([one, other]))
        shut = [
            it for piece, it in self.witness.scenery.outlines if piece.kind in (Kind.WALL, Kind.DOOR) and piece.solids
        ]
        met = [wall for wall, meets in zip(shut, shapely.intersects(between, shut), strict=True) if meets]
        floors = shapely.get_parts(between.difference(shapely.union_all(met))) if met else [between]
        return not any(floor.intersects(one) and floor.intersects(other) for floor in floors)
