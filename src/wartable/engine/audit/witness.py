"""A battle as its events tell it, with a tape measure; and running checks over those events."""

import math
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Generic, TypeVar

import shapely
from shapely.geometry.base import BaseGeometry

from wartable.engine import events
from wartable.engine.answers import Fault
from wartable.engine.audit.agreements import excused, unagreed
from wartable.engine.audit.scenery import Scenery
from wartable.engine.audit.shapes import Base
from wartable.engine.events import Deployed, Event, Moved, Mustered
from wartable.engine.retelling import Retelling
from wartable.engine.ruleset import Finding
from wartable.engine.setup import Setup
from wartable.table.measure import Path, Position
from wartable.table.terrain import Kind
from wartable.table.zones import Zone

_base = lru_cache(maxsize=4096)(Base.at)


class Witness(Retelling):
    """A retelling that can be measured."""

    def __init__(self, setup: Setup, muster: Mustered) -> None:
        super().__init__(setup, muster)
        self.setup = setup
        self.players = range(len(setup.armies))
        self.radii = [card.footprint.radius for card in muster.models]
        self.scenery = Scenery(setup.table.terrain)
        self.claims: dict[int, int] = {}
        """Each player's zone."""
        self._marks: dict[tuple[int | None, int | None], list[str]] = {}
        """The statuses of the battle, a unit or a model: under (None, None), (unit, None) or (None, model)."""

    def follow(self, event: Event) -> None:
        """Take in the next event."""
        if isinstance(event, events.Restored):
            self._marks.pop((None, event.model), None)
            if not self.living[event.unit]:
                self._marks.pop((event.unit, None), None)
        if isinstance(event, events.Returned):
            self._marks.pop((event.unit, None), None)
            for model in self.mustered_in(event.unit):
                self._marks.pop((None, model), None)
        super().follow(event)
        match event:
            case events.TerrainAdded() | events.TerrainRemoved() | events.TerrainAltered():
                table = self.setup.table.changed(self.altered_terrain, self.added_terrain.values())
                self.scenery = Scenery(table.terrain)
            case events.ZoneClaimed():
                self.claims[event.player] = event.zone
            case events.StatusChanged():
                bearer = (event.unit, None) if event.model is None else (None, event.model)
                others = [status for status in self._marks.get(bearer, ()) if status != event.status]
                self._marks[bearer] = others + [event.status] * event.on

    def zone_of(self, player: int) -> Zone | None:
        """A player's deployment zone, once they have one."""
        return dict(enumerate(self.zones)).get(self.claims.get(player, -1))

    def own_unit(self, model: int) -> int:
        """The unit that a model was mustered in, whether or not it has joined another."""
        return self.muster.models[model].unit

    def passengers(self, *models: int) -> list[int]:
        """The units inside any of some models."""
        return [unit for unit, carrier in self.inside.items() if carrier in models and self.living[unit]]

    def owner(self, unit: int) -> int:
        """A unit's player."""
        return self.muster.units[unit].player

    def are_enemies(self, player: int, other: int) -> bool:
        """Whether two players are on different teams."""
        return self.setup.team(player) != self.setup.team(other)

    def name(self, unit: int) -> str:
        """A unit's name."""
        return self.muster.units[unit].name

    def label(self, model: int) -> str:
        """A model's name and number."""
        return f"{self.muster.models[model].name} #{model}"

    def standing(self, unit: int) -> list[int]:
        """Those of a unit's models that are on the table."""
        return [model for model in self.living[unit] if model in self.positions]

    def units_on_table(self) -> list[int]:
        """The units that have a model on the table."""
        return [unit for unit in range(len(self.living)) if self.standing(unit)]

    def has(self, unit: int | None, status: str) -> bool:
        """Whether a unit, or with None the battle, has a status that players can see."""
        return status in self._marks.get((unit, None), ())

    def statuses_on(self, model: int) -> Sequence[str]:
        """The statuses that are on one model alone."""
        return self._marks.get((None, model), ())

    def statuses_over(self, model: int) -> list[str]:
        """Those of the battle, of a model's unit and of the model itself."""
        bearers = (None, None), (self.unit_of(model), None), (None, model)
        return [status for bearer in bearers for status in self._marks.get(bearer, ())]

    def terrain(self, *kinds: Kind) -> list[BaseGeometry]:
        """The outlines of the terrain of some kinds."""
        return [outline for piece, outline in self.scenery.outlines if piece.kind in kinds]

    def base(self, model: int, at: Position | None = None) -> Base:
        """A model's base, where it stands or somewhere else."""
        return _base(self.muster.models[model].footprint, at or self.positions[model])

    def distance(self, some: Iterable[int], others: Sequence[int], at: Mapping[int, Position] | None = None) -> float:
        """The distance between the closest bases of two groups, where they stand or as `at` has them."""
        at = at or self.positions
        least = math.inf
        for bound, one, other in sorted((self._least_gap(a, b, at), a, b) for a in some for b in others):
            if bound >= least:
                break
            gap = self.base(one, at[one]).gap(self.base(other, at[other]))
            least = min(least, math.hypot(max(gap, 0.0), at[one].z - at[other].z))
        return least

    def distance_to(self, point: tuple[float, float], unit: int) -> float:
        """The distance from a point on the ground to a unit's closest base."""
        spot = shapely.Point(point)
        each = (math.hypot(max(self.base(m).gap(spot), 0.0), self.positions[m].z) for m in self.standing(unit))
        return min(each, default=math.inf)

    def near(self, model: int, reach: float, at: Mapping[int, Position]) -> list[int]:
        """The other models that might be within some inches of one."""
        x, y, _, _ = at[model]
        reach += self.radii[model]
        return [
            other
            for other, there in at.items()
            if math.hypot(there[0] - x, there[1] - y) <= reach + self.radii[other] and other != model
        ]

    def paths(self, event: Deployed | Moved) -> Iterator[tuple[int, Path]]:
        """The steps of an event that can be measured: those of its own unit's models, and of a move, on the table."""
        able = self.standing(event.unit) if isinstance(event, Moved) else self.living[event.unit]
        return ((model, path) for model, path in event.steps if model in able)

    def is_swap(self, move: Moved) -> bool:
        """Whether a move is of two models on like bases, which each take the other's place."""
        paths = list(self.paths(move))
        if not len(paths) == len(move.steps) == 2:
            return False
        bases = {(each.shape, each.length, each.width) for m, _ in paths for each in [self.muster.models[m].footprint]}
        return len(bases) == 1 and paths[0][1] == paths[1][1][::-1]

    def after(self, event: Deployed | Moved) -> dict[int, Position]:
        """Where every model stands once an event is over."""
        return self.positions | {model: path[-1].rounded() for model, path in self.paths(event)}

    def _least_gap(self, one: int, other: int, at: Mapping[int, Position]) -> float:
        return math.dist(at[one].point, at[other].point) - self.radii[one] - self.radii[other]


_W = TypeVar("_W", bound=Witness, covariant=True)


class Check(ABC, Generic[_W]):
    """One thing that an audit looks for."""

    binds_the_umpire = False
    """Whether it also judges umpire actions and concessions."""

    def __init__(self, witness: _W) -> None:
        self.witness = witness

    @abstractmethod
    def faults(self, event: Event) -> Iterator[Fault]:
        """What is wrong with the next event. The witness has been told all that came before it."""


def examine(history: Sequence[Event], witness: Witness, checks: Sequence[Check[Witness]]) -> list[Finding]:
    """All that some checks find in a battle's events, in order."""
    agreed = excused(history)
    findings = unagreed(history, agreed)
    for index, event in enumerate(history):
        faults = [(check, fault) for check in checks for fault in check.faults(event)]
        findings += [Finding(index, *fault) for check, fault in faults if check.binds_the_umpire or index not in agreed]
        witness.follow(event)
    return sorted(dict.fromkeys(findings), key=lambda finding: finding.event)
