"""What `scripts/fuzz.py` has found."""

import re
from contextlib import closing
from pathlib import Path

import pytest
from msgspec.structs import replace

from tests.engine.battles import play, small_game
from wartable.dice import Dice
from wartable.engine.missions.house_folder import FOLDER
from wartable.engine.record import encode_record, read_record
from wartable.errors import BadInputError
from wartable.rulesets.armies import army_in, load_army
from wartable.store.database import Database
from wartable.store.games import GameStore
from wartable.web.lobby.library import rival_of, starters
from wartable.web.server.games import Games


def test_a_map_that_gives_a_side_no_zone_is_refused(tmp_path, monkeypatch):
    monkeypatch.setenv("WARTABLE_HOME", str(tmp_path))
    (tmp_path / FOLDER).mkdir()
    (tmp_path / FOLDER / "patrol.toml").write_text(
        '[[attacker]]\nname = "A"\noutline = [[0, 0], [9, 0], [9, 9]]\nedges = []'
    )

    with pytest.raises(BadInputError, match=r"patrol\.toml needs a zone headed \[\[defender]]"):
        play(small_game("patrol"))


def test_a_record_whose_checkpoint_is_nonsense_is_not_imported(tmp_path):
    record = read_record(Path(__file__).parent / "engine/samples/version-1-wh40k8.record")
    record.checkpoint.state.phase = "="

    with closing(Database(tmp_path)) as database:
        games = Games(GameStore(database))
        with pytest.raises(BadInputError, match="a: the record is damaged: its checkpoint has a value"):
            games.adopt(encode_record(record), "a")
        assert games.listed() == []


def test_a_characteristic_of_thirty_digits_is_refused():
    text = (Path(__file__).parent / "armies/version-1.toml").read_text("utf-8")

    with pytest.raises(BadInputError, match=r"'WS' is 10+, which is too large"):
        army_in(re.sub(r"WS = \d", f"WS = {10**30}", text).encode(), "army")


def test_a_roll_whose_chances_would_take_seconds_to_list_is_refused():
    assert Dice.parse("10D66").count == 10
    with pytest.raises(BadInputError, match="more than 10 dice"):
        Dice.parse("11D66")


def test_a_kept_army_with_an_unknown_allegiance_still_has_a_rival():
    assert rival_of(replace(load_army("imperial-fists-1000"), allegiance="Brutal")) in starters()
