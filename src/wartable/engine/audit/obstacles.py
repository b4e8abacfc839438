"""Nothing passes through or stops on a model or impassable terrain, and nothing stops in a wall."""

from collections.abc import Callable, Collection, Iterator, Mapping
from typing import NamedTuple

import shapely

from wartable.engine.answers import Fault
from wartable.engine.audit.paths import TERRAIN
from wartable.engine.audit.shapes import SLACK, Base, area, legs, length
from wartable.engine.audit.witness import Check, Witness
from wartable.engine.events import Deployed, Event, Moved
from wartable.table.measure import Path, Position
from wartable.table.terrain import Kind

MODELS = "Models in the Way"
IMPASSABLE = "Impassable Terrain"


class Leeway(NamedTuple):
    """What a ruleset lets one move pass through. It may still not stop there."""

    units: Collection[int] = ()
    impassable_terrain: bool = False


class Obstacles(Check[Witness]):
    """Each model is judged with those before it in the event already moved."""

    def __init__(self, witness: Witness, leeway: Callable[[Moved], Leeway] = lambda _: Leeway()) -> None:
        super().__init__(witness)
        self._leeway = leeway
        self._impassable = shapely.union_all(witness.terrain(Kind.IMPASSABLE))
        self._solids = [solid for piece in witness.setup.table.terrain for solid in piece.solids]
        self._walls = shapely.STRtree([area(solid.outline) for solid in self._solids])

    def faults(self, event: Event) -> Iterator[Fault]:
        """Judge a deployment or a move."""
        if not isinstance(event, Deployed | Moved):
            return
        leeway = self._leeway(event) if isinstance(event, Moved) else Leeway()
        at = dict(self.witness.positions)
        for model, path in self.witness.paths(event):
            at[model] = path[-1].rounded()
            near = self.witness.near(model, length(path), at)
            yield from list(self._stopping(model, near, at)) or self._passing(model, path, near, at, leeway)

    def _stopping(self, model: int, near: list[int], at: Mapping[int, Position]) -> Iterator[Fault]:
        name, base, level = self.witness.label(model), self.witness.base(model, at[model]), at[model].z
        for other in self._met(model, base, level, near, at):
            yield Fault(MODELS, f"{name} stops on {self.witness.label(other)}")
        if base.overlaps(self._impassable):
            yield Fault(IMPASSABLE, f"{name} stops in {IMPASSABLE}")
        for index in self._walls.query(base.core, "dwithin", base.radius):
            solid = self._solids[index]
            if self._reaches(model, level, solid.bottom, solid.top) and base.overlaps(self._walls.geometries[index]):
                yield Fault(TERRAIN, f"{name} stops inside a wall")

    def _passing(
        self, model: int, path: Path, near: list[int], at: Mapping[int, Position], leeway: Leeway
    ) -> Iterator[Fault]:
        seen = self.witness
        solid = [other for other in near if seen.unit_of(other) not in leeway.units]
        for start, end in legs(path):
            swept = Base.swept(seen.muster.models[model].footprint, start, end)
            for other in self._met(model, swept, end.z, solid, at):
                yield Fault(MODELS, f"{seen.label(model)} passes through {seen.label(other)}")
            if not leeway.impassable_terrain and swept.overlaps(self._impassable):
                yield Fault(IMPASSABLE, f"{seen.label(model)} passes through {IMPASSABLE}")

    def _met(self, model: int, base: Base, level: float, others: list[int], at: Mapping[int, Position]) -> list[int]:
        """Those of some others that a model overlaps, when it covers some ground at a level."""
        seen = self.witness
        bases = [seen.base(other, at[other]) for other in others]
        apart = shapely.distance(base.core, [each.core for each in bases])
        return [
            other
            for other, theirs, inches in zip(others, bases, apart, strict=True)
            if inches < base.radius + theirs.radius - SLACK
            and self._reaches(model, level, at[other].z, at[other].z + seen.muster.models[other].footprint.height)
        ]

    def _reaches(self, model: int, level: float, bottom: float, top: float) -> bool:
        """Whether a model on a level shares any height with something."""
        return bottom < level + self.witness.muster.models[model].footprint.height and level < top
