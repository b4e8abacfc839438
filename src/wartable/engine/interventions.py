"""What players may do to a battle by agreement, for a house rule or a rule that the engine does not apply.

Saved games hold these: add kinds, or fields with defaults, and change none.
"""

from typing import TypeAlias

from msgspec import Struct

from wartable.table.measure import Position

UMPIRE = "Umpire"
CONCESSION = "Concession"


class _Intervention(Struct, frozen=True, tag_field="action", tag=True):
    pass


class SetWounds(_Intervention, frozen=True):
    """A model has so many Wounds or Hull Points left: at least one, and no more than it began with."""

    model: int
    wounds: int
    part: str = ""
    """For a model that has parts, the one that is meant. It may be left with none."""


class SetShields(_Intervention, frozen=True):
    """A model has so many of its shields up."""

    model: int
    shields: int


class MoveByHand(_Intervention, frozen=True):
    """Models on the table are picked up and put down somewhere else."""

    places: tuple[tuple[int, Position], ...]


class RemoveModel(_Intervention, frozen=True):
    """A model is removed as a casualty."""

    model: int


class RestoreModel(_Intervention, frozen=True):
    """A casualty is put back on the table, with all its Wounds."""

    model: int
    position: Position


class AddModifier(_Intervention, frozen=True):
    """A unit gains a modifier or a special rule."""

    unit: int
    modifier: str
    lasts: str
    """'phase', 'turn', "owner's next turn" or 'battle'."""


class RemoveModifier(_Intervention, frozen=True):
    """A unit loses a modifier, or another status that is shown on it."""

    unit: int
    modifier: str


class ChangeScore(_Intervention, frozen=True):
    """A player gains Victory points, or loses them."""

    player: int
    by: int


Intervention: TypeAlias = (
    SetWounds | SetShields | MoveByHand | RemoveModel | RestoreModel | AddModifier | RemoveModifier | ChangeScore
)


class Agreement(Struct, frozen=True):
    """An umpire action to which every player has agreed."""

    intervention: Intervention
    by: int
    """The player who asked for it."""
    why: str = ""
