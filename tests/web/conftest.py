import pytest

from tests.web.hosting import Server
from wartable.web.server import limits


@pytest.fixture
def server(tmp_path, monkeypatch, close_soon):
    """A server with no games, which lets a test play faster than any person."""
    monkeypatch.setattr(limits, "MESSAGES", limits.Rate(1, 10**6))
    running = Server(tmp_path / "home")
    yield running
    close_soon(running)


@pytest.fixture
def http(server):
    """The owner's browser."""
    with server.http(follow_redirects=True) as client:
        yield client
