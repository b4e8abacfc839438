"""The books of one battle, as `bookkeeping.ledger_of` makes them. Saved runs hold these: add fields with defaults."""

from typing import NamedTuple

from msgspec import Struct

from wartable.table.measure import Outline


class Damage(NamedTuple):
    """Wounds, and their share of the points of the units that lost them."""

    wounds: float
    worth: float


class Account(Struct, frozen=True, omit_defaults=True):
    """How one unit of an army list fared. A character is a unit of his own, whichever he joins."""

    army: int
    name: str
    points: float
    models: int
    wounds: int
    models_left: int = 0
    wounds_left: int = 0
    taken: int = 0
    regained: int = 0
    harmed_by: tuple[tuple[int, float], ...] = ()
    """The Wounds that it lost to each enemy unit, which is an index into the ledger's `units`."""
    mishaps: tuple[tuple[str, int], ...] = ()
    """The Wounds that it lost to no enemy unit, by the rule that took them."""
    vp: float = 0.0
    """Its share of the Victory points that the events credit to units."""
    attacked: bool = False
    carried: bool = False
    """Whether it had passengers."""
    destroyed_in: int | None = None
    """The round in which it lost its last model."""
    fell_at: tuple[tuple[int, int], ...] = ()
    """The square inch in which each model died, but for those that were in reserve."""
    joined: bool = False
    """Whether it was ever part of another unit."""

    def worth(self, wounds: float) -> float:
        """So many of its Wounds, in points."""
        return self.points * wounds / self.wounds if self.wounds else 0.0


class Ledger(Struct, frozen=True, omit_defaults=True):
    """A battle, by army and not by seat. The table is turned so that the first army's zone is at the origin's side."""

    mission: str
    """Its full name."""
    first: int | None
    """The army that took the first turn, if there was one."""
    scores: tuple[tuple[int, ...], ...]
    """The armies' Victory points at the end of each round. The last has those scored as the battle ended."""
    objectives: tuple[tuple[str, tuple[int, ...]], ...]
    """The armies' Victory points from each objective."""
    units: tuple[Account, ...]
    """Army by army, as listed."""
    table: tuple[float, float]
    map: str = ""
    zones: tuple[Outline, ...] = ()
    """Each army's deployment zone."""
    unapplied: tuple[str, ...] = ()
    walls: tuple[Outline, ...] = ()

    @property
    def vp(self) -> tuple[int, ...]:
        """The final score."""
        return self.scores[-1]

    def dealt(self) -> list[Damage]:
        """The damage that each unit did to the enemy."""
        wounds, worth = [0.0] * len(self.units), [0.0] * len(self.units)
        for victim in self.units:
            for by, lost in victim.harmed_by:
                wounds[by] += lost
                worth[by] += victim.worth(lost)
        return list(map(Damage, wounds, worth))
