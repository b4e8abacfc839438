"""What a route can ask for."""

from http import HTTPStatus
from typing import Annotated, TypeAlias

from fastapi import Depends, HTTPException
from starlette.requests import HTTPConnection

from wartable.web.server.games import Games
from wartable.web.server.site import Site


async def _site(request: HTTPConnection) -> Site:
    site: Site = request.app.state.site
    return site


async def _games(request: HTTPConnection) -> Games:
    games: Games = request.app.state.games
    return games


SiteHere: TypeAlias = Annotated[Site, Depends(_site)]
GamesHere: TypeAlias = Annotated[Games, Depends(_games)]


async def _is_owner(request: HTTPConnection, site: SiteHere) -> bool:
    return site.is_owner(request)


IsOwner: TypeAlias = Annotated[bool, Depends(_is_owner)]


async def demand_owner(is_owner: IsOwner) -> None:
    """Refuse anyone but the server's owner."""
    if not is_owner:
        raise HTTPException(
            HTTPStatus.FORBIDDEN,
            "This page is for whoever runs the server: open the owner's link that `wartable play` printed. "
            "To join a game, ask them for your seat's link.",
        )
