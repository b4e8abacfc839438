import threading
import webbrowser

import pytest
import uvicorn

from wartable.store.database import FILE
from wartable.web.server import serving


@pytest.fixture(autouse=True)
def served(monkeypatch):
    """The address of each socket that would have been served."""
    addresses = []
    monkeypatch.setattr(serving, "favour_quick_answers", lambda: None)
    monkeypatch.setattr(uvicorn.Server, "run", lambda _, sockets: addresses.append(sockets[0].getsockname()))
    return addresses


def test_it_listens_on_loopback_and_opens_the_browser_there(wartable, served, tmp_path, monkeypatch):
    opened, is_open = [], threading.Event()
    monkeypatch.setattr(webbrowser, "open", lambda url: (opened.append(url), is_open.set()))

    status, output, _ = wartable("play", "--port", 0)

    ((host, port),) = served
    assert is_open.wait(60)
    assert (status, host, opened) == (0, "127.0.0.1", [f"http://127.0.0.1:{port}/"])
    assert opened[0] in output
    assert str(tmp_path) in output


def test_with_a_public_url_it_prints_the_owners_link(wartable, served):
    _, output, _ = wartable("play", "--port", 0, "--no-browser", "--public-url", "https://games.example.org/")

    assert f"http://127.0.0.1:{served[0][1]}/owner/" in output
    assert "Those begin with https://games.example.org/" in output


def test_a_port_in_use_is_named_with_the_way_out(wartable):
    with serving.listen("127.0.0.1", 0) as taken:
        port = taken.getsockname()[1]
        status, _, error = wartable("play", "--no-browser", "--port", port)

    assert status == 2
    assert f"Port {port} is in use" in error
    assert "--port" in error


def test_a_host_that_cannot_be_listened_on_is_named(wartable):
    status, _, error = wartable("play", "--no-browser", "--port", 0, "--host", "é" * 70)

    assert status == 2
    assert "Cannot listen on" in error


def test_a_damaged_database_is_named(wartable, tmp_path):
    (tmp_path / "home").mkdir()
    (tmp_path / "home" / FILE).write_text("my notes " * 100)

    status, _, error = wartable("play", "--no-browser", "--port", 0)

    assert status == 2
    assert "not a database" in " ".join(error.split())
