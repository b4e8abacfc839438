"""The answers to Decisions, and how a wrong one is refused. Records hold answers."""

from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

import msgspec
from msgspec import Struct

from wartable.errors import WartableError
from wartable.table.marching import Steps
from wartable.table.measure import Point


class _Answer(Struct, frozen=True, tag_field="answer", tag=True):
    pass


class Picked(_Answer, frozen=True):
    """Options, by their indices."""

    options: tuple[int, ...]


class Shared(_Answer, frozen=True):
    """How many of a total go to each option."""

    shares: tuple[int, ...]


class Pointed(_Answer, frozen=True):
    """A point on the table."""

    point: Point


class Arranged(_Answer, frozen=True):
    """Models' paths in the order in which they move; for models being set down, one position each."""

    steps: Steps


class Thrown(_Answer, frozen=True):
    """The faces of real dice."""

    faces: tuple[int, ...]


Answer: TypeAlias = Picked | Shared | Pointed | Arranged | Thrown
_decode = msgspec.msgpack.Decoder(Answer).decode


def as_stored(answer: object) -> Answer | None:
    """An answer as a record would give it back; None if it is not one, or holds a value of the wrong type."""
    try:
        stored: Answer = _decode(msgspec.msgpack.encode(answer))
    except (msgspec.MsgspecError, TypeError, OverflowError):
        return None
    return stored


class Fault(NamedTuple):
    """One way in which an answer breaks a rule."""

    rule: str
    reason: str

    def __str__(self) -> str:
        return f"{self.reason} ({self.rule})"


class IllegalAnswerError(WartableError):
    """An answer breaks a rule. The battle is as it was, and the Decision is still open."""

    def __init__(self, faults: Sequence[Fault]) -> None:
        super().__init__("; ".join(map(str, faults)))
        self.faults = tuple(faults)
