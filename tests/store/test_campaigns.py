import shutil
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

import pytest
from msgspec.structs import replace

from wartable.campaigns.answers import Rolled
from wartable.campaigns.charter import ORGANISER, Charter, Commander
from wartable.campaigns.journal import Campaign, Entry
from wartable.campaigns.reports import report
from wartable.errors import BadInputError
from wartable.store.campaigns import CampaignStore, NoSuchCampaignError
from wartable.store.database import FILE, VERSION, Database, StoreError
from wartable.store.games import GameStore

SAMPLES = Path(__file__).with_name("samples")
COMMANDERS = Commander("Ann", 0), Commander("Bob", 1)
BEGUN = Campaign(Charter("Club", "onslaught", 2**63 - 1, ("Loyalists", "Traitors"), COMMANDERS))
STALLING_WRITER = """
import sys
from pathlib import Path
from wartable.campaigns.journal import Campaign
from wartable.store.campaigns import CampaignStore
from wartable.store.database import Database

database = Database(Path(sys.argv[1]))
store = CampaignStore(database)
store.change(sys.argv[2], lambda was: Campaign(was.charter, was.journal * 2))
with database.transaction() as sql:
    sql.execute("PRAGMA cache_size = 1")  # so that the half-made change is in the file
    sql.set_trace_callback(lambda statement: ", 900," in statement and input("half written\\n"))
store.change(sys.argv[2], lambda was: Campaign(was.charter, was.journal * 500))
"""


def adding(key):
    entry = Entry(key, Rolled((1,)), 0, datetime.now(UTC), "Roll")
    return lambda campaign: replace(campaign, journal=(*campaign.journal, entry))


def rows(folder, *tables):
    with closing(sqlite3.connect(folder / FILE)) as sql:
        return [sql.execute(f"SELECT * FROM {table}").fetchall() for table in tables]


@pytest.fixture
def database(tmp_path):
    shutil.copy(SAMPLES / "version-1.sqlite", tmp_path / FILE)
    with closing(Database(tmp_path)) as opened:
        yield opened


@pytest.fixture
def store(database):
    return CampaignStore(database)


def test_a_version_1_database_upgrades_with_every_row_as_it_was(store, tmp_path):
    (old := tmp_path / "old").mkdir()
    shutil.copy(SAMPLES / "version-1.sqlite", old / FILE)
    tables = "settings", "games", "setups", "checkpoints", "events", "undo_steps", "seats"

    assert store.load(store.add(BEGUN)) == BEGUN
    assert rows(tmp_path, *tables) == rows(old, *tables)
    assert rows(tmp_path, "pragma_user_version") == [[(VERSION,)]]


def test_a_campaign_in_a_version_2_database_goes_on(tmp_path):
    shutil.copy(SAMPLES / "version-2.sqlite", tmp_path / FILE)
    with closing(Database(tmp_path)) as database:
        (kept,) = CampaignStore(database).listed()

    assert [each.prompt for each in report(kept.campaign, None).matters if each.is_awaited] == ["Round 1: Dorn v Horus"]


def test_each_reader_has_a_link_that_never_changes_and_goes_with_the_campaign(store):
    key, other = store.add(BEGUN), store.add(BEGUN)
    links = store.links(key)

    assert [link.reader for link in links] == [ORGANISER, 0, 1, None]
    assert [store.link(link.secret) for link in links] == links == store.links(key)
    assert len({link.secret for link in links + store.links(other)}) == 8
    store.delete(key)
    for gone in (lambda: store.link(links[0].secret), lambda: store.load(key), lambda: store.delete(key)):
        with pytest.raises(NoSuchCampaignError):
            gone()
    assert [each.id for each in store.listed()] == [other]


def test_a_refused_change_leaves_all_as_it_was(store):
    def refuse(_):
        raise BadInputError("No.")

    key = store.add(BEGUN)
    before = store.listed()

    with pytest.raises(BadInputError, match="No"):
        store.change(key, refuse)
    assert store.listed() == before


def test_two_writers_lose_none_of_each_others_entries(store, tmp_path):
    def write(name):
        with closing(Database(tmp_path)) as own:
            for number in range(10):
                CampaignStore(own).change(key, adding(f"{name}{number}"))

    key = store.add(BEGUN)
    with ThreadPoolExecutor() as threads:
        list(threads.map(write, "ab"))

    assert sorted(each.key for each in store.load(key).journal) == [f"{name}{n}" for name in "ab" for n in range(10)]


def test_a_kill_in_the_middle_of_a_write_loses_only_that_write(tmp_path):
    with closing(Database(tmp_path)) as database:
        key = CampaignStore(database).add(adding("first")(BEGUN))
    command = [sys.executable, "-c", STALLING_WRITER, tmp_path, key]

    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as writer:
        said = writer.stdout.readline()
        writer.kill()

    assert said == "half written\n"
    assert (tmp_path / f"{FILE}-wal").stat().st_size > 80_000
    with closing(Database(tmp_path)) as database:
        after = CampaignStore(database).change(key, adding("next"))
        assert ([each.key for each in after.journal], database.damaged_copy) == (["first", "first", "next"], None)


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        ("UPDATE campaigns SET version = 99", "version 99.*Upgrade"),
        ("UPDATE campaigns SET charter = '{'", "damaged"),
        ("DELETE FROM campaign_entries", "entries are lost"),
    ],
)
def test_an_unreadable_campaign_is_listed_with_its_fault_and_can_be_deleted(store, database, damage, cause):
    key = store.add(adding("first")(BEGUN))
    with database.transaction() as sql:
        sql.execute(damage)

    with pytest.raises(StoreError, match=cause) as refusal:
        store.change(key, adding("next"))
    assert [(each.id, each.fault) for each in store.listed()] == [(key, str(refusal.value))]
    store.delete(key)
    assert store.listed() == []


def test_a_fixture_has_one_game_until_either_is_deleted(store, database):
    games, key = GameStore(database), store.add(BEGUN)
    one, two, three = (each.id for each in games.listed())

    assert [store.tie(key, "1/0v1", one), store.tie(key, "1/0v1", two)] == [one, one]
    assert (store.fixture_of(one), store.fixture_of(two)) == ((key, "1/0v1"), None)
    games.delete(one)
    store.tie(key, "1/0v1", two)
    store.tie(key, "2/0v1", three)
    store.untie(three)
    assert store.games(key) == {"1/0v1": two}
    store.delete(key)
    assert (store.fixture_of(two), len(games.listed())) == (None, 2)


def test_a_question_keeps_its_number_when_others_come_before_it(store):
    key = store.add(BEGUN)
    store.numbers(key, "ac")

    assert store.numbers(key, "abc") == {"a": 1, "c": 2, "b": 3}
