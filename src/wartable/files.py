"""Reading and writing players' files, with errors that name the file."""

import io
import os
import re
import textwrap
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import charset_normalizer
import platformdirs

from wartable.errors import BadInputError
from wartable.typed_toml import made_strict

MEGABYTE = 2**20
LARGEST_TOML = MEGABYTE
DEEPEST_NESTING = 60
_LONGEST_QUOTATION = 200
_IF_IN_USE = "Close any program that has it open"
"""Windows lets no file that is open be replaced or deleted."""
_TOO_DEEP = f"nested over {DEEPEST_NESTING} levels deep. Check that it is the right file."
_DEEP_KEY = re.compile(
    rf"""\.(?:[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+\.){{{DEEPEST_NESTING - 1}}}"""
)
"""A dotted key costs the TOML parser the square of its length, in time and in memory."""


def home_folder() -> Path:
    """Where everything is stored: $WARTABLE_HOME, or else the user's data folder."""
    return Path(os.environ.get("WARTABLE_HOME") or platformdirs.user_data_path("wartable", appauthor=False))


def read_bytes(path: Path, largest: int | None = None) -> bytes:
    """The content of a file that exists, is not empty and has no more than `largest` bytes."""
    try:
        with path.open("rb") as file:
            content = file.read(-1 if largest is None else largest + 1)
    except OSError as error:
        raise BadInputError(f"{path}: cannot be read: {error.strerror}. Check the path.") from error
    return checked(content, str(path), largest)


def checked(content: bytes, source: str, largest: int | None = None) -> bytes:
    """A file's content, if it is not empty and has no more than `largest` bytes."""
    if largest is not None:
        _check_length(len(content), largest, source)
    if not content or content.isspace():
        raise BadInputError(f"{source}: the file is empty. Save or export it again.")
    return content


def _check_length(length: int, largest: int, source: str) -> None:
    if length > largest:
        raise BadInputError(f"{source}: the file is over {largest / MEGABYTE:g} MB. Check that it is the right one.")


def as_text(content: bytes, source: str) -> str:
    """The text in a file's bytes, in whichever of the encodings and line ends that players' editors use."""
    # The smallest sample and a threshold never met: the first encoding that fits wins, however odd the text looks.
    match = charset_normalizer.from_bytes(
        content, steps=1, chunk_size=1, threshold=10.0, cp_isolation=["utf_8", "utf_16", "utf_32", "cp1252"]
    ).best()
    if match is None:
        raise BadInputError(f"{source}: this is not a text file. Save it as UTF-8 text.")
    return io.IncrementalNewlineDecoder(None, translate=True).decode(str(match), final=True)


def as_toml(text: str, source: str) -> dict[str, Any]:
    """The tables of a TOML document."""
    _check_length(len(text), LARGEST_TOML, source)
    if _DEEP_KEY.search(strict := made_strict(text)):
        raise BadInputError(f"{source}: not valid TOML: a key is {_TOO_DEEP}")
    try:
        return tomllib.loads(strict)
    except RecursionError as error:
        raise BadInputError(f"{source}: not valid TOML: a value is {_TOO_DEEP}") from error
    except ValueError as error:
        raise BadInputError(f"{source}: not valid TOML: {error}. {_way_out(text, str(error))}") from error


def _way_out(text: str, complaint: str) -> str:
    """The line that the parser complains of, and the likeliest way to mend it."""
    if (place := re.search(r"\(at line (\d+), column \d+\)$", complaint)) is None:
        return "Mend its end, or check it is not cut off."
    line = text.split("\n")[int(place[1]) - 1]
    if "\0" in line:
        return "That line is not plain text. Save it as UTF-8 text."
    if re.search(r"\\\w", line):
        advice = "Put text that has a backslash, such as a path, in 'single quotes'."
    elif complaint.startswith("Cannot"):
        advice = "That key or heading is given twice. Remove one."
    else:
        advice = "Check its quotes, commas and brackets, and that the file is not cut off."
    return f"The line is: {textwrap.shorten(line, _LONGEST_QUOTATION)} - {advice}"


def make_folder(folder: Path) -> None:
    """Make a folder, unless it is there."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise BadInputError(f"{folder}: cannot be made: {error.strerror}. Check the path and the disk.") from error


def write_bytes(path: Path, content: bytes) -> None:
    """Write a whole file, or leave the one already there as it was."""
    with _draft_of(path) as draft:
        with draft.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())  # some disks say that they are full only now
        draft.replace(path)


def check_writable(path: Path) -> None:
    """Refuse a file that could not be written, and change nothing."""
    with _draft_of(path) as draft:
        if path.exists():
            path.open("ab").close()
        draft.touch()


def remove(path: Path) -> None:
    """Delete a file, if it is there."""
    try:
        path.unlink(missing_ok=True)
    except OSError as error:
        raise BadInputError(f"{path}: cannot be deleted: {error.strerror}. {_IF_IN_USE}, and try again.") from error


@contextmanager
def _draft_of(path: Path) -> Iterator[Path]:
    """A place beside a file, which is left empty again. A failure there is blamed on the file."""
    draft = path.parent / f".{path.name}.part"
    try:
        try:
            yield draft
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        may_be_in_use = isinstance(error, PermissionError) and os.path.isfile(path)  # noqa: PTH113 - it never raises
        advice = f"{_IF_IN_USE}, or choose another place." if may_be_in_use else "Choose another place."
        raise BadInputError(f"{path}: cannot be written: {error.strerror}. {advice}") from error
