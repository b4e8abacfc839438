"""What people enter. It is stored, so add fields with defaults and change none."""

from enum import StrEnum
from typing import TypeAlias

from msgspec import Struct

from wartable.engine.campaigning import Debrief


class _Answer(Struct, frozen=True, tag=str.lower, omit_defaults=True, forbid_unknown_fields=True):
    pass


class Chosen(_Answer, frozen=True):
    """The ids of some options."""

    ids: tuple[str, ...]


class Rolled(_Answer, frozen=True):
    """The faces of some D6."""

    faces: tuple[int, ...]


class Excuse(StrEnum):
    """What becomes of an absentee's battle."""

    BYE = "bye"
    FORFEIT = "forfeit"
    SUBSTITUTE = "substitute"


class Absence(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A commander who misses a round."""

    commander: int
    excuse: Excuse
    substitute: str = ""
    """The name of whoever plays in their place."""


class Paired(_Answer, frozen=True):
    """Who meets whom in a round, the first side's commander first. Anyone left over has a bye."""

    pairs: tuple[tuple[int, int], ...]
    absences: tuple[Absence, ...] = ()


class Venue(StrEnum):
    """Where a battle was fought."""

    TABLE = "at a real table"
    PAGE = "in the page"
    BOTS = "by bots"


class Result(_Answer, frozen=True):
    """How a battle ended. The winner and the Victory Points go by the order of its fixture's two teams."""

    winner: int | None
    vp: tuple[int, int] | None = None
    outright: bool = False
    """Whether a concession or the mission's own conditions decided it, whatever the Victory Points."""
    debriefs: tuple[Debrief, ...] = ()
    """One for each seat, or none if there is nothing to report."""
    venue: Venue = Venue.TABLE
    game: str = ""
    """The id of the stored game, if it was fought in wartable."""

    def debrief(self, seat: int) -> Debrief:
        """What is reported of one army."""
        return self.debriefs[seat] if self.debriefs else Debrief()


Answer: TypeAlias = Chosen | Rolled | Paired | Result
