"""The lobby's routes, and who may use them."""

from fastapi import APIRouter, Depends

from wartable.web.lab import routes as lab
from wartable.web.lobby import armies, army_editor, games, missions, start, tables
from wartable.web.server.dependencies import demand_owner

OWNED = start.router, games.router, army_editor.router, armies.router, tables.router, missions.router, lab.router
"""In order: /armies/new must come before /armies/{key}."""

router = APIRouter()
for owned in OWNED:
    router.include_router(owned, dependencies=[Depends(demand_owner)])
