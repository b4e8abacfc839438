"""Nothing passes through or stops on a model or impassable terrain, and nothing stops in a wall."""

from collections.abc import Callable, Collection, Iterator, Mapping
from typing import NamedTuple

import shapely

from wartable.engine.answers import Fault
from wartable.engine.audit.paths import TERRAIN
from wartable.engine.audit.shapes import SLACK, Base, legs, length
from wartable.engine.audit.witness import Check, Witness
from wartable.engine.events import Deployed, Event, Moved
from wartable.table.measure import Path, Position

MODELS = "Models in the Way"
IMPASSABLE = "Impassable Terrain"


class Leeway(NamedTuple):
    """What a ruleset lets one move pass through. It may still not stop there."""

    units: Collection[int] = ()
    impassable_terrain: bool = False
    swaps: bool = False
    """Whether two models may change places, whatever is between them."""
    underfoot: Collection[int] = ()
    """The units that it may even stop on, since they are then moved out of its way."""


class Obstacles(Check[Witness]):
    """Each model is judged with those before it in the event already moved.

    `hovers` says whether a unit may stop on impassable terrain, and `towers` whether it may stop among walls.
    """

    def __init__(
        self,
        witness: Witness,
        leeway: Callable[[Moved], Leeway],
        hovers: Callable[[int], bool],
        towers: Callable[[int], bool] = lambda _: False,
    ) -> None:
        super().__init__(witness)
        self._leeway = leeway
        self._hovers, self._towers = hovers, towers

    def faults(self, event: Event) -> Iterator[Fault]:
        """Judge a deployment or a move."""
        if not isinstance(event, Deployed | Moved):
            return
        leeway = self._leeway(event) if isinstance(event, Moved) else Leeway()
        if leeway.swaps and isinstance(event, Moved) and self.witness.is_swap(event):
            return
        lifted = self.witness.living[event.unit] if isinstance(event, Deployed) else ()
        at = {model: position for model, position in self.witness.positions.items() if model not in lifted}
        for model, path in self.witness.paths(event):
            at[model] = path[-1].rounded()
            near = self.witness.near(model, length(path), at)
            near = [other for other in near if self.witness.unit_of(other) not in leeway.underfoot]
            goes_on = isinstance(event, Moved) and event.pauses and model == event.steps[-1].model
            yield from list(() if goes_on else self._stopping(model, near, at)) or self._passing(
                model, path, near, at, leeway
            )

    def _stopping(self, model: int, near: list[int], at: Mapping[int, Position]) -> Iterator[Fault]:
        name, base, level = self.witness.label(model), self.witness.base(model, at[model]), at[model].z
        for other in self._met(model, base, level, near, at):
            yield Fault(MODELS, f"{name} stops on {self.witness.label(other)}")
        if base.overlaps(self.witness.scenery.impassable) and not self._hovers(self.witness.unit_of(model)):
            yield Fault(IMPASSABLE, f"{name} stops in {IMPASSABLE}")
        for solid in self.witness.scenery.solids_under(base):
            if self._reaches(model, level, solid.bottom, solid.top) and not self._towers(self.witness.unit_of(model)):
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
            if len(path) > 1 and not leeway.impassable_terrain and swept.overlaps(seen.scenery.impassable):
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
