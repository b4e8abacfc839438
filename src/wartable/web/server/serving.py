"""Listening on a port, and running the application there."""

import errno
import gc
import secrets
import socket
import sys
from pathlib import Path

import uvicorn
from fastapi import FastAPI

from wartable.errors import BadInputError
from wartable.store.database import Database
from wartable.web.server import limits
from wartable.web.server.site import Site

_SECRET_BYTES = 24
_PATIENCE = 5


def listen(host: str, port: int) -> socket.socket:
    """A socket that is taking connections. Port 0 is any that is free."""
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except (OSError, UnicodeError, TypeError) as error:
        if isinstance(error, OSError) and error.errno == errno.EADDRINUSE:
            raise BadInputError(
                f"Port {port} is in use, perhaps by another `wartable play`. Stop that, or choose another with --port."
            ) from error
        raise BadInputError(
            f"Cannot listen on '{host}', port {port}: {getattr(error, 'strerror', error)}. Give --host an address of "
            "this machine, or 0.0.0.0 for all of them, and --port a number above 1023."
        ) from error
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # or each small update waits for the one before it
    return listener


def site_for(home: Path, database: Database, host: str, port: int, public_origin: str | None) -> Site:
    """A site whose owner's secret is the same every time that it is served."""
    return Site(
        home, host, port, database.setting("owner's secret", secrets.token_urlsafe(_SECRET_BYTES)), public_origin
    )


def favour_quick_answers() -> None:
    """Tune the interpreter of a process that has loaded all it needs, so that no game waits long for another."""
    gc.freeze()  # or each full collection walks all that has been imported
    sys.setswitchinterval(0.001)  # a save gives up Python's lock at every statement, and waits this long to get it back


def server_for(app: FastAPI) -> uvicorn.Server:
    """A server that logs no requests, since their paths are secrets, and believes no proxy's headers."""
    config = uvicorn.Config(
        app,
        loop="asyncio:SelectorEventLoop",  # Windows' usual loop stops listening if a caller hangs up too soon
        ws="websockets-sansio",
        ws_max_size=limits.LARGEST_MESSAGE,
        log_level="warning",
        access_log=False,
        proxy_headers=False,
        server_header=False,
        timeout_graceful_shutdown=_PATIENCE,
    )
    return uvicorn.Server(config)
