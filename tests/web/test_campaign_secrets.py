"""No page of a campaign gives away a Stratagem or a link, and none takes a name for markup."""

import re
from datetime import datetime
from types import SimpleNamespace

import pytest
from msgspec.structs import replace

from tests.campaigns.club import CASUALTIES, Club
from tests.web.campaigning import PUBLIC, Hosted
from tests.web.hosting import Server
from tests.web.pages import Page
from wartable.campaigns import secretary
from wartable.campaigns.answers import Chosen, Excuse
from wartable.campaigns.charter import ORGANISER
from wartable.engine.campaigning import Character

HOSTILE = '<b>&"'


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """One for all of these tests, each of which has a campaign of its own."""
    with Server(tmp_path_factory.mktemp("home")) as running:
        yield running


def all_that_is_served(hosted, reader):
    """Every response but the organiser's export, with each link's secret in the same words."""
    responses = [hosted.get(reader, page) for page in ("", "/edition", "/links", "/standings.csv", "/commanders/0")]
    for about in ("Dorn: select", "Dorn: declare"):
        responses += [hosted.get(reader, page, about) for page in ("/entry", "/strike", "/briefing")]
        responses += [hosted.post(reader, "/entry", about, {"option": "first-cut", "correcting": "yes"})]
        responses += [hosted.post(reader, page, about) for page in ("/chance", "/pass")]
    responses += [hosted.get(reader, page, "Round 1: Dorn v") for page in ("/briefing", "/entry")]
    responses.append(hosted.post(reader, "/entry", "Round 1: pairings", {"correcting": "yes"}))
    served = "\n".join(f"{each.status_code} {each.headers.get('location')} {each.text}" for each in responses)
    for whose, path in hosted.paths.items():
        served = served.replace(path, f"/campaign/{whose}")
    return served


@pytest.mark.parametrize("reader", [ORGANISER, "Horus", "Sigismund", PUBLIC])
def test_nobody_else_can_tell_two_campaigns_apart_by_undeclared_stratagems(server, reader, monkeypatch):
    monkeypatch.setattr(secretary, "datetime", SimpleNamespace(now=lambda zone: datetime(2030, 1, 1, tzinfo=zone)))
    club = Club(sizes=(2, 1), hands={"Dorn": ("forced-march", "first-cut", "no-surrender")})
    club.pair()
    club.choose("Dorn: declare", "forced-march")
    club.fight(3, 1)
    club.choose("nominate", "Dorn")
    club.roll("Seize", 1)
    club.pair(pairs=[("Dorn", "Horus")])
    club.choose("Dorn: declare", "first-cut")
    selected, *between, declared = club.campaign.journal
    journal = replace(selected, answer=Chosen(("forced-march",))), *between, replace(declared, answer=Chosen(()))
    other = replace(club.campaign, journal=journal)

    with server.http() as http:
        both = [Hosted(server, http, each) for each in (club.campaign, other)]
        assert ["No Surrender" in each.text("Dorn") for each in both] == [True, False]
        one, two = (all_that_is_served(each, reader) for each in both)

    assert "Dorn declares Forced March" in one
    assert one == two


def test_a_page_has_no_link_but_its_own_and_the_public_one_and_is_neither_cached_nor_referred_to(server, http):
    club = Club(sizes=(2, 1))
    club.pair()
    club.fixture()
    hosted = Hosted(server, http, club.campaign)

    for reader, own in hosted.paths.items():
        for response in (hosted.get(reader), hosted.get(reader, "/briefing", "Round 1: Dorn v")):
            assert set(re.findall(r"/campaign/\w+", response.text)) == {own, hosted.paths[PUBLIC]}
            assert response.headers["Cache-Control"] == "no-store"
            assert response.headers["Referrer-Policy"] == "same-origin"


def test_names_stay_text_in_every_page(server, http):
    club = Club(CASUALTIES, sizes=(2, 1))
    club.pair(("Horus", Excuse.SUBSTITUTE, f"{HOSTILE}sub"))
    club.fight(3, 1, ours={"fallen": (Character(f"{HOSTILE}hero", is_unique=True),)})
    club.roll("hero", 2)
    club.choose("nominate", "Dorn")
    club.roll("Seize", 1)
    club.pair(pairs=[("Dorn", "Horus")])
    club.fixture()
    charter = club.campaign.charter
    commanders = tuple(replace(each, name=HOSTILE + each.name) for each in charter.commanders)
    hosted = Hosted(server, http, replace(club.campaign, charter=replace(charter, name=HOSTILE, commanders=commanders)))
    battle = f"Round 2: {HOSTILE}Dorn"

    pages = [
        http.get("/campaigns"),
        http.post("/campaigns/new", data={"name": HOSTILE, "commander 0 0.name": HOSTILE}),
        *(hosted.get(reader) for reader in hosted.paths),
        *(hosted.get(ORGANISER, page) for page in ("/links", "/commanders/0")),
        *(hosted.get(ORGANISER, page, battle) for page in ("/entry", "/briefing", "/muster")),
        *(hosted.get(ORGANISER, page, "Round 1: pairings") for page in ("/entry", "/strike")),
        hosted.post(ORGANISER, "/entry", battle, {"Victory Points 1": HOSTILE, "seat 1.unique": HOSTILE}),
    ]

    for page in pages:
        assert "&lt;b&gt;&amp;&#34;" in page.text, page.url
        assert '<b>&"' not in page.text, page.url
        assert "&amp;lt;" not in page.text, page.url
    assert f"{HOSTILE}sub stands in for {HOSTILE}Horus" in Page(pages[2]).text
