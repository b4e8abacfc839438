"""Conditions that can be laid over any mission of a ruleset."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from types import MappingProxyType
from typing import Any, Generic, TypeVar

from wartable.engine.missions.mission import Mission
from wartable.errors import BadInputError, unknown

_Mission = TypeVar("_Mission", bound=Mission[Any])


@dataclass(frozen=True)
class Battlezone(ABC, Generic[_Mission]):
    """More parts for a mission."""

    id: str
    name: str
    briefing: str
    """What it changes, for a player who is choosing one."""

    @abstractmethod
    def over(self, mission: _Mission) -> _Mission:
        """A mission as it is played here. It keeps its id."""


NO_BATTLEZONES: Mapping[str, Battlezone[Any]] = MappingProxyType({})


def laid_over(mission: _Mission, battlezone: str | None, known: Mapping[str, Battlezone[_Mission]]) -> _Mission:
    """A mission in one of its ruleset's battlezones, or with None as it is."""
    if battlezone is None:
        return mission
    if not known:
        raise BadInputError(f"{mission.name} cannot be played in the battlezone '{battlezone}': its ruleset has none.")
    if battlezone not in known:
        raise unknown("battlezone", battlezone, known)
    return known[battlezone].over(mission)
