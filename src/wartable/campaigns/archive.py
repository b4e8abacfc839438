"""A campaign as one JSON file, to keep or to take to another machine. It holds every secret."""

import hashlib
import json
from typing import Any

import msgspec
from msgspec import Struct

from wartable import files
from wartable.campaigns.charter import ORGANISER
from wartable.campaigns.founding import check_charter
from wartable.campaigns.journal import VERSION, Campaign
from wartable.campaigns.reports import report
from wartable.campaigns.secretary import MOST_ENTRIES
from wartable.engine.bounds import check_bounds
from wartable.errors import BadInputError, naming
from wartable.rulesets.armies import validate

FORMAT = "wartable campaign"
LARGEST_FILE = 20 * files.MEGABYTE
_UNREADABLE = (msgspec.DecodeError, UnicodeError, RecursionError)
_WAY_OUT = "Use another copy, or export it again."


class _Version(Struct):
    format: str
    version: int


class _Archive(_Version, forbid_unknown_fields=True):
    checksum: str
    campaign: dict[str, Any]


def exported(campaign: Campaign) -> bytes:
    """The content of a campaign's file. It is ASCII, which no editor's choice of encoding can spoil."""
    document = json.loads(msgspec.json.encode(campaign))
    archive = _Archive(FORMAT, VERSION, checksum(document), document)
    return json.dumps(msgspec.to_builtins(archive), indent=1).encode() + b"\n"


def imported(content: bytes, source: str) -> Campaign:
    """The campaign in a file's content, if it is whole, as it was exported, and can be played on."""
    text = files.as_text(files.checked(content, source, LARGEST_FILE), source)
    with naming(source):
        _check_version(text)
        try:
            archive = msgspec.json.decode(text, type=_Archive)
            if archive.checksum != checksum(archive.campaign):
                raise BadInputError(
                    f"the campaign has been edited or damaged since it was exported: its checksum is wrong. {_WAY_OUT}"
                )
            campaign = msgspec.convert(archive.campaign, Campaign)
        except _UNREADABLE as error:
            raise _damaged(error) from error
        _check_playable(campaign)
    return campaign


def checksum(document: dict[str, Any]) -> str:
    """Of a document's values alone, however they are laid out."""
    return hashlib.sha256(json.dumps(document, sort_keys=True).encode()).hexdigest()


def _check_version(text: str) -> None:
    try:
        found = msgspec.json.decode(text, type=_Version)
    except _UNREADABLE as error:
        if f'"{FORMAT}"' in text:
            raise _damaged(error) from error
        found = None
    if found is None or found.format != FORMAT or found.version < 1:
        raise BadInputError("this is not a campaign's file. `wartable campaign export` writes one.")
    if found.version > VERSION:
        raise BadInputError(
            f"the campaign is of version {found.version}, and this wartable reads up to {VERSION}. Upgrade it."
        )


def _check_playable(campaign: Campaign) -> None:
    commanders = campaign.charter.commanders
    check_charter(campaign.charter)
    for each in commanders:
        if each.army:
            with naming(f"{each.name}'s army"):
                check_bounds([each.army], None)
                validate(each.army)
    if len(campaign.journal) > MOST_ENTRIES:
        raise _damaged(f"it has over {MOST_ENTRIES:,} entries")
    for number, entry in enumerate(campaign.journal, start=1):
        if entry.by not in range(ORGANISER, len(commanders)):
            raise _damaged(f"entry {number} is by nobody who is in it")
    report(campaign, None)


def _damaged(cause: object) -> BadInputError:
    return BadInputError(f"the campaign is cut off or damaged: {cause}. {_WAY_OUT}")
