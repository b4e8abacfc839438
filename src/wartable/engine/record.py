"""A battle as it is stored: its set-up, its events, and a checkpoint from which it can go on.

The file is JSON Lines: a heading with the format's version and the set-up, one line for each event, and the checkpoint.
"""

import io
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import TypeAlias

import msgspec
from msgspec import Struct

from wartable import files
from wartable.dice import SeededDice
from wartable.engine.answers import Answer
from wartable.engine.bounds import check_bounds
from wartable.engine.events import Event, Mustered
from wartable.engine.setup import Setup
from wartable.engine.state import State
from wartable.engine.teams import MOST_IN_A_TEAM
from wartable.errors import BadInputError

FORMAT = "wartable record"
VERSION = 1
LARGEST_FILE = 64 * files.MEGABYTE
_UNREADABLE = (msgspec.DecodeError, UnicodeError, RecursionError)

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


class History(Struct, frozen=True):
    """All that is needed to view a battle or to audit it."""

    setup: Setup
    events: tuple[Event, ...]


class Record(History, frozen=True):
    """A battle, finished or not, which can go on."""

    checkpoint: Checkpoint


class DamagedRecordError(BadInputError):
    """A record is cut off or damaged. `sound` is the battle up to that place, unless even the muster is lost."""

    def __init__(self, message: str, sound: History | None = None) -> None:
        super().__init__(message)
        self.sound = sound if sound and sound.events else None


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
    return encode_lines(record.setup, [*record.events, record.checkpoint])


def encode_lines(setup: Setup, lines: Sequence[Event | Checkpoint]) -> bytes:
    """The content of a record's file, which is cut off unless its last line is a checkpoint."""
    return msgspec.json.Encoder().encode_lines([_Heading(FORMAT, VERSION, setup), *lines])


def read_record(path: Path) -> Record:
    """Read a record of this or an earlier version."""
    return decode_record(files.read_bytes(path, LARGEST_FILE), str(path))


def decode_record(content: bytes, source: str) -> Record:
    """The record in a file's content."""
    # One that no editor has saved again is taken a line at a time, so that a damaged byte spoils only its own.
    is_as_written = content.startswith(b'{"')
    lines = io.BytesIO((content if is_as_written else files.as_text(content, source).encode()).strip())
    setup, events = _setup_in(lines.readline(), source), list[Event]()
    decode_event = msgspec.json.Decoder(Event).decode
    try:
        line = lines.readline()
        while following := lines.readline():
            events.append(decode_event(line))
            line = following
        checkpoint = msgspec.json.decode(line, type=Checkpoint)
    except _UNREADABLE as error:
        number, cause = len(events) + 2, str(error)
        with suppress(*_UNREADABLE):
            events.append(decode_event(line))
            cause = "it ends there, with no checkpoint"
        sound = History(setup, tuple(events)) if _begins_with_muster(events) else None
        raise DamagedRecordError(_damaged_at(number, cause, source), sound) from error
    if not _begins_with_muster(events):
        raise DamagedRecordError(f"{source}: the record is damaged: it does not begin with the armies' muster.")
    return Record(setup, tuple(events), checkpoint)


def _begins_with_muster(events: Sequence[Event]) -> bool:
    return bool(events) and isinstance(events[0], Mustered)


def _damaged_at(line: int, cause: str, source: str) -> str:
    newer = " A newer wartable may have written it." if "`$.event`" in cause else ""
    return f"{source}: the record is cut off or damaged at line {line}: {cause.rstrip('.')}.{newer}"


def _setup_in(heading: bytes, source: str) -> Setup:
    _check_version(heading, source)
    try:
        setup = msgspec.json.decode(heading, type=_Heading).setup
        check_bounds(setup.armies, setup.table, allies=min(len(setup.commands), MOST_IN_A_TEAM) or 1)
    except (*_UNREADABLE, BadInputError) as error:
        raise DamagedRecordError(_damaged_at(1, str(error), source)) from error
    return setup


def _check_version(heading: bytes, source: str) -> None:
    try:
        found = msgspec.json.decode(heading, type=_Version)
    except _UNREADABLE:
        found = None
    if found is None or found.format != FORMAT or found.version < 1:
        raise BadInputError(
            f"{source}: this is not a battle record, or it is cut off. `wartable battle --record FILE` writes one."
        )
    if found.version > VERSION:
        raise BadInputError(
            f"{source}: the record is of version {found.version}, and this wartable reads up to {VERSION}. Upgrade it."
        )
