"""The page of limits is true, players' armies are well inside them, and what is past them is refused."""

import math
import re
import zipfile
from io import BytesIO
from pathlib import Path

import pytest
from msgspec.structs import replace

from tests.engine.battles import play, small_game
from wartable import files
from wartable.armies import bases, limits
from wartable.armies.army_writer import army_as_toml
from wartable.dice import expression
from wartable.engine import record, teams
from wartable.engine.answers import Arranged, IllegalAnswerError
from wartable.engine.decisions import MoveModels
from wartable.errors import BadInputError
from wartable.lab.saved import SavedRun
from wartable.rulesets.armies import army_in, load_army
from wartable.rulesets.hh2.lists import weapons as hh2_weapons
from wartable.rulesets.hh3.lists import weapons as hh3_weapons
from wartable.rulesets.registry import new_game, set_up
from wartable.rulesets.wh40k8.lists import values
from wartable.table import entries, piece_entries, table_file, terrain
from wartable.web.server import limits as server

TESTS = Path(__file__).parent
RECORD, RUN = TESTS / "engine/samples/version-1.record", TESTS / "lab/samples/version-1.run"
STATED = {
    "An army, table, mission or house-rule file": [files.LARGEST_TOML, table_file.LARGEST_FILE],
    "A roster, zipped or unpacked": [limits.LARGEST_FILE],
    "Tags and attributes in a roster, or values in its JSON": [limits.MOST_PARTS_OF_A_ROSTER],
    "Levels of nesting": [limits.DEEPEST_NESTING],
    "A record": [record.LARGEST_FILE],
    "Models in an army": [limits.MOST_MODELS],
    "Armies in a team": [teams.MOST_IN_A_TEAM],
    "Weapons on a model": [limits.MOST_WEAPONS_ON_A_MODEL],
    "Dice in a value, such as `3D6`": [expression.MOST_DICE, expression.MOST_D66],
    "A Heresy weapon's shots, on average": [hh2_weapons.MOST_SHOTS, hh3_weapons.MOST_DICE],
    "Any value in 40,000, on average": [values.LARGEST],
    "Effects in a rule": [limits.MOST_EFFECTS_IN_A_RULE],
    "Rows in a damage track": [limits.MOST_ROWS_IN_A_TRACK],
    "A model's length, width or height": [bases.LARGEST],
    "A table's edge": [terrain.LONGEST_EDGE],
    "Pieces of terrain": [entries.MOST_ENTRIES],
    "Corners of a piece": [entries.MOST_POINTS],
    "A piece's height": [piece_entries.TALLEST],
    "The owner's upload, or a roster sent by a campaign commander's link": [server.LARGEST_UPLOAD],
    "Anyone else's": [server.LARGEST_GUEST_UPLOAD],
    "A guest's requests, but for static files": server.GUEST_REQUESTS,
    "A WebSocket message": [server.LARGEST_MESSAGE],
    "Messages on one link": server.MESSAGES,
    "Pages open on one link": [server.MOST_PAGES_ON_A_LINK],
    "Updates that a page has not read": [server.MOST_UPDATES_UNREAD],
    "Battles in one of the lab's runs": [server.MOST_BATTLES_IN_A_RUN],
}


def figures(cell):
    units = {" MB": 2**20, " kB": 2**10, "": 1}
    return {int(number.replace(",", "")) * units[unit] for number, unit in re.findall(r"\b(\d[\d,]*)( [Mk]B)?", cell)}


def test_the_page_of_limits_states_those_of_the_code():
    page = (TESTS.parent / "docs" / "limits.md").read_text("utf-8")

    rows = re.findall(r"^\| ([^|]+) \| (\d[^|]*) \|", page, re.MULTILINE)

    assert {what: figures(cell) for what, cell in rows} == {what: set(each) for what, each in STATED.items()}


@pytest.mark.parametrize("starter", ["imperial-fists-2000", "legion-battle-company", "space-marines-2000"])
def test_an_army_of_20000_points_is_read_and_set_up(starter):
    army = load_army(starter)
    units = [unit for unit in army.units if unit.parent is None]
    units *= math.ceil(20_000 / sum(unit.points for unit in units))

    read = army_in(army_as_toml(replace(army, units=tuple(units))).encode(), "large.toml")
    game = new_game(set_up([read, army], seed=1, table=terrain.Table(144, 72)))

    assert read.points >= 20_000
    assert sum(card.player == 0 for card in game.battle.unit_cards) == len(units)


def zip_of(count):
    with zipfile.ZipFile(packed := BytesIO(), "w") as archive:
        for number in range(count):
            archive.writestr(str(number), "")
    return packed.getvalue()


OVERSIZED = {
    "army file": (b'ruleset = "hh2"\n' + b"#" * 2**20, "over 1 MB"),
    "dotted key": (b'ruleset = "hh2"\n' + b'a."b" . ' * 30 + b"c = 1", "nested over 60 levels"),
    "elements": (b"<roster>" + b"<a/>" * 500_000, "over 500,000 parts"),
    "attributes": (b"<roster " + b'a="" ' * 500_000, "over 500,000 parts"),
    "values": (b'{"roster": [' + b"0," * 500_000, "over 500,000 parts"),
    "unclosed elements": (b"<roster>" + b"<a>" * 200, "nested over 60 levels"),
    "lists": (b'{"roster": ' + b"[" * 50_000, "nested over 60 levels"),
    "zipped files": (zip_of(101), "101 files in a zip"),
}


@pytest.mark.parametrize(("content", "cause"), OVERSIZED.values(), ids=OVERSIZED)
def test_a_list_that_would_be_costly_to_parse_is_refused_unparsed(content, cause):
    with pytest.raises(BadInputError, match=f"list: .*{cause}"):
        army_in(content, "list")


@pytest.mark.parametrize(("sample", "read"), [(RECORD, record.read_record), (RUN, SavedRun.open)])
@pytest.mark.parametrize(
    ("key", "value", "cause"),
    [("count", 5001, "more than the limit of 5,000"), ("count", 0, "no models"), ("W", 10**30, "no battle has")],
)
def test_a_stored_army_is_held_to_the_limits(tmp_path, sample, read, key, value, cause):
    (path := tmp_path / "file").write_text(re.sub(rf'"{key}":\d+', f'"{key}":{value}', sample.read_text(), count=1))

    with pytest.raises(BadInputError, match=f"file: .*damaged at line 1: .*{cause}"):
        read(path)


@pytest.mark.parametrize("width", [241, math.inf, math.nan])
def test_a_table_that_is_made_in_python_is_held_to_the_limits(width):
    with pytest.raises(BadInputError, match="from 12 to 240"):
        set_up([load_army("imperial-fists-1000")] * 2, seed=1, table=terrain.Table(width, 48))


@pytest.mark.parametrize("number", [math.nan, math.inf, 1e308])
@pytest.mark.parametrize("field", ["x", "z", "facing"])
def test_no_model_is_set_down_at_a_position_that_a_record_could_not_hold(field, number):
    game = play(small_game(), until=lambda game: isinstance(game.decision, MoveModels))
    first, *others = game.decision.suggest().steps
    spoilt = first._replace(path=(first.path[0]._replace(**{field: number}),))

    with pytest.raises(IllegalAnswerError, match="not on the table"):
        game.answer(Arranged((spoilt, *others)))
