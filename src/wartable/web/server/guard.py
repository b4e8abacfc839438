"""What every request must pass, and the headers that every response gets."""

from functools import lru_cache
from http import HTTPStatus

from starlette.datastructures import MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from wartable.files import MEGABYTE
from wartable.web.server import limits
from wartable.web.server.pages import POLICY, STATIC
from wartable.web.server.site import Site

_HEADERS = {
    "Content-Security-Policy": POLICY,
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "X-Robots-Tag": "noindex",
}
_GUESTS_REMEMBERED = 4096


class Guard:
    """ASGI middleware."""

    def __init__(self, app: ASGIApp, site: Site) -> None:
        self._app, self._site = app, site
        self._allowance_of = lru_cache(_GUESTS_REMEMBERED)(lambda _: limits.Allowance(limits.GUEST_REQUESTS))

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        """Refuse a request, or pass it on."""
        if scope["type"] == "lifespan":
            await self._app(scope, receive, send)
            return
        request = HTTPConnection(scope)
        request.state.largest_upload = limits.LARGEST_GUEST_UPLOAD
        if self._site.is_owner(request):
            allow_a_full_upload(request)
        if (refusal := self._refusal(request)) is None:
            await self._app(scope, _limited(receive, request), _with_headers(send, request))
        elif scope["type"] == "websocket":
            await send({"type": "websocket.close"})
        else:
            await PlainTextResponse(refusal.detail, refusal.status_code)(scope, receive, _with_headers(send, request))

    def _refusal(self, request: HTTPConnection) -> HTTPException | None:
        host, origin = request.headers.get("host", ""), request.headers.get("origin")
        if not self._site.answers_to(host):
            reason = (
                "This server does not answer to that name. Its owner can give it with `wartable play --public-url`."
            )
            return HTTPException(HTTPStatus.MISDIRECTED_REQUEST, reason)
        if origin is not None and not self._site.is_own_origin(origin, host):
            return HTTPException(HTTPStatus.FORBIDDEN, "Only this server's own pages may send it requests.")
        is_counted = not (self._site.is_owner(request) or _is_static(request))
        if is_counted and not self._allowance_of(request.client and request.client.host).take():
            return HTTPException(HTTPStatus.TOO_MANY_REQUESTS, "Too many requests. Wait a few seconds.")
        return None


def allow_a_full_upload(request: HTTPConnection) -> None:
    """Let a request whose body has yet to be read be as large as the owner's."""
    request.state.largest_upload = limits.LARGEST_UPLOAD


def _is_static(request: HTTPConnection) -> bool:
    return bool(request.scope["path"].startswith(f"{STATIC}/"))


def _too_large(largest: int) -> HTTPException:
    size = f"{largest // MEGABYTE} MB" if largest >= MEGABYTE else f"{largest // 1024} kB"
    return HTTPException(413, f"The upload is over {size}. Check that it is the right file.")


def _limited(receive: Receive, request: HTTPConnection) -> Receive:
    """Stops a body that is too long, whatever length it claims."""
    received = 0

    async def receive_within_limit() -> Message:
        nonlocal received
        message = await receive()
        received += len(message.get("body", b""))
        if received > (largest := request.state.largest_upload):
            raise _too_large(largest)
        return message

    return receive_within_limit


def _with_headers(send: Send, request: HTTPConnection) -> Send:
    caching = {"Cache-Control": "no-cache" if _is_static(request) else "no-store"}

    async def send_with_headers(message: Message) -> None:
        if message["type"] == "http.response.start":
            headers = MutableHeaders(scope=message)
            for name, value in (_HEADERS | caching).items():
                headers.setdefault(name, value)
        await send(message)

    return send_with_headers
