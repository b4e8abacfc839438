"""The web application."""

import mimetypes
from collections.abc import AsyncIterator, Callable
from concurrent.futures import Executor
from contextlib import asynccontextmanager, closing
from http import HTTPStatus

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException

from wartable.errors import WartableError
from wartable.store.campaigns import CampaignStore, NoSuchCampaignError
from wartable.store.database import Database, StoreError
from wartable.store.games import GameStore, NoSuchGameError
from wartable.web.campaigns import routes as campaigns
from wartable.web.campaigns.clerk import Clerk
from wartable.web.campaigns.marshal import Marshal
from wartable.web.lab.bench import Bench
from wartable.web.lab.errands import Errands
from wartable.web.lobby import routes as lobby
from wartable.web.odds import routes as odds
from wartable.web.server import routes, sockets
from wartable.web.server.games import Games
from wartable.web.server.guard import Guard
from wartable.web.server.pages import STATIC, render
from wartable.web.server.rooms import Rooms
from wartable.web.server.site import Site
from wartable.web.server.thinkers import Thinkers, process_pool

# Windows' registry may say otherwise, and browsers then refuse the files.
mimetypes.add_type("text/javascript", ".js")
mimetypes.add_type("text/css", ".css")
mimetypes.add_type("image/svg+xml", ".svg")

_TITLES = {HTTPStatus.NOT_FOUND: "Not found", HTTPStatus.FORBIDDEN: "Not for this link"}


def create_app(site: Site, database: Database, new_pool: Callable[[], Executor] = process_pool) -> FastAPI:
    """The application for a site. `new_pool` makes the workers on which bots think."""

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        store = GameStore(database)
        with closing(Thinkers(new_pool)) as thinkers, closing(Bench(site.home / "runs")) as bench:
            app.state.bench, app.state.errands = bench, Errands(thinkers)
            app.state.clerk = clerk = Clerk(CampaignStore(database), store)
            app.state.rooms = rooms = Rooms(store, thinkers, on_end=clerk.game_ended)
            app.state.games = games = Games(store, on_delete=rooms.evict)
            app.state.marshal = Marshal(clerk, games, thinkers)
            yield

    app = FastAPI(lifespan=lifespan, openapi_url=None)
    app.state.site = site
    app.add_middleware(Guard, site=site)
    for kind in (WartableError, HTTPException, RequestValidationError, Exception):
        app.add_exception_handler(kind, _error_page)
    app.mount(STATIC, StaticFiles(packages=[("wartable.web", "static")]))
    for router in (routes.router, sockets.router, lobby.router, odds.router, campaigns.router):
        app.include_router(router)
    return app


def _error_page(request: Request, error: Exception) -> Response:
    match error:
        case HTTPException(detail=HTTPStatus.NOT_FOUND.phrase):
            status, message = HTTPStatus.NOT_FOUND, "There is no such page. Check that the link is whole."
        case HTTPException():
            status, message = HTTPStatus(error.status_code), error.detail
        case RequestValidationError():
            faults = "; ".join(f"{each['loc'][-1]}: {each['msg']}" for each in error.errors())
            status, message = HTTPStatus.BAD_REQUEST, f"The request cannot be used. {faults}."
        case NoSuchGameError() | NoSuchCampaignError():
            status, message = HTTPStatus.NOT_FOUND, str(error)
        case WartableError():
            status = HTTPStatus.INTERNAL_SERVER_ERROR if isinstance(error, StoreError) else HTTPStatus.BAD_REQUEST
            message = str(error)
        case _:
            status = HTTPStatus.INTERNAL_SERVER_ERROR
            message = "That is a fault in wartable, and the server's terminal has the details."
    return render(request, "lobby/error.html", status, title=_TITLES.get(status, "That did not work"), message=message)
