"""An open game with the pages that show it. One thing happens in it at a time, and none on the event loop."""

import asyncio
from collections import defaultdict
from dataclasses import dataclass, field

from starlette.concurrency import run_in_threadpool

from wartable.engine.answers import IllegalAnswerError
from wartable.errors import BadInputError, WartableError
from wartable.store.games import NoSuchGameError
from wartable.store.saved import Seat
from wartable.web.asking.queries import Suggest
from wartable.web.scenes import Scene
from wartable.web.server import limits
from wartable.web.server.desk import Desk, StaleError
from wartable.web.server.outbox import Outbox, explained
from wartable.web.server.protocol import Accepted, Ask, Cause, Command, Notice, Refused, Replied
from wartable.web.server.thinkers import Thinkers
from wartable.web.sitting.autopilot import answers_in, reply_in, run_consultation, run_errand
from wartable.web.sitting.sitting import NotAllowedError


@dataclass(eq=False)
class Page:
    """One connection, with the scenes that it has been sent."""

    seat: Seat
    outbox: Outbox
    shown: list[Scene] = field(default_factory=list)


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
            if sum(each.seat == page.seat for each in self.pages) >= limits.MOST_PAGES_ON_A_LINK:
                raise WartableError(f"This link is open in {limits.MOST_PAGES_ON_A_LINK} pages already. Close one.")
            await run_in_threadpool(self._desk.get_in_step)
            page.outbox.send(await run_in_threadpool(self._desk.welcome, page.seat))
            self.pages.append(page)
            await self._show()

    async def leave(self, page: Page) -> None:
        """A page has closed. After the last, nothing more is written."""
        async with self._lock:
            self._forget(page)
            await self._show()

    async def obey(self, page: Page, command: Command) -> None:
        """Carry out a command, acknowledge it once it is on disk, and show everyone the result."""
        async with self._lock:
            if page not in self.pages:
                return
            try:
                page.outbox.send(receipt := await self._carry_out(page.seat, command))
            except Exception as error:
                page.outbox.send(_refusal(command.ticket, error))
                await self._recover()
            else:
                if isinstance(receipt, Accepted):
                    await self._show()

    def close(self, error: Exception) -> None:
        """Close every page, saying why."""
        for page in self.pages:
            page.outbox.close(error)
        self.pages = []

    async def _carry_out(self, seat: Seat, command: Command) -> Accepted | Replied:
        """A suggestion is a bot's thought, so it is worked out where bots think."""
        if isinstance(command, Ask) and isinstance(command.query, Suggest):
            consultation = await run_in_threadpool(self._desk.consultation, seat, command)
            return Replied(command.ticket, reply_in(await self._thinkers.run(run_consultation, consultation)))
        return await run_in_threadpool(self._desk.obey, seat, command)

    def _forget(self, page: Page) -> None:
        self.pages = [each for each in self.pages if each is not page]

    async def _show(self) -> None:
        present = [page.seat for page in self.pages]
        for page in self.pages:
            try:
                page.outbox.send(await run_in_threadpool(self._desk.situation, page.seat, page.shown, present))
            except Exception as error:
                page.outbox.close(error)
                self._forget(page)
        if self.pages and self._autopilot is None and self._desk.sitting.is_for_a_bot():
            self._autopilot = asyncio.create_task(self._play_for_bots())

    async def _play_for_bots(self) -> None:
        """Have one stint played. The room is unlocked meanwhile, and if anything changes the answers are dropped."""
        try:
            async with self._lock:
                asked, errand = self._desk.sitting.arrangements, await run_in_threadpool(self._desk.sitting.errand)
            answers = answers_in(await self._thinkers.run(run_errand, errand))
        except Exception as error:
            self._autopilot = None
            self._tell_of_stop(error)
            return
        async with self._lock:
            self._autopilot = None
            try:
                if self.pages and self._desk.sitting.arrangements == asked:
                    await run_in_threadpool(self._desk.change, lambda sitting: sitting.play(answers))
            except Exception as error:
                self._tell_of_stop(error)
                await self._recover()
            else:
                await self._show()

    def _tell_of_stop(self, error: Exception) -> None:
        notice = Notice(f"The bot has stopped. {explained(error)} Reload the page to try again.")
        for page in self.pages:
            page.outbox.send(notice)

    async def _recover(self) -> None:
        """Go back to what is on disk. If another server has played on, the pages are shown where that is."""
        if self._desk.is_in_step:
            return
        shown = self._desk.stored_arrangements
        try:
            await run_in_threadpool(self._desk.get_in_step)
        except Exception as error:
            self.close(error)
        else:
            if self._desk.stored_arrangements != shown:
                await self._show()


def _refusal(ticket: int, error: Exception) -> Refused:
    match error:
        case StaleError():
            return Refused(ticket, Cause.STALE, str(error))
        case IllegalAnswerError():
            return Refused(ticket, Cause.ILLEGAL, str(error), error.faults)
        case NotAllowedError() | BadInputError() if not isinstance(error, NoSuchGameError):
            return Refused(ticket, Cause.NOT_ALLOWED, str(error))
    return Refused(ticket, Cause.FAILED, explained(error))
