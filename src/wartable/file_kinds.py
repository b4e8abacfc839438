"""Telling a player that a file is not of the kind that was asked for, and what to give instead."""

from collections.abc import Mapping
from enum import StrEnum

from wartable.errors import BadInputError
from wartable.typography import key_form

EXPORT_INSTEAD = "Export the list from BattleScribe or New Recruit as .rosz, .ros or .json."
_AS_PLAIN_TEXT = "Save it as plain UTF-8 text."


class FileKind(StrEnum):
    """What a player's file describes."""

    ARMY = "an army"
    TABLE = "a table"
    MISSION = "a mission"


_TELLING_KEYS = {
    FileKind.ARMY: {"units", "extends", "weapons"},
    FileKind.TABLE: {"piece", "tiles", "size"},
    FileKind.MISSION: {"scoring", "objectives", "zones", "victory", "briefing"},
}
_OTHER_FORMATS = {
    (b"%PDF",): "a PDF",
    (b"\x89PNG", b"\xff\xd8\xff"): "a picture",
    (b"{\\rtf", b"\xd0\xcf\x11\xe0"): "a word processor's or a spreadsheet's document",
}
_ZIPPED_DOCUMENT = (b"[Content_Types].xml", b"application/vnd.oasis")
_ROSTER = (b"<?xml", b"<roster", b'{"roster"', b"PK\x03\x04")


def check_format(content: bytes, wanted: FileKind) -> None:
    """Refuse what its first bytes show to be some other sort of file."""
    start = content[:200]
    found = next((name for marks, name in _OTHER_FORMATS.items() if start.startswith(marks)), None)
    if start.startswith(b"PK") and any(mark in start for mark in _ZIPPED_DOCUMENT):
        found = "a word processor's or a spreadsheet's document"
    if found:
        advice = f"{EXPORT_INSTEAD} Save an army file as plain text." if wanted is FileKind.ARMY else _AS_PLAIN_TEXT
        raise BadInputError(f"this is {found}, which wartable cannot read. {advice}")
    if start.startswith(b'{"format":"wartable record"'):
        raise BadInputError(f"this is a battle's record, not {wanted}. Open it with: wartable replay")
    if wanted is not FileKind.ARMY and start.startswith(_ROSTER):
        raise BadInputError(f"this looks like a roster, not {wanted}. Give it as an army.")


def check_kind(document: Mapping[str, object], wanted: FileKind) -> None:
    """Refuse a TOML file whose keys are those of another kind."""
    keys = set(map(key_form, document))
    kinds = [kind for kind, telling in _TELLING_KEYS.items() if keys & telling]
    if kinds and wanted not in kinds:
        raise BadInputError(f"this is {kinds[0]} file, not {wanted} file. Give it as {kinds[0]}.")
