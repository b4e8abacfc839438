"""The one protocol through which bots and front ends reach a ruleset."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, Protocol, TypeVar

from wartable.armies.army import Army
from wartable.engine.battle import Battle
from wartable.engine.events import Event
from wartable.engine.missions.battlezones import NO_BATTLEZONES, Battlezone, laid_over
from wartable.engine.missions.mission import Mission
from wartable.engine.setup import Setup
from wartable.engine.standing_orders import StandingOrder
from wartable.errors import unknown
from wartable.table.terrain_collections import Collection

_Mission = TypeVar("_Mission", bound=Mission[Any])


class Finding(NamedTuple):
    """A way in which a record breaks a rule."""

    event: int
    """The index of the event at fault."""
    rule: str
    reason: str


class Ruleset(Protocol):
    """One game, in one edition."""

    @property
    def id(self) -> str:
        """Its name in army files and records."""

    @property
    def missions(self) -> Mapping[str, Mission[Any]]:
        """Its missions, by id."""

    @property
    def battlezones(self) -> Mapping[str, Battlezone[Any]]:
        """The conditions that can be laid over any of them, by id."""

    @property
    def standing_orders(self) -> Sequence[StandingOrder]:
        """The orders that a player is offered from the start. Any other routine Decision brings one of its own."""

    @property
    def terrain(self) -> Collection:
        """What its tables are generated from."""

    def roll_for_mission(self, seed: int, armies: Sequence[Army] = ()) -> str:
        """The id of the mission that some armies play when the players name none."""

    def open(self, setup: Setup) -> Battle:
        """A battle that is mustered, with its first activations on the agenda."""

    def audit(self, setup: Setup, events: Sequence[Event]) -> list[Finding]:
        """What a record's events show to have broken this ruleset's own rules."""


def mission_for(
    setup: Setup, missions: Mapping[str, _Mission], battlezones: Mapping[str, Battlezone[_Mission]] = NO_BATTLEZONES
) -> _Mission:
    """The mission that a set-up names, in its battlezone, if it is one of these and is for so many armies."""
    if setup.mission not in missions:
        raise unknown("mission", setup.mission, missions)
    mission = missions[setup.mission]
    mission.check_number(len(setup.armies))
    return laid_over(mission, setup.battlezone, battlezones)
