"""A commander's particulars, which they or the organiser can change, and the armies that they can choose from."""

from http import HTTPStatus
from typing import Annotated, TypeAlias

from fastapi import APIRouter, Depends, HTTPException, Request, Response
from msgspec.structs import replace
from starlette.datastructures import UploadFile

from wartable.armies.army import Army
from wartable.campaigns.amending import amend
from wartable.campaigns.charter import ORGANISER, Commander
from wartable.campaigns.kinds import kind_named
from wartable.errors import BadInputError, naming
from wartable.rulesets.armies import army_in, validate
from wartable.web.campaigns.readers import Reader, Reading
from wartable.web.lobby.exchange import Posted, see
from wartable.web.lobby.fields import Fields
from wartable.web.lobby.library import Library, LibraryHere
from wartable.web.server.guard import allow_a_full_upload

router = APIRouter()


async def _uploads(request: Request, _: Posted) -> dict[str, tuple[bytes, str]]:
    files = [(name, file) for name, file in (await request.form()).items() if isinstance(file, UploadFile)]
    return {name: (await file.read(), file.filename) for name, file in files if file.filename}


Uploads: TypeAlias = Annotated[dict[str, tuple[bytes, str]], Depends(_uploads)]
"""The content and the name of each file that was chosen, by its field."""


def _admit_rosters(request: Request, reader: Reading) -> None:
    if reader.report.reader is not None:
        allow_a_full_upload(request)


TAKES_ROSTERS = (Depends(_admit_rosters),)
"""For a route to which a commander or the organiser may send as much as the lobby takes. It acts before any is read."""


def armies_for(kind: str, library: Library) -> dict[str, Army]:
    """Those in the lobby that can fight in a kind of campaign, by their keys."""
    ruleset = kind_named(kind).ruleset
    return {key: army for each in library.army_menu().values() for key, army in each.items() if army.ruleset == ruleset}


def uploaded_army(content: bytes, source: str) -> Army:
    """The army in a roster or an army file, with every value understood."""
    army = army_in(content, source)
    with naming(source):
        validate(army)
    return army


@router.get("/commanders/{number}")
def particulars(reader: Reading, library: LibraryHere, number: int) -> Response:
    """The form, as things stand."""
    commander = _commander(reader, number)
    return _page(reader, library, number, Fields([("name", commander.name), ("own dice", "on" * commander.own_dice)]))


@router.post("/commanders/{number}", dependencies=TAKES_ROSTERS)
def change_particulars(
    reader: Reading, library: LibraryHere, posted: Posted, uploads: Uploads, number: int
) -> Response:
    """Change a name, a usual army or who throws the dice."""
    commander = _commander(reader, number)
    try:
        army = library.playable_army(posted.text("army")) if "army" in posted else commander.army
        army = uploaded_army(*uploads["file"]) if "file" in uploads else army
        changed = replace(commander, name=posted.text("name"), army=army, own_dice="own dice" in posted)
        reader.change(lambda campaign, by: amend(campaign, number, changed, by))
    except BadInputError as error:
        return _page(reader, library, number, posted, error)
    return see(reader.path)


def _commander(reader: Reader, number: int) -> Commander:
    commanders = reader.campaign.charter.commanders
    if reader.number not in (number, ORGANISER) or number not in range(len(commanders)):
        raise HTTPException(HTTPStatus.FORBIDDEN, "That is for the commander, or for the campaign's organiser.")
    return commanders[number]


def _page(reader: Reader, library: Library, number: int, typed: Fields, problem: Exception | None = None) -> Response:
    armies = armies_for(reader.report.kind, library)
    return reader.page("commander", problem, commander=_commander(reader, number), armies=armies, typed=typed)
