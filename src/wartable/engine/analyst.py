"""What a ruleset tells bots and hints about units, so that they need know no rule."""

from enum import Enum, auto
from typing import Protocol

from wartable.engine.decisions import Forecast


class Claim(Enum):
    """What a unit can do at an objective."""

    NONE = auto()
    DENIES = auto()
    HOLDS = auto()


class Analyst(Protocol):
    """Estimates from units' profiles and present strength. Harm is in points' worth of models."""

    def worth(self, unit: int) -> float:
        """The points' worth of what is left of a unit."""

    def claim(self, unit: int) -> Claim:
        """What a unit can do at an objective."""

    def speed(self, unit: int) -> float:
        """How far a unit's ordinary move takes it."""

    def firepower(self, unit: int, target: int, inches: float, *, moved: bool) -> float:
        """The harm expected from a unit's shooting at a target in the open, so far away."""

    def assault(self, unit: int, target: int) -> Forecast:
        """The harm expected to each if a unit's charge reaches a target."""

    def charge_chance(self, unit: int, inches: float) -> float:
        """The probability that a unit's charge covers a distance."""

    def shelter(self, piece: int) -> float:
        """The probability that standing in a piece of terrain stops a shot; negative if standing there does harm."""
