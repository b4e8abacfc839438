"""What a ruleset tells bots and hints about units, so that they need know no rule."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple, Protocol

from wartable.engine.decisions import Forecast


class Claim(Enum):
    """What a unit can do at an objective."""

    NONE = auto()
    DENIES = auto()
    HOLDS = auto()


class RangeBand(NamedTuple):
    """The harm done to a target that is no further away than `inches`, and in no nearer band."""

    inches: float
    harm: float


def harm_at(bands: Sequence[RangeBand], inches: float) -> float:
    """The harm done at a distance."""
    for band in bands:
        if inches <= band.inches:
            return band.harm
    return 0.0


class Analyst(Protocol):
    """Estimates from units' profiles and present strength. Harm is in points' worth of models."""

    def worth(self, unit: int) -> float:
        """The points' worth of what is left of a unit."""

    def claim(self, unit: int) -> Claim:
        """What a unit can do at an objective, once it is out of any transport."""

    def speed(self, unit: int) -> float:
        """How far a unit's ordinary move takes it."""

    def is_held_fast(self, unit: int) -> bool:
        """Whether a unit cannot move as things stand."""

    def firepower(self, unit: int, target: int, *, moved: float) -> Sequence[RangeBand]:
        """The harm expected from shooting at a target in the open, after moving a share of its speed from 0 to 1."""

    def assault(self, unit: int, target: int) -> Forecast:
        """The harm expected to each if a unit's charge reaches a target."""

    def charge_chances(self, unit: int) -> Sequence[float]:
        """Entry k is the probability that a unit's charge covers k inches. It can never cover more than are listed."""

    def may_charge(self, unit: int, target: int) -> bool:
        """Whether a unit could declare a charge at a target in this turn, if it did nothing more until then."""

    def shelter(self, piece: int) -> float:
        """The probability that standing in a piece of terrain stops a shot; negative if standing there does harm."""
