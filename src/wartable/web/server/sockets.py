"""A seat's WebSocket."""

import asyncio
from contextlib import suppress

import msgspec
from fastapi import APIRouter, WebSocket, WebSocketDisconnect
from starlette.concurrency import run_in_threadpool

from wartable.web.server import limits
from wartable.web.server.dependencies import GamesHere
from wartable.web.server.outbox import Outbox
from wartable.web.server.protocol import Cause, Command, Refused, Ticketed
from wartable.web.server.room import Page, Room
from wartable.web.server.rooms import Rooms

router = APIRouter()
_commands = msgspec.json.Decoder(Command)
_UNREADABLE = (msgspec.DecodeError, RecursionError, UnicodeError)


@router.websocket("/play/{secret}/socket")
async def seat_socket(socket: WebSocket, secret: str, games: GamesHere) -> None:
    """Carry a page's commands to its game, and the game's updates back."""
    rooms: Rooms = socket.app.state.rooms
    await socket.accept()  # a browser can read the code with which a socket is closed, and not why it was refused
    outbox = Outbox()
    delivery = asyncio.create_task(_deliver(socket, outbox))
    try:
        seat = await run_in_threadpool(games.seat, secret)
        async with rooms.visit(seat.game) as room:
            await _attend(socket, room, Page(seat, outbox))
    except Exception as error:
        outbox.close(error)
        await delivery
    finally:
        delivery.cancel()


async def _attend(socket: WebSocket, room: Room, page: Page) -> None:
    await room.enter(page)
    try:
        while (message := await socket.receive())["type"] == "websocket.receive":
            await _hear(room, page, message.get("text") or message.get("bytes") or "")
    finally:
        await room.leave(page)


async def _deliver(socket: WebSocket, outbox: Outbox) -> None:
    with suppress(WebSocketDisconnect, RuntimeError):  # the receiving side notices that the page has gone
        while isinstance(message := await outbox.next(), str):
            await socket.send_text(message)
        await socket.close(message)


async def _hear(room: Room, page: Page, message: str | bytes) -> None:
    if not room.allowances[page.seat].take():
        reason = f"A link may send {limits.MESSAGES.per_second:g} messages a second. Try again."
        page.outbox.send(Refused(_ticket_of(message), Cause.TOO_FAST, reason))
        return
    try:
        command = _commands.decode(message)
    except _UNREADABLE as error:
        page.outbox.send(Refused(_ticket_of(message), Cause.MALFORMED, f"The message cannot be read: {error}."))
    else:
        await room.obey(page, command)


def _ticket_of(message: str | bytes) -> int | None:
    try:
        return msgspec.json.decode(message, type=Ticketed).ticket
    except _UNREADABLE:
        return None
