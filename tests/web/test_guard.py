"""Who may ask the server for what, and how much."""

import asyncio
import json
import re
import socket
from pathlib import Path

import pytest
from websockets.exceptions import InvalidStatus

from tests.web.client import Client
from tests.web.hosting import ANN, BEN, Server
from tests.web.proxy import Proxy
from wartable.errors import BadInputError
from wartable.files import MEGABYTE
from wartable.web.lobby.routes import OWNED
from wartable.web.server import limits
from wartable.web.server.outbox import TRY_AGAIN, Outbox
from wartable.web.server.protocol import Notice
from wartable.web.server.site import Site, origin_of

PUBLIC = "https://games.example.org"
ELSEWHERE = "https://evil.example.org"
MESSAGE_TOO_BIG = 1009


@pytest.fixture
def public(tmp_path):
    """A server that others can reach."""
    with Server(tmp_path / "public", PUBLIC) as running:
        yield running


def test_a_name_that_another_site_has_pointed_here_is_refused(server, http):
    response = http.get("/games", headers={"Host": f"evil.example.org:{server.port}"})

    assert response.status_code == 421
    assert "--public-url" in response.text


@pytest.mark.parametrize(
    ("host", "name", "answers"),
    [
        ("127.0.0.1", "LOCALHOST:8030", True),
        ("127.0.0.1", "[::1]:8030", True),
        ("127.0.0.1", "192.0.2.1:8030", False),
        ("127.0.0.1", "localhost.example.org", False),
        ("127.0.0.1", "[", False),
        ("127.0.0.1", "", False),
        ("0.0.0.0", "192.0.2.1:8030", True),
        ("0.0.0.0", f"{socket.gethostname()}.local:8030", True),
        ("0.0.0.0", "evil.example.org:8030", False),
    ],
    ids=lambda value: str(value).replace(socket.gethostname(), "machine"),
)
def test_the_names_that_a_server_answers_to(host, name, answers):
    assert Site(Path(), host, 8030, "secret").answers_to(name) == answers


@pytest.mark.parametrize("origin", [ELSEWHERE, "null", "http://127.0.0.1:1"])
def test_another_sites_page_can_neither_post_nor_open_a_socket(server, http, origin):
    game = server.new_game()

    assert http.post(f"/games/{game}/delete", headers={"Origin": origin}).status_code == 403
    with pytest.raises(InvalidStatus, match="403"):
        Client(server.links(game)[0], origin=origin)
    assert http.post(f"/games/{game}/delete", headers={"Origin": server.url}).status_code == 200


def test_a_page_cannot_be_framed_load_from_elsewhere_or_give_its_link_away(server, http):
    for address in ("/", server.links(server.new_game())[0], server.links(server.new_game())[0] + "/replay"):
        headers = http.get(address).headers

        assert {"default-src 'none'", "frame-ancestors 'none'"} <= set(headers["Content-Security-Policy"].split("; "))
        assert (headers["Referrer-Policy"], headers["Cache-Control"]) == ("same-origin", "no-store")


def test_on_a_network_every_page_of_the_lobby_needs_the_owners_secret(public):
    game = public.new_game()
    routes = [(method, route.path) for each in OWNED for route in each.routes for method in route.methods]

    with public.http(cookies={public.site.cookie: "a guess"}) as guest:
        statuses = {
            (method, path): guest.request(method, re.sub(r"{\w+}", game, path)).status_code for method, path in routes
        }

    assert {("GET", "/games"), ("POST", "/new"), ("POST", "/games/{game}/delete")} <= statuses.keys()
    assert set(statuses.values()) == {403}
    assert len(public.games.listed()) == 1


def test_the_owners_link_is_traded_for_a_cookie_that_scripts_cannot_read(public):
    with public.http() as browser:
        assert browser.get("/owner/wrong-é").status_code == 403
        welcome = browser.get(public.site.owner_path)

        assert welcome.headers["Location"] == "/"
        assert "HttpOnly" in welcome.headers["Set-Cookie"]
        assert browser.get("/games").status_code == 200
        assert "Secure" in browser.get(public.site.owner_path, headers={"Host": PUBLIC[8:]}).headers["Set-Cookie"]


def test_the_owners_secret_outlives_the_server_and_is_its_own(public, server):
    with Server(public.site.home, PUBLIC) as again:
        assert again.site.owner_secret == public.site.owner_secret != server.site.owner_secret


def test_listening_beyond_loopback_asks_for_the_owners_secret():
    assert Site(Path(), "0.0.0.0", 8030, "secret").owner_path == "/owner/secret"
    assert Site(Path(), "127.0.0.1", 8030, "secret").owner_path == "/"


def test_a_proxy_that_was_not_declared_does_not_make_its_visitors_owners(server):
    with Proxy(keeps_host=False) as proxy, server.http() as guest:
        proxy.behind = server.port

        assert guest.get(f"{proxy.url}/games").status_code == 403


@pytest.mark.parametrize("keeps_host", [True, False])
def test_friends_play_through_a_proxy_by_the_links_that_the_owner_is_shown(tmp_path, keeps_host):
    with Proxy(keeps_host=keeps_host) as proxy, Server(tmp_path, origin_of(proxy.url)) as server:
        proxy.behind = server.port
        with server.http(follow_redirects=True, headers={"Origin": proxy.url}) as browser:
            assert browser.get(f"{proxy.url}/new").status_code == 403
            browser.get(proxy.url + server.site.owner_path)
            shown = browser.post(f"{proxy.url}/new", data={"opponent": "friend"}).text
        _, friend, _ = re.findall(r'value="(http[^"]*)"', shown)

        assert friend.startswith(f"{proxy.url}/play/")
        with server.http() as guest, Client(friend, origin=proxy.url) as page:
            assert guest.get(friend).status_code == 200
            assert page.send("Concede", player=1)["update"] == "Accepted"
        with pytest.raises(InvalidStatus, match="403"):
            Client(friend, origin=ELSEWHERE)


def test_a_public_url_is_read_as_a_browser_would_give_it():
    assert origin_of(" HTTPS://Spiele.Example.org:443/ ") == "https://spiele.example.org"
    assert origin_of("http://bücher.example:8080") == "http://xn--bcher-kva.example:8080"


@pytest.mark.parametrize("url", ["games.example.org", "ftp://a.example", f"{PUBLIC}/war", f"{PUBLIC}:x", "http://["])
def test_a_public_url_that_cannot_work_is_refused(url):
    with pytest.raises(BadInputError, match="--public-url"):
        origin_of(url)


@pytest.mark.parametrize("is_chunked", [False, True])
def test_an_upload_over_the_limit_is_refused_whether_or_not_it_gives_its_length(http, monkeypatch, is_chunked):
    monkeypatch.setattr(limits, "LARGEST_UPLOAD", MEGABYTE)
    request = http.build_request("POST", "/armies", files={"file": ("big.ros", b" " * MEGABYTE)})
    body = request.read()

    response = http.post(
        "/armies",
        content=iter([body]) if is_chunked else body,
        headers={"Content-Type": request.headers["Content-Type"]},
    )

    assert response.status_code == 413
    assert "The upload is over 1 MB" in response.text


def test_a_guest_may_upload_far_less(public):
    with public.http() as guest:
        assert guest.post("/armies", files={"file": b" " * limits.LARGEST_GUEST_UPLOAD}).status_code == 413


def test_a_guest_who_asks_too_often_is_refused_and_the_owner_is_not(public, monkeypatch):
    monkeypatch.setattr(limits, "GUEST_REQUESTS", limits.Rate(0, 3))
    with public.http() as guest, public.http(cookies={public.site.cookie: public.site.owner_secret}) as owner:
        assert [guest.get("/play/guess").status_code for _ in range(4)] == [404, 404, 404, 429]
        assert guest.get("/static/common/dom.js").status_code == 200
        assert owner.get("/games").status_code == 200


def test_a_message_over_the_limit_closes_only_its_own_socket(server):
    link = server.links(server.new_game(ANN, BEN))[0]
    with Client(link) as greedy, Client(link) as other:
        greedy.socket.send(" " * (limits.LARGEST_MESSAGE + 1))

        assert greedy.closing_code() == MESSAGE_TOO_BIG
        assert other.send("Concede", player=0)["update"] == "Accepted"


def test_the_pages_of_one_link_share_a_rate_that_no_other_link_does(server, monkeypatch):
    monkeypatch.setattr(limits, "MESSAGES", limits.Rate(0, 2))
    ann, ben, _ = server.links(server.new_game(ANN, BEN))
    with Client(ann) as one, Client(ann) as two, Client(ben) as other:
        causes = [page.send("Undo")["cause"] for page in (one, two, one, other)]

    assert causes == ["not allowed", "not allowed", "too fast", "not allowed"]


def test_an_allowance_grows_back_up_to_its_burst():
    now = [0.0]
    allowance = limits.Allowance(limits.Rate(per_second=2, burst=3), clock=lambda: now[0])

    def taken_at(time):
        now[0] = time
        return sum(allowance.take() for _ in range(10))

    assert [taken_at(time) for time in (0, 0.4, 1, 100)] == [3, 0, 2, 3]


def test_a_link_opens_only_so_many_pages(server, monkeypatch):
    monkeypatch.setattr(limits, "MOST_PAGES_ON_A_LINK", 1)
    ann, _, spectators = server.links(server.new_game(ANN, BEN))
    with Client(spectators), Client(spectators) as one_too_many, Client(ann) as player:
        assert "Close one" in one_too_many.welcome["text"]
        assert one_too_many.closing_code() == TRY_AGAIN
        assert player["spectators"] == 1


def test_a_page_that_stops_reading_is_cut_off_and_sent_nothing_after_the_gap(monkeypatch):
    monkeypatch.setattr(limits, "MOST_UPDATES_UNREAD", 2)
    outbox = Outbox()
    for text in "abcd":
        outbox.send(Notice(text))

    async def read():
        first = await outbox.next()
        outbox.send(Notice("e"))
        return [first, await outbox.next(), await outbox.next()]

    *sent, code = asyncio.run(read())

    assert ([json.loads(each)["text"] for each in sent], code) == (["a", "b"], TRY_AGAIN)


@pytest.mark.parametrize(
    "message",
    [
        "",
        b"\xff",
        "[" * 100_000,
        '{"command": "Win", "ticket": 1, "revision": 0}',
        '{"command": "Give", "ticket": 1, "revision": 0, "answer": {"answer": "Pointed", "point": [1e999, 0]}}',
    ],
    ids=["empty", "binary", "deep", "unknown", "infinite"],
)
def test_a_message_that_cannot_be_read_is_refused_and_the_socket_stays_open(server, message):
    with Client(server.links(server.new_game(ANN, BEN))[0]) as page:
        page.socket.send(message)

        assert page.receipt()["cause"] == "malformed"
        assert page.send("Concede", player=0)["update"] == "Accepted"
