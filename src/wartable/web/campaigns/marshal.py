"""Begins a campaign's battles: as games for people, or as errands for the bots."""

import asyncio
import threading
from collections.abc import Sequence

import msgspec
from starlette.concurrency import run_in_threadpool

from wartable.campaigns.fighting import due, fought_by_bots
from wartable.engine.record import encode_record
from wartable.engine.setup import Setup
from wartable.errors import BadInputError
from wartable.store.saved import Participant
from wartable.web.campaigns.clerk import Clerk
from wartable.web.server.games import Games
from wartable.web.server.outbox import explained
from wartable.web.server.thinkers import Thinkers


class Marshal:
    """A battle has one game at a time. One that bots are fighting is not stored, and is due again after a restart."""

    def __init__(self, clerk: Clerk, games: Games, thinkers: Thinkers) -> None:
        self._clerk, self._games, self._thinkers = clerk, games, thinkers
        self._lock, self._loop = threading.Lock(), asyncio.get_running_loop()
        self._turn = asyncio.Lock()  # campaigns have one of the thinkers at a time, so that games are not kept waiting
        self.with_bots: set[tuple[str, str]] = set()
        """The campaign and the key of each battle that bots are fighting, or are about to."""
        self.failures: dict[tuple[str, str], str] = {}
        """Why bots did not finish a battle."""

    def begin(self, campaign: str, key: str, setup: Setup, players: Sequence[Participant], *, one_screen: bool) -> None:
        """Make a battle's game."""
        with self._lock:
            self._clear_the_field(campaign, key)
            self._clerk.campaigns.tie(campaign, key, self._games.create(setup, players, one_screen=one_screen))

    def leave_to_bots(self, campaign: str, key: str, setup: Setup) -> None:
        """Have bots fight a battle in another process, and do not wait for them."""
        with self._lock:
            self._clear_the_field(campaign, key)
            self.with_bots.add((campaign, key))
        asyncio.run_coroutine_threadsafe(self._see_through(campaign, key, setup), self._loop)

    async def _see_through(self, campaign: str, key: str, setup: Setup) -> None:
        try:
            async with self._turn:
                record = await self._thinkers.run(_fight, msgspec.msgpack.encode(setup))
            await run_in_threadpool(self._keep, campaign, key, record)
        except Exception as error:
            self.failures[campaign, key] = f"The bots did not finish this battle. {explained(error)}"
        finally:
            self.with_bots.discard((campaign, key))

    def _keep(self, campaign: str, key: str, record: bytes) -> None:
        self._clerk.campaigns.tie(campaign, key, self._games.adopt(record, "The bots' battle"))
        self._clerk.caught_up(campaign)

    def _clear_the_field(self, campaign: str, key: str) -> None:
        """Let go of any game that no longer counts, or refuse because one does."""
        stands = self._clerk.caught_up(campaign)
        fixture, begun = due(stands, key), self._clerk.engagements(campaign, stands).get(key)
        if (campaign, key) in self.with_bots or (begun and not begun.fault):
            raise BadInputError(f"'{fixture.prompt}' has been begun already.")
        if game := self._clerk.campaigns.games(campaign).get(key):
            self._clerk.campaigns.untie(game)
        self.failures.pop((campaign, key), None)


def _fight(setup: bytes) -> bytes:
    return encode_record(fought_by_bots(msgspec.msgpack.decode(setup, type=Setup)).record())
