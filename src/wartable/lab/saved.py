"""A run as it is stored: added to as it goes, so that whatever ends it, it can go on.

The file is JSON Lines: a heading with the format's version and the batches, then a line for each battle number with
its result in every batch, and a line wherever the goal was set. A last line that is cut off is played again.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Self

import msgspec
from msgspec import Meta, Struct

from wartable import files
from wartable.engine.bounds import check_bounds
from wartable.errors import BadInputError
from wartable.lab.batch import Batch
from wartable.lab.release import release
from wartable.lab.results import Result

FORMAT = "wartable run"
VERSION = 1
_LONGEST_LINE = 64 * files.MEGABYTE


class Goal(Struct, frozen=True):
    """When a run is done: after so many battles of each batch, or sooner if its interval is narrow enough."""

    games: Annotated[int, Meta(ge=1)]
    precision: Annotated[float, Meta(gt=0)] | None = None
    """Half the width of that interval, in percentage points."""


class _Version(Struct):
    format: str
    version: int


class _Heading(_Version):
    release: str
    batches: tuple[Batch, ...]
    names: tuple[str, ...]
    goal: Goal

    def __post_init__(self) -> None:
        count = len(self.batches)
        is_paired = count % 2 == 0 and len(self.names) == 2 + count // 2 > 2
        if not (count == 1 or is_paired) or not all(len(each.armies) == len(each.bots) > 1 for each in self.batches):
            raise ValueError("its armies, bots and batches do not go together")


_decode_line = msgspec.json.Decoder(Goal | list[Result]).decode


@dataclass(frozen=True)
class SavedRun:
    """The file of a run, which has one batch or the `paired_batches` of a comparison."""

    path: Path
    batches: tuple[Batch, ...]
    names: tuple[str, ...]
    """What the player called the armies; in a comparison, the two versions and then the opponents."""
    release: str
    first_goal: Goal

    @classmethod
    def create(cls, path: Path, batches: Sequence[Batch], names: Sequence[str], goal: Goal) -> Self:
        """Start a file, with no battle in it."""
        legible = tuple(name.encode(errors="replace").decode() for name in names)
        heading = _Heading(FORMAT, VERSION, release(), tuple(batches), legible, goal)
        files.write_bytes(path, msgspec.json.encode(heading) + b"\n")
        return cls.open(path)

    @classmethod
    def open(cls, path: Path) -> Self:
        """Read the heading of a file of this or an earlier version."""
        with _blaming(path, "read"), path.open("rb") as file:
            line = file.readline(_LONGEST_LINE)
        _check_version(line, path)
        try:
            heading = msgspec.json.decode(line, type=_Heading)
            for batch in heading.batches:
                check_bounds(batch.armies, batch.table)
        except (ValueError, RecursionError, BadInputError) as error:
            cause = str(error).rstrip(".")
            raise BadInputError(f"{path}: the run is damaged at line 1: {cause}. Start it again.") from error
        return cls(path, heading.batches, heading.names, heading.release, heading.goal)

    def goal(self) -> Goal:
        """The goal that it was last given."""
        return [self.first_goal, *(line for line in self._lines() if isinstance(line, Goal))][-1]

    def rows(self) -> Iterator[list[Result]]:
        """For each battle number from 0, its result in every batch."""
        return (line for line in self._lines() if not isinstance(line, Goal))

    def add(self, line: Goal | list[Result]) -> None:
        """Store a new goal, or the next row."""
        with _blaming(self.path, "written"), self.path.open("ab") as file:
            file.write(msgspec.json.encode(line) + b"\n")

    def mend(self) -> None:
        """Drop a last line that is cut off, so that more can follow."""
        with _blaming(self.path, "written"), self.path.open("r+b") as file:
            file.truncate(sum(len(line) for line in file if line.endswith(b"\n")))

    def differences(self, batches: Sequence[Batch]) -> list[str]:
        """What it does not have in common with other batches."""
        if len(batches) != len(self.batches):
            return ["armies"]
        pairs = list(zip(self.batches, batches, strict=True))
        stored = msgspec.json.encode
        return [
            field.replace("_", " ")
            for field in Batch.__struct_fields__
            if any(stored(getattr(one, field)) != stored(getattr(other, field)) for one, other in pairs)
        ]

    def _lines(self) -> Iterator[Goal | list[Result]]:
        due = 0
        with _blaming(self.path, "read"), self.path.open("rb") as file:
            file.readline()
            for place, text in enumerate(file, start=2):
                if not text.endswith(b"\n"):
                    return
                try:
                    line = _decode_line(text)
                    is_new = isinstance(line, Goal) or self._is_next(line, due)
                except (ValueError, RecursionError) as error:
                    raise BadInputError(
                        f"{self.path}: the run is damaged at line {place}: {error}. Delete that line and those after "
                        "it, and their battles will be played again."
                    ) from error
                if is_new:
                    due += not isinstance(line, Goal)
                    yield line

    def _is_next(self, row: list[Result], due: int) -> bool:
        """A row may come twice, if two commands carried the run on at once."""
        if len(row) != len(self.batches) or row[0].number > due:
            raise ValueError("a battle is missing")
        if not all(set(each.winners) <= set(each.seats) == set(range(len(self.batches[0].armies))) for each in row):
            raise ValueError("it names an army that the run does not have")
        return row[0].number == due


@contextmanager
def _blaming(path: Path, done: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise BadInputError(f"{path}: cannot be {done}: {error.strerror}. Check the path and the disk.") from error


def _check_version(heading: bytes, path: Path) -> None:
    try:
        found = msgspec.json.decode(heading, type=_Version)
    except (ValueError, RecursionError):
        found = None
    if found is None or found.format != FORMAT or found.version < 1 or not heading.endswith(b"\n"):
        raise BadInputError(f"{path}: this is not a saved run. `wartable simulate --save NEW-FILE` writes one.")
    if found.version > VERSION:
        raise BadInputError(
            f"{path}: the run is of version {found.version}, and this wartable reads up to {VERSION}. Upgrade it."
        )
