"""An open game with the pages that show it. One thing happens in it at a time, and none on the event loop."""

import asyncio
import logging
from collections import defaultdict
from dataclasses import dataclass, field

import msgspec
from starlette.concurrency import run_in_threadpool

from wartable.engine.answers import IllegalAnswerError
from wartable.errors import BadInputError, WartableError
from wartable.store.games import NoSuchGameError
from wartable.store.saved import Seat
from wartable.web.scenes import Scene
from wartable.web.server import limits
from wartable.web.server.desk import Desk, StaleError
from wartable.web.server.protocol import GONE, Accepted, Cause, Command, Notice, Refused, Update
from wartable.web.server.thinkers import Thinkers
from wartable.web.sitting.autopilot import answers_in
from wartable.web.sitting.sitting import NotAllowedError

TRY_AGAIN = 1013
_BUG = "That is a fault in wartable, and the server's terminal has the details. The game is as it was last saved."
_log = logging.getLogger(__name__)


@dataclass(eq=False)
class Page:
    """One connection. Its outbox holds messages, and last of all the code with which to close it."""

    seat: Seat
    shown: list[Scene] = field(default_factory=list)
    outbox: asyncio.Queue[str | int] = field(default_factory=asyncio.Queue)

    def send(self, update: Update) -> None:
        """Queue an update. A page that has stopped reading is cut off, and holds no one else up."""
        if self.outbox.qsize() < limits.MOST_UPDATES_UNREAD:
            self.outbox.put_nowait(msgspec.json.encode(update).decode())
        elif self.outbox.qsize() == limits.MOST_UPDATES_UNREAD:
            self.outbox.put_nowait(TRY_AGAIN)


class Room:
    """Its bots play while any page is open."""

    def __init__(self, desk: Desk, thinkers: Thinkers) -> None:
        self.pages: list[Page] = []
        self.allowances: dict[Seat, limits.Allowance] = defaultdict(lambda: limits.Allowance(limits.MESSAGES))
        self._desk, self._thinkers = desk, thinkers
        self._lock = asyncio.Lock()
        self._autopilot: asyncio.Task[None] | None = None

    async def enter(self, page: Page) -> None:
        """Show a page the game, and tell the others that it is there."""
        async with self._lock:
            page.send(await run_in_threadpool(self._desk.welcome, page.seat))
            self.pages.append(page)
            await self._show()

    async def leave(self, page: Page) -> None:
        """A page has closed. After the last, nothing more is written."""
        async with self._lock:
            self.pages = [each for each in self.pages if each is not page]
            await self._show()

    async def obey(self, page: Page, command: Command) -> None:
        """Carry out a command, acknowledge it once it is on disk, and show everyone the result."""
        async with self._lock:
            try:
                page.send(receipt := await run_in_threadpool(self._desk.obey, page.seat, command))
            except Exception as error:
                page.send(refusal := _refusal(command.ticket, error))
                if refusal.cause is Cause.FAILED:
                    await self._recover()
                    await self._show()
            else:
                if isinstance(receipt, Accepted):
                    await self._show()

    def close(self, code: int) -> None:
        """Close every page."""
        for page in self.pages:
            page.outbox.put_nowait(code)
        self.pages = []

    async def _show(self) -> None:
        pages, present = self.pages, [page.seat for page in self.pages]
        situations = await run_in_threadpool(lambda: [self._desk.situation(p.seat, p.shown, present) for p in pages])
        for page, situation in zip(pages, situations, strict=True):
            page.send(situation)
        if pages and self._autopilot is None and self._desk.sitting.is_for_a_bot():
            self._autopilot = asyncio.create_task(self._play_for_bots())

    async def _play_for_bots(self) -> None:
        """Have one stint played. The room is unlocked meanwhile, and if anything changes the answers are dropped."""
        try:
            async with self._lock:
                asked, errand = self._desk.sitting.arrangements, await run_in_threadpool(self._desk.sitting.errand)
            answers = answers_in(await self._thinkers.run(errand))
        except Exception as error:
            self._autopilot = None
            self._tell_of_stop(error)
            return
        async with self._lock:
            self._autopilot = None
            try:
                if self.pages and self._desk.sitting.arrangements == asked:
                    await run_in_threadpool(self._desk.change, lambda sitting: sitting.play(answers))
                await self._show()
            except Exception as error:
                self._tell_of_stop(error)
                await self._recover()

    def _tell_of_stop(self, error: Exception) -> None:
        notice = Notice(f"The bot has stopped. {_explained(error)} Reload the page to try again.")
        for page in self.pages:
            page.send(notice)

    async def _recover(self) -> None:
        try:
            await run_in_threadpool(self._desk.reload)
        except WartableError as error:
            self.close(GONE if isinstance(error, NoSuchGameError) else TRY_AGAIN)


def _refusal(ticket: int, error: Exception) -> Refused:
    match error:
        case StaleError():
            return Refused(ticket, Cause.STALE, str(error))
        case IllegalAnswerError():
            return Refused(ticket, Cause.ILLEGAL, str(error), error.faults)
        case NotAllowedError() | BadInputError() if not isinstance(error, NoSuchGameError):
            return Refused(ticket, Cause.NOT_ALLOWED, str(error))
    return Refused(ticket, Cause.FAILED, _explained(error))


def _explained(error: Exception) -> str:
    if isinstance(error, WartableError):
        return str(error)
    _log.error("A game met an unexpected error.", exc_info=error)
    return _BUG
