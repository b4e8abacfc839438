"""A battle as it is stored: its set-up, its events, and a checkpoint from which it can go on.

The file is JSON Lines: a heading with the format's version and the set-up, one line for each event, and the checkpoint.
"""

from collections.abc import Sequence
from pathlib import Path
from typing import TypeAlias

import msgspec
from msgspec import Struct

from wartable import files
from wartable.dice import SeededDice
from wartable.engine.answers import Answer
from wartable.engine.events import Event, Mustered
from wartable.engine.setup import Setup
from wartable.engine.state import State
from wartable.errors import BadInputError

FORMAT = "wartable record"
VERSION = 1

Throws: TypeAlias = tuple[tuple[str, tuple[int, ...]], ...]
"""Batches of dice, each with its purpose."""


class Exchange(Struct, frozen=True):
    """A stretch of an activation: an answer, the dice that followed it, and the Decision that came next."""

    answer: Answer | None
    """None for the stretch before the first Decision."""
    dice: Throws
    then_asked: int
    """That Decision's fingerprint."""


class Checkpoint(Struct, frozen=True):
    """The state at the start of the activation in progress, and the way from there to the present."""

    state: State
    events: int
    """How many events there were then."""
    exchanges: tuple[Exchange, ...]
    dice: SeededDice
    """The dice as they are now."""


class Record(Struct, frozen=True):
    """A battle, finished or not. Viewing it needs only the set-up and the events."""

    setup: Setup
    events: tuple[Event, ...]
    checkpoint: Checkpoint


class _Version(Struct):
    format: str
    version: int


class _Heading(_Version):
    setup: Setup


def shared_start(one: Sequence[object], other: Sequence[object]) -> int:
    """For how many entries two histories agree."""
    differences = (index for index, (a, b) in enumerate(zip(one, other, strict=False)) if a is not b and a != b)
    return next(differences, min(len(one), len(other)))


def write_record(record: Record, path: Path) -> None:
    """Store a record."""
    files.write_bytes(path, encode_record(record))


def encode_record(record: Record) -> bytes:
    """The content of a record's file."""
    lines = [_Heading(FORMAT, VERSION, record.setup), *record.events, record.checkpoint]
    return msgspec.json.Encoder().encode_lines(lines)


def read_record(path: Path) -> Record:
    """Read a record of this or an earlier version."""
    return decode_record(files.read_bytes(path), str(path))


def decode_record(content: bytes, source: str) -> Record:
    """The record in a file's content."""
    heading, *lines = files.as_text(content, source).strip().split("\n")
    _check_version(heading, source)
    decode_event = msgspec.json.Decoder(Event).decode
    number = 1
    try:
        setup = msgspec.json.decode(heading, type=_Heading).setup
        events = []
        for number, line in enumerate(lines[:-1], start=2):  # noqa: B007 - the error names the line
            events.append(decode_event(line))
        number = len(lines) + 1
        checkpoint = msgspec.json.decode(lines[-1] if lines else "", type=Checkpoint)
    except (msgspec.DecodeError, RecursionError) as error:
        raise BadInputError(f"{source}: the record is cut off or damaged at line {number}: {error}.") from error
    if not events or not isinstance(events[0], Mustered):
        raise BadInputError(f"{source}: the record is damaged: it does not begin with the armies' muster.")
    return Record(setup, tuple(events), checkpoint)


def _check_version(heading: str, source: str) -> None:
    try:
        found = msgspec.json.decode(heading, type=_Version)
    except (msgspec.DecodeError, RecursionError):
        found = None
    if found is None or found.format != FORMAT or found.version < 1:
        raise BadInputError(
            f"{source}: this is not a battle record, or it is cut off. `wartable battle --record FILE` writes one."
        )
    if found.version > VERSION:
        raise BadInputError(
            f"{source}: the record is of version {found.version}, and this wartable reads up to {VERSION}. Upgrade it."
        )
