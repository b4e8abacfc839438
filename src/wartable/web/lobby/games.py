"""The pages that list, import, hand out, replay and delete saved games."""

from typing import Any, NamedTuple

from fastapi import APIRouter, Response, UploadFile

from wartable.engine.record import DamagedRecordError
from wartable.errors import BadInputError
from wartable.store.database import StoreError
from wartable.store.games import NoSuchGameError
from wartable.store.saved import Listing, Unreadable
from wartable.web.lobby.exchange import Posted, Visiting, see
from wartable.web.lobby.shelf import slug
from wartable.web.server.dependencies import GamesHere
from wartable.web.server.games import Games
from wartable.web.server.pages import download, replay_response

router = APIRouter(prefix="/games")


class Described(NamedTuple):
    """A game in a list, with the way back into it."""

    listing: Listing
    way_in: str
    """The path of its first link, which is the seat of the player who set it up."""


def described(listing: Listing, games: Games) -> Described:
    """A listing with its way in."""
    return Described(listing, games.links(listing.id)[0].path)


@router.get("")
def list_games(visit: Visiting, games: GamesHere) -> Response:
    """The saved games."""
    return visit.page("games", **_all(games))


@router.post("/import")
def import_game(visit: Visiting, games: GamesHere, posted: Posted, file: UploadFile) -> Response:
    """Keep a record as a saved game. A finished battle goes straight to its replay."""
    try:
        game = games.adopt(file.file.read(), file.filename or "The file", one_screen="one screen" in posted)
    except BadInputError as error:
        if isinstance(error, DamagedRecordError) and error.sound:
            error = BadInputError(f"{error} It cannot be played on, but `wartable replay` shows it up to there.")
        return visit.refusal("games", error, **_all(games))
    return see(f"/games/{game}/{'replay' if games.listing(game).progress.outcome else 'links'}")


@router.get("/{game}/links")
def links(visit: Visiting, games: GamesHere, game: str) -> Response:
    """A game's secret links."""
    return visit.page("links", progress=games.listing(game).progress, links=games.links(game))


@router.get("/{game}/replay")
def replay(games: GamesHere, game: str) -> Response:
    """A game so far, as its spectators may know it."""
    return replay_response(games.public_record(game))


@router.get("/{game}/export")
def export(games: GamesHere, game: str) -> Response:
    """A game as a record."""
    try:
        name = "-v-".join(slug(army) or "army" for army in games.listing(game).progress.armies)
    except (StoreError, NoSuchGameError):
        name = "damaged"
    return download(games.export(game), f"{name}.record")


@router.post("/{game}/delete")
def delete(games: GamesHere, game: str) -> Response:
    """Delete a game. Its links stop working."""
    games.delete(game)
    return see("/games")


def _all(games: Games) -> dict[str, Any]:
    listed = games.listed()
    return {
        "games": [described(each, games) for each in listed if isinstance(each, Listing)],
        "unreadable": {each.id: each.fault for each in listed if isinstance(each, Unreadable)},
    }
