"""The pages that a secret link opens."""

from http import HTTPStatus

from fastapi import APIRouter, HTTPException, Request, Response
from fastapi.responses import RedirectResponse

from wartable.engine.record import encode_record
from wartable.web.server.dependencies import GamesHere, SiteHere
from wartable.web.server.pages import download, render, replay_response

router = APIRouter()
_A_YEAR = 365 * 24 * 60 * 60


@router.get("/owner/{secret}")
def let_the_owner_in(request: Request, secret: str, site: SiteHere) -> Response:
    """Trade the owner's secret for a cookie, so that it does not stay in the address bar."""
    if not site.is_owner_secret(secret):
        raise HTTPException(HTTPStatus.FORBIDDEN, "That is not the owner's link. `wartable play` prints it.")
    is_encrypted = site.public_origin == f"https://{request.headers['host'].lower()}"
    response = RedirectResponse("/", HTTPStatus.SEE_OTHER)
    response.set_cookie(site.cookie, secret, max_age=_A_YEAR, httponly=True, samesite="lax", secure=is_encrypted)
    return response


@router.get("/play/{secret}")
def tabletop(request: Request, secret: str, games: GamesHere) -> Response:
    """The game's page."""
    game = games.seat(secret).game
    progress = games.listing(game).progress
    ways = {"link": f"/play/{secret}", "campaign": request.app.state.clerk.way_back(game)}
    return render(request, "play.html", mission=progress.mission, armies=progress.armies, game=game, **ways)


@router.get("/play/{secret}/export")
def export(secret: str, games: GamesHere) -> Response:
    """The game's record, as far as this seat may know it."""
    seat = games.seat(secret)
    record = games.seen_from(seat)
    return download(encode_record(record), f"{record.setup.mission}-{seat.game}.record")


@router.get("/play/{secret}/replay")
def replay(secret: str, games: GamesHere) -> Response:
    """The game so far, as this seat has seen it."""
    seat = games.seat(secret)
    return replay_response(games.seen_from(seat))
