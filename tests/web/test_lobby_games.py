"""Starting battles, and the list of saved games."""

import json
import re

import pytest

from tests.engine.battles import TABLE, play, small_game
from tests.web.hosting import ANN, BEN
from tests.web.pages import ROSTER, Page, key_in, upload
from wartable.engine.record import VERSION, encode_record
from wartable.store.games import GameStore
from wartable.store.saved import Participant
from wartable.table.table_writer import table_as_toml
from wartable.web.lobby.library import rival_of, starters


def the_game(server):
    (listing,) = server.games.listed()
    return server.store.load(listing.id), server.games.links(listing.id)


def test_the_front_page_starts_a_fair_battle_on_the_table_that_it_shows(server, http):
    front = http.get("/")

    table = http.post("/new", data=Page(front).fields | {"army": "sons-of-horus-1000"})

    saved, links = the_game(server)
    assert table.url.path == links[0].path
    assert saved.record.setup.armies == (starters()["sons-of-horus-1000"], starters()["imperial-fists-1000"])
    assert saved.arrangements.players == (Participant("Player 1"), Participant("planner", bot=True))
    shown = json.loads(re.search(r'application/json">(.*?)</script>', front.text)[1])
    assert shown["terrain"][0]["outline"][0] == list(saved.record.setup.table.terrain[0].outline[0])


@pytest.mark.parametrize(
    ("army", "enemy"),
    [("titans-reaver-and-warhound", "titans-warbringer"), ("titans-warlord", "legion-battle-company")],
)
def test_the_enemy_is_one_against_which_the_army_is_legal(army, enemy):
    assert rival_of(starters()[army]) == enemy


def test_the_front_page_offers_one_ruleset_at_a_time_on_its_own_terrain(server, http):
    front = http.get("/", params={"ruleset": "wh40k8"})

    http.post("/new", data=Page(front).fields | {"army": "space-marines-1000"})

    setup = the_game(server)[0].record.setup
    assert {starters()[key].ruleset for key in re.findall(r'name="army" value="(.*?)"', front.text)} == {"wh40k8"}
    shown = json.loads(re.search(r'application/json">(.*?)</script>', front.text)[1])
    assert [piece["kind"] for piece in shown["terrain"]] == [piece.kind for piece in setup.table.terrain]


@pytest.mark.parametrize("path", ["/new", "/lab"])
def test_the_enemy_and_the_missions_follow_the_players_army_to_another_ruleset(http, path):
    form = http.get(path, params={"army": "space-marines-1000", "enemy": "sons-of-horus-1000"})

    enemies = re.findall(r'value="(.*?)"', re.search(r'<select name="enemy".*?</select>', form.text, re.DOTALL)[0])
    assert {starters()[key].ruleset for key in (*enemies, *Page(form).fields["enemy"])} == {"wh40k8"}
    assert ("Deadlock" in form.text, "Sudden Strike" in form.text) == (True, False)


def test_every_choice_in_the_form_reaches_the_game(server, http):
    choices = {
        "army": key_in(upload(http, "/armies", "patrol.ros", ROSTER.read_bytes())),
        "enemy": "sons-of-horus-1000",
        "table": key_in(upload(http, "/tables", "yard.toml", table_as_toml(TABLE))),
        "mission": "heart-of-battle",
        "opponent": "friend",
        "name": "Ann",
        "enemy name": "Ben",
        "seed": "12",
        "own dice": "on",
    }

    response = http.post("/new", data=Page(http.get("/new", params=choices)).fields)

    saved, links = the_game(server)
    setup = saved.record.setup
    assert [army.name for army in setup.armies] == ["Patrol", "Sons of Horus"]
    assert (setup.mission, setup.seed, setup.table.terrain) == ("heart-of-battle", 12, TABLE.terrain)
    assert saved.arrangements.players == (ANN, BEN)
    assert all(wishes.own_dice for wishes in saved.arrangements.wishes)
    assert re.findall(r'value="(http[^"]*)"', response.text) == [server.url + link.path for link in links]
    assert "These links work only on this computer" in response.text


def test_two_players_at_one_screen_share_a_link(server, http):
    http.post("/new", data={"opponent": "screen"})

    assert [link.players for link in the_game(server)[1]] == [(0, 1), ()]


def test_the_dice_of_two_battles_from_one_form_differ(server, http):
    for _ in range(2):
        http.post("/new", data={"layout": 1})

    one, other = (server.store.load(each.id).record.setup for each in server.games.listed())
    assert one.table == other.table
    assert one.seed != other.seed


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"mission": "heart-of-batle"}, "Did you mean 'heart-of-battle'?"),
        ({"opponent": "ghost"}, "There is no opponent 'ghost'"),
        ({"bot": "clever"}, "There is no bot 'clever'"),
        ({"seed": "1.5"}, "'seed' must be a whole number"),
        ({"seed": "nan"}, "'seed' must be a number from 0 to"),
        ({"name": "A" * 61}, "from 1 to 60 characters"),
    ],
)
def test_a_form_that_cannot_start_a_battle_says_why_and_keeps_what_was_typed(server, http, fields, message):
    response = http.post("/new", data={"enemy name": "Ben"} | fields)

    assert (response.status_code, server.games.listed()) == (400, [])
    assert message in Page(response).text
    assert Page(response).fields["enemy name"] == ["Ben"]


def test_a_saved_game_can_be_resumed_replayed_exported_imported_and_deleted(server, http):
    game = server.import_game(play(small_game(), until=lambda game: game.battle.state.round == 2))
    before, seat = server.store.load(game), server.links(game)[0]

    for page in (http.get("/"), http.get("/games")):
        assert re.search(r"Army 0 Ann .* Army 1 Ben .* Round 2", Page(page).text)
        assert f'href="{seat.removeprefix(server.url)}">Resume' in page.text
    assert 'id="battle"' in http.get(f"/games/{game}/replay").text
    exported = http.get(f"/games/{game}/export")
    assert exported.headers["Content-Disposition"] == 'attachment; filename="army-0-v-army-1.record"'
    assert "No games yet" in http.post(f"/games/{game}/delete").text
    assert http.get(seat).status_code == 404

    upload(http, "/games/import", "a.record", exported.content, **{"one screen": "on"})

    saved, links = the_game(server)
    assert (saved.record, saved.arrangements.players) == (before.record, (ANN, BEN))
    assert links[0].players == (0, 1)


def test_a_finished_record_goes_straight_to_its_replay_and_is_not_under_way(http):
    game = small_game()
    game.concede(0)

    assert key_in(upload(http, "/games/import", "a.record", encode_record(game.record()))) == "replay"
    assert "Won by Army 1" in Page(http.get("/games")).text
    assert "Under way" not in http.get("/").text


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda _: "<roster/>", "a.record: this is not a battle record"),
        (lambda text: text[:-40], "a.record: the record is cut off or damaged at line"),
        (lambda text: text.replace(f'"version":{VERSION}', '"version":99', 1), "version 99, and this wartable reads"),
        (lambda text: re.sub(r'"thrown":\d+', f'"thrown":{10**30}', text), "a number that no battle has"),
    ],
)
def test_a_record_that_cannot_be_imported_is_named_with_the_cause(server, http, spoil, message):
    record = play(small_game(), until=lambda game: game.battle.state.round).record()

    response = upload(http, "/games/import", "a.record", spoil(encode_record(record).decode()))

    assert (response.status_code, server.games.listed()) == (400, [])
    assert message in Page(response).text


def test_a_game_from_a_newer_wartable_says_so_everywhere_and_can_be_deleted(server, http):
    newer = server.new_game()
    with server.database.transaction() as sql:
        sql.execute("UPDATE games SET version = version + 1")
    server.new_game()

    assert "Under way" in http.get("/").text
    for page in ("/games", server.links(newer)[0], f"/games/{newer}/export"):
        assert "Upgrade it" in http.get(page).text
    assert "Upgrade it" not in http.post(f"/games/{newer}/delete").text


@pytest.mark.parametrize("path", ["/games/none/links", "/armies/none", "/tables/none", "/new?army=../x", "/nowhere"])
def test_what_does_not_exist_gets_a_page_that_says_so(http, path):
    response = http.get(path)

    assert response.status_code == 404
    assert "There is no " in response.text


def test_a_fault_gets_a_page_that_gives_nothing_away(http, monkeypatch):
    monkeypatch.setattr(GameStore, "listed", lambda _: {}["a secret"])

    response = http.get("/games")

    assert response.status_code == 500
    assert "a fault in wartable" in response.text
    assert "a secret" not in response.text


def test_a_mission_with_starters_of_its_own_offers_them(http):
    offered = http.get("/new", params={"mission": "sector-control", "army": "imperial-fists-2000"})
    (link,) = re.findall(r'id="made-for-it" data-part><a href="(.*?)"', offered.text)
    form = http.get(link.replace("&amp;", "&"))

    assert re.findall(r'<option value="([^"]*-1000)" selected', form.text) == [
        "imperial-fists-zm-1000",
        "sons-of-horus-zm-1000",
    ]
    assert 'id="made-for-it" data-part hidden' in form.text
