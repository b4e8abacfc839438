"""The lobby's routes, and who may use them."""

from fastapi import APIRouter, Depends

from wartable.web.campaigns import lobby as campaigns
from wartable.web.lab import routes as lab
from wartable.web.lobby import armies, army_editor, games, missions, start, tables
from wartable.web.server.dependencies import demand_owner

OWNED = tuple(each.router for each in (start, games, campaigns, army_editor, armies, tables, missions, lab))
"""In order: /armies/new must come before /armies/{key}."""

router = APIRouter()
for owned in OWNED:
    router.include_router(owned, dependencies=[Depends(demand_owner)])
