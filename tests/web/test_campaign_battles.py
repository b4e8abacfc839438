"""A campaign's battles, fought in the page and by bots."""

import re
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from msgspec.structs import replace

from tests.campaigns.club import Club
from tests.web.campaigning import PUBLIC, Hosted, refusal_in
from tests.web.client import PATIENCE, Client
from tests.web.hosting import Server
from tests.web.pages import ROSTER, Page
from wartable.campaigns.answers import Chosen, Venue
from wartable.campaigns.charter import ORGANISER
from wartable.engine.setup import CampaignRule
from wartable.files import MEGABYTE
from wartable.rulesets.armies import army_in
from wartable.store.saved import Participant
from wartable.web.campaigns import marshal
from wartable.web.lobby.library import starters
from wartable.web.server import limits
from wartable.web.server.desk import Desk

BATTLE = "Round 1: Dorn v Horus"
FISTS = starters()["imperial-fists-1000"]


@pytest.fixture
def campaign():
    """Dorn, who has declared a Stratagem, is to fight Horus. Sigismund has a bye, and each army is one unit."""
    club = Club(sizes=(2, 1), hands={"Dorn": ("forced-march",)}, army=replace(FISTS, units=FISTS.units[:1]))
    club.pair()
    club.choose("Dorn: declare", "forced-march")
    club.fixture()
    return club.campaign


@pytest.fixture
def hosted(server, http, campaign):
    return Hosted(server, http, campaign)


def begin(hosted, reader="Dorn", **query):
    return hosted.post(reader, "/muster", BATTLE, Page(hosted.get(reader, "/muster", BATTLE, **query)).fields)


def the_game(hosted):
    (game,) = hosted.store.games(hosted.id).values()
    return game


def concede_unnoticed(server, game):
    """Horus gives up, and the server is killed before the campaign hears of it."""
    Desk(server.store, game).change(lambda sitting: sitting.concede([1], 1))


def test_each_commander_is_given_their_own_seat_in_a_game_with_the_campaigns_rules(server, http, hosted):
    assert "That battle is for Dorn and Horus" in refusal_in(hosted.post("Sigismund", "/muster", BATTLE))
    form = Page(hosted.get("Dorn", "/muster", BATTLE)).fields

    hosted.post("Dorn", "/muster", BATTLE, form)

    assert "begun already" in refusal_in(hosted.post("Horus", "/muster", BATTLE, form))
    (listing,) = server.games.listed()
    assert listing.progress.players == (Participant("Dorn"), Participant("Horus"))
    assert server.store.setup(listing.id).campaign_rules == (CampaignRule("forced-march", 0),)
    dorns, horuss, watch = (link.path for link in server.games.links(listing.id))
    given = {reader: set(re.findall(r"/play/[\w-]+", hosted.get(reader).text)) - {watch} for reader in hosted.paths}
    assert given == {"Dorn": {dorns}, "Horus": {horuss}, "Sigismund": set(), PUBLIC: set(), ORGANISER: {dorns, horuss}}
    assert set(re.findall(r"/campaign/\w+", http.get(dorns).text)) == {hosted.paths[PUBLIC]}


def test_a_briefing_gives_anyone_the_effects_and_the_missions_own_rules(hosted):
    text = Page(hosted.get(PUBLIC, "/briefing", BATTLE)).text

    assert all(each in text for each in ("Forced March", "4 Game Turns", "Hammer and Anvil", "Slay the Warlord"))


def test_an_uploaded_list_is_kept_and_its_problems_are_only_warnings(server, hosted):
    roster = {"file 0": ("patrol.ros", ROSTER.read_bytes())}
    assert "for Dorn or the organiser" in refusal_in(hosted.post("Horus", "/muster", BATTLE, files=roster))
    assert "junk.ros" in refusal_in(hosted.post("Dorn", "/muster", BATTLE, files={"file 0": ("junk.ros", b"junk")}))

    warned = hosted.post("Dorn", "/muster", BATTLE, {"army 2": "imperial-fists-1000", "player 2": "greedy"}, roster)
    assert "Horus's army: Its Allegiance is Loyalist" in Page(warned).text
    assert not server.games.listed()
    hosted.post("Dorn", "/muster", BATTLE, Page(warned).fields)

    saved = server.store.load(the_game(hosted))
    assert [army.name for army in saved.record.setup.armies] == [army_in(ROSTER.read_bytes(), "").name, FISTS.name]
    assert saved.arrangements.players[1] == Participant("greedy", bot=True)


@pytest.mark.parametrize(("page", "field"), [("/commanders/0", "file"), ("/muster", "file 0")])
def test_a_commander_who_is_a_guest_may_upload_a_large_roster(tmp_path, campaign, monkeypatch, page, field):
    monkeypatch.setattr(limits, "LARGEST_UPLOAD", MEGABYTE)
    with Server(tmp_path, "https://games.example.org") as server, server.http() as guest:
        hosted = Hosted(server, guest, campaign)

        def upload(reader, padding):
            roster = {field: ("patrol.ros", ROSTER.read_bytes() + b" " * padding)}
            return hosted.post(reader, page, BATTLE, {"name": "Dorn"}, roster)

        assert "over 64 kB" in upload(PUBLIC, limits.LARGEST_GUEST_UPLOAD).text
        assert "over 1 MB" in upload("Dorn", MEGABYTE).text
        upload("Dorn", limits.LARGEST_GUEST_UPLOAD)

        assert hosted.campaign.charter.commanders[0].army.name == army_in(ROSTER.read_bytes(), "").name


def test_only_the_organiser_overrules_a_battle_that_wartable_referees(server, hosted):
    claim = {"Victory Points 1": "0", "Victory Points 2": "9"}
    begin(hosted)
    assert "Type in the result" not in hosted.text("Horus")
    assert "wartable is refereeing" in refusal_in(hosted.post("Horus", "/entry", BATTLE, claim))

    concede_unnoticed(server, the_game(hosted))
    claim["correcting"] = "on"
    assert "wartable refereed" in refusal_in(hosted.post("Horus", "/entry", BATTLE, claim))
    assert hosted.asked(BATTLE).answer.winner == 0

    hosted.confirm(hosted.post(ORGANISER, "/entry", BATTLE, claim))
    assert (hosted.asked(BATTLE).answer.winner, hosted.asked(BATTLE).answer.venue) == (1, Venue.PAGE)


def test_a_games_result_is_entered_as_it_ends_with_no_page_of_the_campaign_open(server, hosted):
    begin(hosted)
    game = the_game(hosted)

    with Client(server.links(game)[1]) as horus:
        horus.send("Concede", player=1)

    result = hosted.asked(BATTLE).answer
    assert (result.winner, result.outright, result.venue, result.game) == (0, True, Venue.PAGE, game)


def test_a_result_that_a_stopped_server_missed_is_entered_once_and_stays_struck_out(server, hosted):
    begin(hosted)
    concede_unnoticed(server, first := the_game(hosted))

    with Server(server.site.home) as again, again.http() as http:
        for _ in range(2):
            assert "in the page: Dorn beat Horus" in http.get(hosted.paths[PUBLIC]).text
    hosted.confirm(hosted.get(ORGANISER, "/strike", BATTLE))

    assert "Dorn beat Horus" not in hosted.text(PUBLIC)
    assert [bool(each.answer) for each in hosted.campaign.journal if each.prompt == BATTLE] == [True, False]
    begin(hosted)
    assert the_game(hosted) != first


def test_a_game_that_a_correction_has_outdated_does_not_count(server, hosted):
    begin(hosted)
    other = {"option": hosted.asked("Dorn v Horus: the mission").question.options[1].id}
    assert "would no longer count" in refusal_in(hosted.post("Horus", "/entry", "Dorn v Horus: the mission", other))
    asking = hosted.get(ORGANISER, "/strike", "Dorn: declare")
    assert f"The game begun for '{BATTLE}'" in Page(asking).text
    hosted.confirm(asking)
    hosted.post("Dorn", "/entry", "Dorn: declare")

    concede_unnoticed(server, the_game(hosted))

    assert "that game does not count" in hosted.text("Dorn")
    assert (hosted.asked("Dorn: declare").answer, hosted.asked(BATTLE).answer) == (Chosen(()), None)


def test_the_organiser_can_abandon_a_game(server, hosted):
    begin(hosted)
    game = the_game(hosted)

    assert hosted.post("Horus", "/abandon", BATTLE).status_code == 403
    hosted.post(ORGANISER, "/abandon", BATTLE)
    concede_unnoticed(server, game)

    assert "Play in the page" in hosted.text("Dorn")


def until(is_so):
    deadline = time.monotonic() + PATIENCE
    while not is_so():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def test_bots_fight_while_the_server_answers_and_leave_a_replay(tmp_path, campaign):
    may_think = threading.Event()

    with (
        Server(
            tmp_path, new_pool=lambda: ThreadPoolExecutor(initializer=may_think.wait, initargs=[PATIENCE])
        ) as server,
        server.http(follow_redirects=True) as http,
    ):
        hosted = Hosted(server, http, campaign)
        assert "Bots are fighting it" in begin(hosted, bots="yes").text
        may_think.set()
        until(lambda: hosted.asked(BATTLE).answer)

        assert hosted.asked(BATTLE).answer.venue == Venue.BOTS
        assert "/replay?key=" in hosted.get(PUBLIC).text
        assert "Forced March" in hosted.get(PUBLIC, "/replay", BATTLE).text


def test_a_battle_that_bots_fail_to_finish_says_so_and_is_due_again(hosted, monkeypatch):
    monkeypatch.setattr(marshal, "_fight", lambda _: b"")

    begin(hosted, bots="yes")

    until(lambda: "The bots did not finish this battle" in hosted.text("Horus"))
    assert "Leave to bots" in hosted.text("Horus")
