"""The one protocol through which bots and front ends reach a ruleset."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, Protocol

from wartable.armies.army import Army
from wartable.engine.battle import Battle
from wartable.engine.campaigning import Campaigning
from wartable.engine.events import Event
from wartable.engine.missions.battlezones import Battlezone, laid_over
from wartable.engine.missions.mission import Mission
from wartable.engine.missions.own.kit import Kit
from wartable.engine.setup import OwnMission, Setup
from wartable.engine.standing_orders import StandingOrder
from wartable.errors import BadInputError, unknown
from wartable.table.terrain_collections import Collection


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
    def campaigning(self) -> Campaigning:
        """Its part in campaigns."""

    @property
    def kit(self) -> Kit:
        """The parts that a player's own mission can have."""

    @property
    def standing_orders(self) -> Sequence[StandingOrder]:
        """The orders that a player is offered from the start. Any other routine Decision brings one of its own."""

    @property
    def terrain(self) -> Collection:
        """What its tables are generated from."""

    def roll_for_mission(self, seed: int, armies: Sequence[Army] = ()) -> str:
        """The id of the mission that some armies play when the players name none."""

    def as_an_ally(self, army: Army) -> Army:
        """An army written out so that its own rules stay its own when it is joined to others in a team game."""

    def open(self, setup: Setup) -> Battle:
        """A battle that is mustered, with its first activations on the agenda."""

    def audit(self, setup: Setup, events: Sequence[Event]) -> list[Finding]:
        """What a record's events show to have broken this ruleset's own rules."""


def mission_for(setup: Setup, ruleset: Ruleset) -> Any:
    """The mission that a set-up names or holds, in its battlezone, if it is for so many armies.

    It is of the ruleset's own class of mission.
    """
    mission = mission_of(ruleset, setup.own_mission or setup.mission)
    mission.check_number(len(setup.armies))
    return laid_over(mission, setup.battlezone, ruleset.battlezones)


def mission_of(ruleset: Ruleset, mission: str | OwnMission) -> Mission[Any]:
    """One of a ruleset's missions by its id, or a player's own that is for that ruleset."""
    if isinstance(mission, OwnMission):
        if mission.ruleset != ruleset.id:
            raise BadInputError(f"The mission's 'ruleset' is {mission.ruleset}, but the armies are for {ruleset.id}.")
        return ruleset.kit.mission(mission)
    if mission not in ruleset.missions:
        raise unknown("mission", mission, ruleset.missions)
    return ruleset.missions[mission]
