"""The pages that list, take in, show and hand out armies."""

from fastapi import APIRouter, Response, UploadFile
from msgspec.structs import replace

from wartable.armies.army_writer import army_as_toml
from wartable.errors import BadInputError
from wartable.rulesets.armies import army_in, catalogue, in_full
from wartable.web.lobby.army_edits import edition
from wartable.web.lobby.exchange import Visiting, see
from wartable.web.lobby.library import LibraryHere, starters
from wartable.web.lobby.review import review
from wartable.web.lobby.shelf import slug
from wartable.web.server.pages import download

router = APIRouter(prefix="/armies")


@router.get("")
def list_armies(visit: Visiting, library: LibraryHere) -> Response:
    """The player's armies, and the starters."""
    return visit.page("armies", stock=library.armies.stock(), starters=starters())


@router.post("")
def take_in(visit: Visiting, library: LibraryHere, file: UploadFile) -> Response:
    """Keep a roster or an army file. One with a value that is not understood is kept too, to be mended."""
    name = file.filename or "The file"
    try:
        army = army_in(file.file.read(), name)
        return see(f"/armies/{library.armies.add(army.name, army)}")
    except BadInputError as error:
        return visit.refusal("armies", error, stock=library.armies.stock(), starters=starters())


@router.get("/{key}")
def show(visit: Visiting, library: LibraryHere, key: str) -> Response:
    """An army as it is read. Printed, it is the unit cards."""
    army = library.army(key)
    found = review(army)
    shown = army if found.fault else in_full(army)
    own, built_in = key not in starters(), catalogue(army.ruleset).units
    return visit.page("army", key=key, army=shown, review=found, own=own, edition=edition(army), built_in=built_in)


@router.get("/{key}/file")
def army_file(library: LibraryHere, key: str) -> Response:
    """An army as an army file."""
    army = library.army(key)
    return download(army_as_toml(army).encode(), f"{slug(army.name) or 'army'}.toml")


@router.post("/{key}/copy")
def copy(library: LibraryHere, key: str) -> Response:
    """Keep a copy of an army, to be altered."""
    army = library.army(key)
    return see(f"/armies/{library.armies.add(army.name, replace(army, name=f'{army.name} (copy)'))}")


@router.post("/{key}/delete")
def delete(library: LibraryHere, key: str) -> Response:
    """Delete one of the player's armies. Saved games have their own copies."""
    library.armies.remove(key)
    return see("/armies")
