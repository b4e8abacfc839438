"""Paths are whole, short enough, on the table, and held up by something."""

from collections.abc import Callable, Collection, Iterator

import shapely

from wartable.engine.answers import Fault
from wartable.engine.audit.shapes import SLACK, exceeds, legs, length
from wartable.engine.audit.witness import Check, Witness
from wartable.engine.events import Deployed, Event, Moved
from wartable.table.measure import Path, Position

DISTANCE = "Movement Distance"
TERRAIN = "Moving through Terrain"
_OVERHANG = 0.1
"""How far from a floor the middle of a leg may stray: the referee tests it at intervals."""


class Paths(Check[Witness]):
    """Each model goes from where it stood, no further than the event allows.

    `redeployments` has the rules that set down a unit that is already on the table.
    `measure` says how much of a model's move a path takes.
    """

    def __init__(
        self,
        witness: Witness,
        redeployments: Collection[str] = (),
        measure: Callable[[int, Path], float] = lambda _, path: length(path),
    ) -> None:
        super().__init__(witness)
        self._redeployments, self._measure = redeployments, measure
        table = witness.setup.table
        self._table = shapely.box(0, 0, table.width, table.depth)

    def faults(self, event: Event) -> Iterator[Fault]:
        """Judge a deployment or a move."""
        if not isinstance(event, Deployed | Moved):
            return
        yield from self._deployment(event) if isinstance(event, Deployed) else self._move(event)
        swaps = isinstance(event, Moved) and self.witness.is_swap(event)
        for model, path in self.witness.paths(event):
            name = self.witness.label(model)
            if not all(self.witness.base(model, at).is_inside(self._table) for at in path):
                yield Fault(DISTANCE, f"{name} leaves the table")
            if not (swaps or self._is_held_up(path)):
                yield Fault(TERRAIN, f"{name} has nothing to stand on")

    def _deployment(self, event: Deployed) -> Iterator[Fault]:
        seen = self.witness
        if seen.standing(event.unit) and event.rule not in self._redeployments:
            yield Fault(event.rule, f"{seen.name(event.unit)} is already on the table")
        if sorted(model for model, _ in event.steps) != sorted(seen.living[event.unit]):
            yield Fault(event.rule, f"the models set down are not those of {seen.name(event.unit)}")

    def _move(self, event: Moved) -> Iterator[Fault]:
        seen, paths = self.witness, dict(self.witness.paths(event))
        if len(paths) < len(event.steps):
            yield Fault(DISTANCE, f"a model moves twice, or is not one that {seen.name(event.unit)} has on the table")
        for model, path in paths.items():
            if exceeds(length((seen.positions[model], path[0])), 0):
                yield Fault(DISTANCE, f"the path of {seen.label(model)} does not start where it stood")
            if exceeds(inches := self._measure(model, path), event.allowance):
                yield Fault(DISTANCE, f'{seen.label(model)} moves {inches:.2f}" of {event.allowance:g}" allowed')

    def _is_held_up(self, path: Path) -> bool:
        """Whether it keeps to the table and to floors, and climbs only straight up or down."""
        if not any(at.z for at in path):
            return True
        return self._is_on_a_floor(path[-1], path[-1], stops=True) and all(
            self._is_on_a_floor(start, end, stops=False) if start.z == end.z else start.point == end.point
            for start, end in legs(path)
        )

    def _is_on_a_floor(self, start: Position, end: Position, *, stops: bool) -> bool:
        floors = (each for each in self.witness.scenery.floors if abs(each[0].height - start.z) <= SLACK)
        level = [shape.buffer(SLACK if stops else floor.ledge + _OVERHANG) for floor, shape in floors]
        return start.z == 0 or shapely.union_all(level).covers(shapely.MultiPoint([start.point, end.point]).convex_hull)
