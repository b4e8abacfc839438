"""What a mission's scoring parts will pay a player, and when, for a bot that looks to the end of the battle."""

from collections.abc import Callable, Mapping
from enum import Enum, auto
from typing import NamedTuple, TypeAlias

from wartable.table.measure import Outline, Point

POINTS_A_VP = 110.0
"""How many points of models one Victory point is taken to be worth."""


class Contest(Enum):
    """Which enemies keep a player from holding a place."""

    ANY = auto()
    AS_MANY = auto()
    """At least as many models as the player has there."""
    NONE = auto()
    STRONGEST = auto()
    """One unit with at least as many models there as any one of the player's."""


class Holding(NamedTuple):
    """Points at the end of each of the player's turns, for places that they hold and no enemy denies."""

    places: tuple[Point, ...]
    reach: float
    """How near a place a model must be."""
    pays: Callable[[int, int], float]
    """From the number of places held, and the round."""
    is_used_up: bool = False
    """Whether a place is gone once it has paid."""
    drift: float = 0.0
    """How far a place moves, on average, once it has paid."""
    contest: Contest = Contest.ANY
    at_the_end: bool = False
    """Whether it pays only as the battle ends, whoever's turn that is."""
    pays_once: bool = False
    only: tuple[int, ...] | None = None
    """The units that can earn it, if not all can."""
    areas: tuple[Outline, ...] = ()
    """For each place, the ground in which a unit must stand, if the places are zones."""
    by_any: bool = False
    """Whether any unit can earn it, and not only those that hold objectives."""


class Bounty(NamedTuple):
    """Points, once, for destroying any one of some units."""

    points: float
    units: tuple[int, ...]
    last_round: int | None = None
    """The round by the end of the player's turn in which it must be done, if there is one."""


class Outlasting(NamedTuple):
    """Points at the end of the battle for the units that are left."""

    pays: Callable[[int, int], float]
    """From the number of the player's own, and of their enemies'."""


class Earning(NamedTuple):
    """Points in each of the player's turns, which a unit can score from anywhere in place of shooting at the enemy."""

    points: float
    unit: int


class Watch(NamedTuple):
    """A player's army has not been noticed, and gains by that. A shot or a power would give it away."""

    watchers: tuple[int, ...]
    """The enemy units that are looking out for it."""
    ranges: Mapping[int, float]
    """For each of the player's units, how near a watcher it is noticed."""
    can_muffle: bool = False
    """Whether a shot that destroys its target could go unheard."""


Stake: TypeAlias = Holding | Bounty | Outlasting | Earning
