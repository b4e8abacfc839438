"""The games that are open: one room for each, for as long as a page shows it."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass, field

from starlette.concurrency import run_in_threadpool

from wartable.store.games import GameStore, NoSuchGameError
from wartable.web.server.desk import Desk
from wartable.web.server.room import Room
from wartable.web.server.thinkers import Thinkers


@dataclass
class _Door:
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    room: Room | None = None
    visitors: int = 0


class Rooms:
    """It belongs to the event loop on which it is made. `on_end` is told the id of each game that ends."""

    def __init__(self, store: GameStore, thinkers: Thinkers, on_end: Callable[[str], None]) -> None:
        self._store, self._thinkers, self._on_end = store, thinkers, on_end
        self._doors: dict[str, _Door] = {}
        self._loop = asyncio.get_running_loop()

    @asynccontextmanager
    async def visit(self, game: str) -> AsyncIterator[Room]:
        """A game's room, which its first visitor opens from the store."""
        door = self._doors.setdefault(game, _Door())
        door.visitors += 1
        try:
            async with door.lock:
                if door.room is None:
                    door.room = Room(await run_in_threadpool(Desk, self._store, game, self._on_end), self._thinkers)
            yield door.room
        finally:
            door.visitors -= 1
            if not door.visitors:
                del self._doors[game]

    def evict(self, game: str) -> None:
        """Close the pages of a game that has been deleted. Any thread may call this."""
        self._loop.call_soon_threadsafe(self._evict, game)

    def _evict(self, game: str) -> None:
        if (door := self._doors.get(game)) and door.room:
            door.room.close(NoSuchGameError())
