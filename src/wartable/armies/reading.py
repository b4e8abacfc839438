"""Opening an army list of any kind. The kind is told from the content, never from the file's name."""

import io
import os.path
import re
import zipfile
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any

from wartable.armies.army import Army
from wartable.armies.army_file import army_from_toml, ruleset_of
from wartable.armies.catalogue import NO_CATALOGUE, Catalogue
from wartable.armies.extension import Extension, extended_file
from wartable.armies.limits import LARGEST_FILE, MOST_FILES_IN_A_ZIP, at_most
from wartable.armies.roster import Roster
from wartable.armies.roster_file import roster_from_json, roster_from_xml
from wartable.errors import BadInputError, naming
from wartable.file_kinds import EXPORT_INSTEAD, FileKind, check_format, check_kind
from wartable.files import LARGEST_TOML, MEGABYTE, as_text, as_toml, checked, read_bytes
from wartable.typography import INVISIBLE

_ZIP = b"PK\x03\x04"
_ZIP_ENTRY = b"PK\x01\x02"
_ZIP_FAULTS = (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError)
_ADDED_BY_ARCHIVERS = re.compile(r"__MACOSX|(?:^|/)(?:\.DS_Store|desktop\.ini|Thumbs\.db)$", re.IGNORECASE)
_HTML = re.compile(r"<(?:!doctype\s+html|html|head|body|div|meta|style|table|h[1-6]|p|b|br|ul)\b", re.IGNORECASE)
_TOML_LINE = re.compile(
    r"^[^\w\n]*+(?:(?:version|ruleset|extends|name|rules|size|kind)[^\w\n=]*+=|(?<=\[)(?:units|weapons)[].])",
    re.MULTILINE | re.IGNORECASE,
)


def read_list(path: Path, check_ruleset: Callable[[str], Catalogue] | None = None) -> Army | Roster | Extension:
    """The army file or roster at a path.

    `check_ruleset` is given an army file's ruleset before the rest is read. It raises to turn the file away,
    or gives the ruleset's built-in units.
    """
    document = _roster_or_tables(read_bytes(path, LARGEST_FILE), str(path))
    if isinstance(document, Roster):
        return document
    with naming(path):
        if (extended := extended_file(document)) is not None:
            return Extension(_extended_roster(path.parent / extended), document)
        catalogue = check_ruleset(ruleset_of(document)) if check_ruleset else NO_CATALOGUE
        return army_from_toml(document, _name_of(path), catalogue)


def list_in(content: bytes, name: str, check_ruleset: Callable[[str], Catalogue]) -> Army | Roster:
    """The army file or roster in the content of a file that was sent alone, and so can extend no other."""
    document = _roster_or_tables(checked(content, name, LARGEST_FILE), name)
    if isinstance(document, Roster):
        return document
    with naming(name):
        if extended_file(document) is not None:
            raise BadInputError("it extends a roster, which is another file. Make them one: wartable army convert")
        return army_from_toml(document, _name_of(Path(name)), check_ruleset(ruleset_of(document)))


def _name_of(path: Path) -> str:
    """The name of an army that gives none. A file's name may hold bytes that are no text."""
    return path.stem.encode(errors="replace").decode()


def _extended_roster(path: Path) -> Roster:
    if not os.path.isfile(path):  # noqa: PTH113 - Path.is_file raises on a name that is too long
        raise BadInputError(
            f"'extends' names {path}, and there is no such file. Give its path from this file's folder."
        )
    roster = _roster_or_tables(read_bytes(path, LARGEST_FILE), str(path))
    if not isinstance(roster, Roster):
        raise BadInputError(f"'extends' must name a roster, and {path} is an army file. Edit that file instead.")
    return roster


def _roster_or_tables(content: bytes, source: str) -> Roster | dict[str, Any]:
    with naming(source):
        check_format(content, FileKind.ARMY)
        content = _unzipped(content) if content.startswith(_ZIP) else content
    text = as_text(content, source)
    with naming(source):
        if (roster := _roster(text.lstrip(INVISIBLE).lstrip())) is not None:
            return roster
    document = as_toml(text, source)
    with naming(source):
        check_kind(document, FileKind.ARMY)
    return document


def _roster(text: str) -> Roster | None:
    """The roster in a text, or None if the text is meant as an army file."""
    if text.startswith("<") and _HTML.search(text, endpos=1000):
        raise BadInputError(f"this is a web page, and wartable cannot read an HTML export. {EXPORT_INSTEAD}")
    if text.startswith("<"):
        return roster_from_xml(text)
    if text.startswith("{"):
        return roster_from_json(text)
    if _TOML_LINE.search(text, endpos=LARGEST_TOML):
        return None
    raise BadInputError(
        f"this is neither a roster nor an army file. A text export holds no profiles. {EXPORT_INSTEAD} If it is an "
        "army file, it is in an encoding that cannot be told. Save it as UTF-8 text."
    )


def _unzipped(content: bytes) -> bytes:
    """The one file in a .rosz, leaving out the folders and hidden files that archivers add."""
    at_most(MOST_FILES_IN_A_ZIP, content.count(_ZIP_ENTRY), "files in a zip")
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            listed = (each for each in archive.infolist() if not each.is_dir())
            files = [each for each in listed if not _ADDED_BY_ARCHIVERS.search(each.filename)]
            if len(files) != 1:
                raise BadInputError(f"this zip holds {len(files)} files, and a .rosz holds one. {EXPORT_INSTEAD}")
            if files[0].compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise BadInputError(f"this zip is not compressed the way that a .rosz is. {EXPORT_INSTEAD}")
            with archive.open(files[0]) as file:
                unpacked = file.read(LARGEST_FILE + 1)
    except _ZIP_FAULTS as error:
        raise BadInputError(f"the zipped roster is cut off or damaged ({error}). Export it again.") from error
    if len(unpacked) > LARGEST_FILE:
        raise BadInputError(f"it unpacks to over {LARGEST_FILE // MEGABYTE} MB. Check that it is the right file.")
    if unpacked.startswith(_ZIP):
        raise BadInputError(f"this zip holds another, '{files[0].filename}'. Unzip it, and give that file.")
    return unpacked
