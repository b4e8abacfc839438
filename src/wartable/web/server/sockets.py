"""A seat's WebSocket."""

import asyncio
from contextlib import suppress

import msgspec
from fastapi import APIRouter, WebSocket, WebSocketDisconnect
from starlette.concurrency import run_in_threadpool

from wartable.errors import WartableError
from wartable.store.games import NoSuchGameError
from wartable.web.server import limits
from wartable.web.server.dependencies import GamesHere
from wartable.web.server.protocol import GONE, Cause, Command, Notice, Refused, Ticketed
from wartable.web.server.room import TRY_AGAIN, Page, Room
from wartable.web.server.rooms import Rooms

router = APIRouter()
_commands = msgspec.json.Decoder(Command)
_UNREADABLE = (msgspec.DecodeError, RecursionError, UnicodeError)


@router.websocket("/play/{secret}/socket")
async def seat_socket(socket: WebSocket, secret: str, games: GamesHere) -> None:
    """Carry a page's commands to its game, and the game's updates back."""
    rooms: Rooms = socket.app.state.rooms
    await socket.accept()  # a browser can read the code with which a socket is closed, and not why it was refused
    try:
        seat = await run_in_threadpool(games.seat, secret)
        async with rooms.visit(seat.game) as room:
            if sum(page.seat == seat for page in room.pages) >= limits.MOST_PAGES_ON_A_LINK:
                raise WartableError(f"This link is open in {limits.MOST_PAGES_ON_A_LINK} pages already. Close one.")
            await _attend(socket, room, Page(seat))
    except WartableError as error:
        with suppress(WebSocketDisconnect, RuntimeError):
            await socket.send_text(msgspec.json.encode(Notice(str(error))).decode())
            await socket.close(GONE if isinstance(error, NoSuchGameError) else TRY_AGAIN)


async def _attend(socket: WebSocket, room: Room, page: Page) -> None:
    delivery = asyncio.create_task(_deliver(socket, page))
    try:
        await room.enter(page)
        while (message := await socket.receive())["type"] == "websocket.receive" and page in room.pages:
            await _hear(room, page, message.get("text") or message.get("bytes") or "")
    finally:
        delivery.cancel()
        await room.leave(page)


async def _deliver(socket: WebSocket, page: Page) -> None:
    with suppress(WebSocketDisconnect, RuntimeError):  # the receiving side notices that the page has gone
        while isinstance(message := await page.outbox.get(), str):
            await socket.send_text(message)
        await socket.close(message)


async def _hear(room: Room, page: Page, message: str | bytes) -> None:
    if not room.allowances[page.seat].take():
        reason = f"A link may send {limits.MESSAGES.per_second:g} messages a second. Try again."
        page.send(Refused(_ticket_of(message), Cause.TOO_FAST, reason))
        return
    try:
        command = _commands.decode(message)
    except _UNREADABLE as error:
        page.send(Refused(_ticket_of(message), Cause.MALFORMED, f"The message cannot be read: {error}."))
    else:
        await room.obey(page, command)


def _ticket_of(message: str | bytes) -> int | None:
    try:
        return msgspec.json.decode(message, type=Ticketed).ticket
    except _UNREADABLE:
        return None
