"""A module is run only when the user names it on the command line, whatever a form or a stored game says."""

import sys

import msgspec
import pytest
from msgspec.structs import replace

from tests.engine.battles import small_setup
from tests.web.client import Client
from tests.web.pages import Page, upload
from wartable.engine.record import decode_record, encode_record
from wartable.errors import BadInputError
from wartable.rulesets.registry import new_game, resume_game
from wartable.store.saved import Arrangements, Participant, Wishes
from wartable.web.sitting.autopilot import Errand, run_errand

MINE = "my_bot:Mine"


@pytest.fixture(autouse=True)
def within_reach(bot_file, tmp_path):
    bot_file("class Mine:\n    def decide(self, view, decision):\n        return decision.suggest()\n")
    sys.path.append(str(tmp_path))


@pytest.fixture
def record():
    return new_game(replace(small_setup(), played_by=(MINE, MINE))).record()


def test_by_resuming_a_record(record):
    assert resume_game(decode_record(encode_record(record), "a.record")).decision
    assert "my_bot" not in sys.modules


def test_by_the_form(server, http):
    response = http.post("/new", data={"bot": MINE})

    assert (response.status_code, server.games.listed()) == (400, [])
    assert f"There is no bot '{MINE}'" in Page(response).text
    assert "my_bot" not in sys.modules


def test_by_an_imported_game_whose_seats_go_to_people(server, http, record):
    upload(http, "/games/import", "a.record", encode_record(record), **{"one screen": "on"})

    (listing,) = server.games.listed()
    with Client(server.links(listing.id)[0]) as page:
        page.wait_for_a_question()
    assert server.store.load(listing.id).arrangements.players == (Participant(MINE),) * 2
    assert "my_bot" not in sys.modules


def test_by_a_thinker_whose_saved_game_names_it_as_a_bot(record):
    errand = Errand(record, Arrangements((Participant(MINE, bot=True),) * 2, (Wishes(),) * 2))

    with pytest.raises(BadInputError, match=f"There is no bot '{MINE}'"):
        run_errand(msgspec.msgpack.encode(errand))

    assert "my_bot" not in sys.modules
