"""The lobby's routes, and who may use them."""

from fastapi import APIRouter, Depends

from wartable.web.lobby import armies, army_editor, games, start, tables
from wartable.web.server.dependencies import demand_owner

router = APIRouter()
for owned in (start, games, army_editor, armies, tables):  # /armies/new must come before /armies/{key}
    router.include_router(owned.router, dependencies=[Depends(demand_owner)])
