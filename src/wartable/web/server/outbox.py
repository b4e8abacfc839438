"""What is waiting to be sent to a page."""

import asyncio
import logging

import msgspec

from wartable.errors import WartableError
from wartable.store.games import NoSuchGameError
from wartable.web.server import limits
from wartable.web.server.protocol import GONE, Notice, Update

TRY_AGAIN = 1013
_BUG = "That is a fault in wartable, and the server's terminal has the details. The game is as it was last saved."
_log = logging.getLogger(__name__)


class Outbox:
    """Nothing that is put in it waits, so a slow page holds no one else up."""

    def __init__(self) -> None:
        self._queue: asyncio.Queue[str | int] = asyncio.Queue()
        self._is_closed = False

    def send(self, update: Update) -> None:
        """Queue an update. A page that has stopped reading is cut off, and starts afresh when it connects again."""
        if self._queue.qsize() >= limits.MOST_UPDATES_UNREAD:
            self._end(TRY_AGAIN)
        elif not self._is_closed:
            self._queue.put_nowait(msgspec.json.encode(update).decode())

    def close(self, error: Exception) -> None:
        """Say why the game cannot be shown, and send nothing more."""
        self.send(Notice(explained(error)))
        self._end(GONE if isinstance(error, NoSuchGameError) else TRY_AGAIN)

    async def next(self) -> str | int:
        """The next message, or last of all the code with which to close the socket."""
        return await self._queue.get()

    def _end(self, code: int) -> None:
        if not self._is_closed:
            self._queue.put_nowait(code)
        self._is_closed = True


def explained(error: Exception) -> str:
    """What a player is told of an error. One that was not raised on purpose is logged."""
    if isinstance(error, WartableError):
        return str(error)
    _log.error("A game met an unexpected error.", exc_info=error)
    return _BUG
