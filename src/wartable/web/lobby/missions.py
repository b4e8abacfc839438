"""The player's own missions."""

from fastapi import APIRouter, Response, UploadFile

from wartable.errors import BadInputError
from wartable.rulesets.armies import title_of
from wartable.rulesets.own_missions import mission_in
from wartable.rulesets.registry import mission_named
from wartable.web.lobby.exchange import Visiting, see
from wartable.web.lobby.library import Library, LibraryHere
from wartable.web.lobby.shelf import slug
from wartable.web.server.pages import download

router = APIRouter(prefix="/missions")


@router.get("")
def list_missions(visit: Visiting, library: LibraryHere) -> Response:
    """The player's missions."""
    return visit.page("missions", **_listing(library))


@router.post("")
def take_in(visit: Visiting, library: LibraryHere, file: UploadFile) -> Response:
    """Keep a mission file."""
    try:
        own = mission_in(file.file.read(), file.filename or "The file")
        library.missions.add(mission_named(own).name, own)
    except BadInputError as error:
        return visit.refusal("missions", error, **_listing(library))
    return see("/missions")


@router.get("/{key}/file")
def export(key: str, library: LibraryHere) -> Response:
    """A mission's file."""
    own = library.missions.get(key)
    return download(own.text.encode(), f"{slug(mission_named(own).name) or 'mission'}.toml")


@router.post("/{key}/delete")
def delete(key: str, library: LibraryHere) -> Response:
    """Forget a mission. Battles that have begun have copies of their own."""
    library.missions.remove(key)
    return see("/missions")


def _listing(library: Library) -> dict[str, object]:
    stock = library.missions.stock()
    kept = {key: (mission_named(own), title_of(own.ruleset)) for key, own in stock.sound.items()}
    return {"kept": kept, "damaged": stock.damaged}
