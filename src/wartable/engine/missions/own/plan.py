"""What a mission file says, once it has been checked, and the styles of mission that it can be in."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from msgspec.structs import replace

from wartable.engine.battle import Battle
from wartable.engine.decisions import Procedure
from wartable.engine.events import ZonesDrawn
from wartable.engine.missions.maps import DeploymentMap
from wartable.engine.missions.markers import RULE as PLACING_MARKERS
from wartable.engine.missions.markers import put_marker_near
from wartable.engine.missions.mission import Mission
from wartable.engine.missions.own.offers import Offer, Part, stretched
from wartable.errors import BadInputError
from wartable.table.measure import Point
from wartable.table.zones import Zone


@dataclass(frozen=True)
class Style:
    """A way of deploying and conducting a battle, with the parts that can be added to it, each by its kind.

    Parts take effect in the order in which they are offered, whatever their order in a file.
    """

    name: str
    like: Mission[Any]
    """The built-in mission whose army limits, table and usual number of rounds it has."""
    assemble: Callable[["Plan"], Mission[Any]]
    """Raises BadInputError for parts that cannot go together."""
    maps: Mapping[str, Any]
    objectives: Mapping[str, Offer]
    scoring: Mapping[str, Offer]
    rules: Mapping[str, Offer] = field(default_factory=dict)
    victory: Mapping[str, Offer] = field(default_factory=dict)
    """The first is the usual one. With none, victory points decide."""
    may_go_on: bool = True
    """Whether further rounds can be rolled for."""


@dataclass(frozen=True)
class Plan:
    """The content of a mission file."""

    style: Style
    name: str
    briefing: str
    rounds: int
    further_rounds: tuple[int, ...]
    """The least roll of a D6 on which each is played."""
    map: Any
    """One of the style's, or None."""
    zones: tuple[Zone, ...]
    """Two or none, with their corners as shares of the table's width and depth."""
    objectives: tuple[Part, ...]
    scoring: tuple[Part, ...]
    rules: tuple[Part, ...]
    victory: Part | None

    @property
    def has_a_map(self) -> bool:
        """Whether it names or draws one."""
        return bool(self.map or self.zones)

    @property
    def markers(self) -> int:
        """How many are placed."""
        return sum(part.markers for part in self.objectives)

    def part(self, kind: str) -> Part | None:
        """Its first part of a kind."""
        return next((part for part in (*self.objectives, *self.scoring, *self.rules) if part.kind == kind), None)

    def draw_map(self, battle: Battle) -> None:
        """A step: its own zones are drawn, or those of the deployment map that it names."""
        if isinstance(self.map, DeploymentMap):
            if not self.map.fits(battle.table):
                raise BadInputError(f"The table has no room for the zones of {self.map.name}. Use a larger one.")
            self.map.draw(battle)
            return
        battle.state.zones = tuple(replace(zone, outline=stretched(battle.table, *zone.outline)) for zone in self.zones)
        battle.tell(ZonesDrawn(self.name, battle.state.zones, rule="Deployment Maps"))


@dataclass(frozen=True)
class FixedMarker:
    """A step: a marker goes as near a spot as it can."""

    at: Point
    """As shares of the table's width and depth."""

    def __call__(self, battle: Battle) -> Procedure[None]:
        """Place it."""
        (point,) = stretched(battle.table, self.at)
        return put_marker_near(battle, len(battle.state.markers), point, player=0, rule=PLACING_MARKERS)


def made(parts: Iterable[Part], *kinds: str) -> tuple[Any, ...]:
    """What some parts stand for: all of them, or those of some kinds."""
    return tuple(part.made() for part in parts if not kinds or part.kind in kinds)


def by_name(maps: Iterable[DeploymentMap]) -> dict[str, DeploymentMap]:
    """Some deployment maps, as a style offers them."""
    return {each.name: each for each in maps}
