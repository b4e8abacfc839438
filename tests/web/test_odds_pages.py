import html
import re
from urllib.parse import parse_qsl, urlencode, urlsplit

import pytest

from tests.web.hosting import Server
from wartable import Question, attack_odds, load_army
from wartable.armies.army_writer import army_as_toml
from wartable.odds.answer import mean

FISTS, SONS = "imperial-fists-1000", "sons-of-horus-1000"
ASKED = {"attacker": FISTS, "attacker.unit": 1, "attacker.with": 0, "target": SONS, "target.unit": 1, "range": 9}


@pytest.fixture
def http(tmp_path):
    with Server(tmp_path) as server, server.http() as client:
        yield client


def verdict(response):
    return re.search(r"loses on average <b>(.*?)</b>", response.text)[1]


def shared_fields(response):
    return parse_qsl(urlsplit(html.unescape(re.search(r'id="link" value="(.*?)"', response.text)[1])).query, True)


def uploaded(http):
    content = army_as_toml(load_army(FISTS))
    return http.post("/armies", files={"file": ("mine.toml", content)}).headers["location"].removeprefix("/armies/")


def test_the_page_gives_the_answer_that_the_command_does(http):
    odds = attack_odds(load_army(FISTS), "#1 + #2", load_army(SONS), "#2", Question(range=9, cover="2+"))

    assert verdict(http.get("/odds", params=ASKED | {"cover": "2+"})).startswith(f"{mean(odds.slain):.2f} of ")


def test_the_link_for_a_players_own_unit_carries_its_profiles(http):
    key = uploaded(http)
    own = http.get("/odds", params=ASKED | {"attacker": key})
    http.post(f"/armies/{key}/delete")

    assert verdict(http.get(f"/odds?{urlencode(shared_fields(own))}")) == verdict(own)
    assert "There is no army" in http.get("/odds", params=ASKED | {"attacker": key}).text


def test_a_typed_value_that_is_not_understood_is_named_and_kept_in_its_field(http):
    typed = shared_fields(http.get("/odds", params=ASKED | {"target": "~typed", "target.from": SONS}))
    spoilt = [(name, "<tough>" if name == "target.m0.stat.T" else text) for name, text in typed]

    page = http.get(f"/odds?{urlencode(spoilt)}").text

    assert re.search(r'role="alert">The target: .*&lt;tough&gt;', page)
    assert 'name="target.m0.stat.T" value="&lt;tough&gt;"' in page


def test_a_guest_is_offered_none_of_the_owners_armies(tmp_path):
    with Server(tmp_path) as server, server.http() as http:
        key = uploaded(http)
    with Server(tmp_path, public_origin="https://games.example.org") as server, server.http() as guest:
        assert f'value="{key}"' not in guest.get("/odds").raise_for_status().text
        assert guest.get("/odds", params={"attacker": key}).status_code == 400
        assert guest.get("/matchup").status_code == 403


def test_a_matchup_is_drawn_and_handed_out(http):
    asked = {"army": FISTS, "enemy": SONS, "attack": "melee"}
    pairings = len(load_army(FISTS).units) * len(load_army(SONS).units)

    assert http.get("/matchup", params=asked).text.count('style="--heat') == 2 * pairings
    assert len(http.get("/matchup.csv", params=asked).text.splitlines()) == 1 + pairings


def test_the_page_offers_and_heeds_only_the_options_of_the_armies_ruleset(http):
    marines, plague = "space-marines-1000", "death-guard-1000"
    odds = attack_odds(load_army(marines), "#3", load_army(plague), "#3", Question(in_cover=True))
    asked = {"attacker": marines, "attacker.unit": 2, "target": plague, "target.unit": 2}

    page = http.get("/odds", params=asked | {"in_cover": "on", "cover": "5+"})

    assert verdict(page).startswith(f"{mean(odds.slain):.2f} of ")
    assert set(re.findall(r'name="(in_cover|cover|facing|under)"', page.text)) == {"in_cover"}
    assert ("in_cover", "on") in shared_fields(page)


def test_the_link_for_a_typed_unit_keeps_its_ruleset(http):
    asked = {"attacker": "~typed", "attacker.from": "space-marines-1000", "target": "death-guard-1000"}
    typed = http.get("/odds", params=asked)

    assert verdict(http.get(f"/odds?{urlencode(shared_fields(typed))}")) == verdict(typed)


def test_the_page_aims_at_a_titans_profile_or_at_a_strategic_objective(http):
    asked = {"attacker": "titans-warlord", "target": "titans-warlord", "range": 30}

    at_the_head = http.get("/odds", params=asked | {"profile": "Head"})
    from_afar = http.get("/odds", params=asked | {"objective": "Command Post"})

    assert "its Head Profile is Crippled" in at_the_head.text
    assert "2 turns of this destroy it" in from_afar.text
    assert ("objective", "Command Post") in shared_fields(from_afar)
