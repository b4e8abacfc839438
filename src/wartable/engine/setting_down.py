"""Setting a unit down on the table without moving it there: where it may stand, and asking a player for the place."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property

import shapely

from wartable.engine.answers import Fault
from wartable.engine.battle import Battle
from wartable.engine.decisions import MoveModels, Procedure, ask
from wartable.engine.moving import label, obstruction_fault
from wartable.engine.state import Unit
from wartable.table.battlefield import Battlefield
from wartable.table.footprints import Shape
from wartable.table.freedom import Freedom
from wartable.table.marching import March, Steps
from wartable.table.measure import TOLERANCE, Outline, Point, Position, bearing, rectangle, within
from wartable.table.placement import set_down


@dataclass(frozen=True)
class SettingDown(ABC):
    """The terms on which one unit is set down."""

    battle: Battle
    unit: Unit
    rule: str
    area: Outline
    where: str = "on the table"
    """The area, in words."""
    facing: float | None = None
    """How the models face unless the player turns them. Left out, they face the centre of the table."""
    objection: Callable[[Battlefield], str] = lambda _: ""
    """What else is wrong with the battlefield once the unit stands on it; empty if nothing is."""
    _tried: dict[Point, Steps | None] = field(default_factory=dict, init=False)

    @property
    @abstractmethod
    def limits(self) -> March:
        """Where the ruleset lets the unit's models stand, and how close together."""

    @property
    def berth(self) -> float:
        """How far from the enemy it must be, if a ruleset says that this is further than usual."""
        return 0.0

    @abstractmethod
    def formations(self, point: Point) -> Iterator[Steps | None]:
        """The places near a point that are tried, in turn."""

    def near(self, point: Point) -> Steps | None:
        """A legal place for the unit in formation near a point, if there is one."""
        if point not in self._tried:
            tries = self.formations(point)
            self._tried[point] = next((steps for steps in tries if steps and not self.faults(steps)), None)
        return self._tried[point]

    def toward(self, point: Point, level: float) -> Steps | None:  # noqa: ARG002
        """The same for a point on a level. A ruleset that plans only for the table leaves this as it is."""
        return self.near(point)

    def first_fit(self, points: Iterable[Point]) -> Steps | None:
        """A legal place near the first of some points that has one."""
        return next(filter(None, map(self.near, points)), None)

    def choose(
        self,
        player: int,
        suggestion: Steps,
        *,
        routine: bool = False,
        plan: Callable[[Point], Steps | None] | None = None,
        proviso: str = "",
    ) -> Procedure[Steps]:
        """Ask a player where the unit goes. `plan` finds a legal place near a point, if not in formation."""
        decision = MoveModels(
            player=player,
            rule=self.rule,
            prompt=f"Deploy {self.battle.name(self.unit)}{proviso}",
            unit=self.unit.id,
            routine=routine,
            models=tuple(self.unit.models),
            allowance=None,
            check=self.faults,
            default=lambda: suggestion,
            plan=lambda point, level: (plan(point) if plan else self.toward(point, level)) or suggestion,
            ways=lambda: [self.limits],
            area=self.area,
            berth=self.berth,
        )
        return (yield from ask(decision)).steps

    def faults(self, steps: Steps) -> list[Fault]:
        """Why a place is illegal."""
        battle, unit = self.battle, self.unit
        if len(steps) < len(unit.models) or any(len(path) > 1 for _, path in steps):
            return [Fault(self.rule, "every model of the unit needs one position")]
        rehearsal, faults = self.limits.rehearse(), []
        for model, (position,) in steps:
            rehearsal.set_down(model, position, unit.id)
        for model, (position,) in steps:
            if obstruction := rehearsal.obstruction(model):
                faults.append(obstruction_fault(battle, model, obstruction))
            elif not self._is_inside(model, position):
                faults.append(Fault(self.rule, f"{label(battle, model)} would not be wholly {self.where}"))
        if not faults and len(self.limits.coherency.groups(rehearsal.field, unit.models)) > 1:
            faults.append(Fault("Unit Coherency", "the unit would not be in coherency"))
        if not faults and (objection := self.objection(rehearsal.field)):
            faults.append(Fault(self.rule, objection))
        return faults

    def formation(self, point: Point, freedom: Freedom, ground: Battlefield | None = None) -> Steps | None:
        """The unit drawn up as near a point as it fits, on the battlefield or on a stand-in for it."""
        return set_down(
            ground or self.battle.field,
            self.unit.id,
            self.unit.models,
            near=point,
            facing=bearing(point, table_centre(self.battle)) if self.facing is None else self.facing,
            zone=self.area,
            freedom=freedom,
            coherency=self.limits.coherency,
        )

    @cached_property
    def _polygon(self) -> shapely.Polygon:
        return shapely.Polygon(self.area)

    def _is_inside(self, model: int, position: Position) -> bool:
        footprint, centre = self.battle.model_cards[model].footprint, shapely.Point(position.point)
        if footprint.shape is Shape.ROUND:
            return self._polygon.contains(centre) and within(footprint.radius, self._polygon.boundary.distance(centre))
        return self._polygon.buffer(4 * TOLERANCE).covers(shapely.Polygon(footprint.outline(position)))


def table_centre(battle: Battle) -> Point:
    """The middle of the table."""
    return battle.table.width / 2, battle.table.depth / 2


def whole_table(battle: Battle, margin: float = 0.0) -> Outline:
    """The table, less a margin along each edge."""
    return rectangle(margin, margin, battle.table.width - margin, battle.table.depth - margin)
