"""What an attack came to."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Toll:
    """The count at each step. Penetrating Hits count as wounds, and Hull Points as Wounds."""

    hits: int = 0
    wounds: int = 0
    """Before saves."""
    unsaved: int = 0
    lost: int = 0
    slain: int = 0

    def __add__(self, other: "Toll") -> "Toll":
        return Toll(
            self.hits + other.hits,
            self.wounds + other.wounds,
            self.unsaved + other.unsaved,
            self.lost + other.lost,
            self.slain + other.slain,
        )
