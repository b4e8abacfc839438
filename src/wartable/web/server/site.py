"""Where the server can be reached, and who owns it."""

import hmac
import ipaddress
import socket
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit

from starlette.requests import HTTPConnection

from wartable.errors import BadInputError

_LOOPBACK = ("localhost", "127.0.0.1", "::1")
_EVERY_INTERFACE = ("0.0.0.0", "::")
_FORWARDING = ("forwarded", "x-forwarded-for", "x-forwarded-host", "x-real-ip", "via")
_DEFAULT_PORTS = {"http": 80, "https": 443}


def origin_of(public_url: str) -> str:
    """A `--public-url` as a browser would give it in an Origin header."""
    try:
        parts = urlsplit(public_url.strip())
        host, port = (parts.hostname or "").encode("idna").decode(), parts.port
    except ValueError as error:
        raise BadInputError(f"--public-url '{public_url}' is not an address: {error}.") from error
    if parts.scheme not in _DEFAULT_PORTS or not host or parts.path.strip("/") or parts.query or parts.username:
        raise BadInputError(
            f"--public-url '{public_url}' must be only a scheme, a host and perhaps a port, such as "
            "https://games.example.org. wartable cannot be served under a path."
        )
    return _origin(parts.scheme, host, port)


@dataclass(frozen=True)
class Site:
    """One running server."""

    home: Path
    host: str
    port: int
    owner_secret: str
    public_origin: str | None = None

    @property
    def reachable(self) -> bool:
        """Whether other machines can reach it, so that its owner has to prove who they are."""
        return self.public_origin is not None or self.host not in _LOOPBACK

    @property
    def is_named_after_machine(self) -> bool:
        """Whether its links have this machine's name, for want of one address."""
        return self.public_origin is None and self.host in _EVERY_INTERFACE

    @property
    def cookie(self) -> str:
        """The name of the owner's cookie. Browsers do not keep the cookies of two ports apart."""
        return f"wartable-owner-{self.port}"

    @property
    def owner_path(self) -> str:
        """The link that lets the owner in."""
        return f"/owner/{self.owner_secret}" if self.reachable else "/"

    def url(self, path: str) -> str:
        """The address to give to a friend."""
        host = socket.gethostname() if self.is_named_after_machine else self.host
        return (self.public_origin or _origin("http", host, self.port)) + path

    def local_url(self, path: str) -> str:
        """The address for a browser on this machine."""
        return _origin("http", "localhost" if self.host in _EVERY_INTERFACE else self.host, self.port) + path

    def answers_to(self, host_header: str) -> bool:
        """Whether a request is meant for this server, and not for a name that another site has pointed at it."""
        name = _host_in(f"//{host_header}")
        if name in (*_LOOPBACK, self.host.lower()) or (self.public_origin and name == _host_in(self.public_origin)):
            return True
        machine = socket.gethostname().lower()
        return self.host in _EVERY_INTERFACE and (name in (machine, f"{machine}.local") or _is_numeric(name))

    def is_own_origin(self, origin: str, host_header: str) -> bool:
        """Whether a request comes from one of this server's own pages."""
        return origin.lower() in (self.public_origin, f"http://{host_header.lower()}")

    def is_owner_secret(self, secret: str) -> bool:
        """Whether a secret is the owner's."""
        return hmac.compare_digest(secret.encode(), self.owner_secret.encode())

    def is_owner(self, request: HTTPConnection) -> bool:
        """Whether a request has the owner's secret, or can only have come from this machine."""
        is_local = not self.reachable and not any(header in request.headers for header in _FORWARDING)
        return is_local or self.is_owner_secret(request.cookies.get(self.cookie, ""))


def _origin(scheme: str, host: str, port: int | None) -> str:
    name = f"[{host}]" if ":" in host else host
    return f"{scheme}://{name}" if port in (None, _DEFAULT_PORTS[scheme]) else f"{scheme}://{name}:{port}"


def _host_in(url: str) -> str:
    try:
        return urlsplit(url).hostname or ""
    except ValueError:
        return ""


def _is_numeric(name: str) -> bool:
    try:
        ipaddress.ip_address(name)
    except ValueError:
        return False
    return True
