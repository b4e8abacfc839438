"""Reading and writing players' files, with errors that name the file."""

import io
import os
import tomllib
from pathlib import Path
from typing import Any

import charset_normalizer
import platformdirs

from wartable.errors import BadInputError

MEGABYTE = 2**20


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
    if largest is not None and len(content) > largest:
        raise BadInputError(f"{source}: the file is over {largest / MEGABYTE:g} MB. Check that it is the right one.")
    if not content.strip():
        raise BadInputError(f"{source}: the file is empty. Save or export it again.")
    return content


def as_text(content: bytes, source: str) -> str:
    """The text in a file's bytes, in whichever of the encodings and line ends that players' editors use."""
    # The smallest sample and a threshold never met: the first encoding that fits wins, however odd the text looks.
    match = charset_normalizer.from_bytes(
        content, steps=1, chunk_size=1, threshold=10.0, cp_isolation=["utf_8", "utf_16", "cp1252"]
    ).best()
    if match is None:
        raise BadInputError(f"{source}: this is not a text file. Save it as UTF-8 text.")
    return io.StringIO(str(match), newline=None).read()


def as_toml(text: str, source: str) -> dict[str, Any]:
    """The tables of a TOML document."""
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise BadInputError(
            f"{source}: not valid TOML: {error}. Mend that line, or check it is not cut off."
        ) from error


def write_bytes(path: Path, content: bytes) -> None:
    """Write a whole file, or leave the one already there as it was."""
    draft = path.parent / f".{path.name}.part"
    try:
        try:
            draft.write_bytes(content)
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise BadInputError(f"{path}: cannot be written: {error.strerror}. Choose another place.") from error
