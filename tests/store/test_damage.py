"""A damaged database opens as far as it can, and a full disk loses nothing that was saved."""

import shutil
import sqlite3
import stat
from contextlib import closing
from pathlib import Path

import pytest
from msgspec.structs import replace

from wartable.engine.record import DamagedRecordError, decode_record, read_record
from wartable.store.database import FILE, Database, StoreError
from wartable.store.games import GameStore
from wartable.store.saved import Arrangements, Listing, Participant, Progress, SavedGame, Seat, Unreadable, Wishes

RECORD = read_record(Path(__file__).parents[1] / "engine" / "samples" / "version-1.record")
PLAYERS = Participant("Ann"), Participant("Ben")
SAVED = SavedGame(RECORD, Arrangements(PLAYERS, (Wishes(), Wishes())))
PROGRESS = Progress("Blood Feud", ("One", "Other"), PLAYERS, 0, "", (0, 0), 0, None)
GAMES = "first", "second", "third"
PAGE = 4096


@pytest.fixture
def path(tmp_path):
    with closing(Database(tmp_path)) as file:
        for game in GAMES:
            GameStore(file).add(game, SAVED, PROGRESS, [Seat(game, game, (0,))])
    return tmp_path / FILE


@pytest.fixture
def reopen(path):
    opened = []

    def open_again():
        opened.append(Database(path.parent))
        return opened[-1], GameStore(opened[-1])

    yield open_again
    for file in opened:
        file.close()


def run(path, statement):
    with closing(sqlite3.connect(path)) as sql, sql:
        return sql.execute(statement).fetchall()


def wipe_page(path, page):
    content = bytearray(path.read_bytes())
    content[page * PAGE : (page + 1) * PAGE] = b"\xff" * PAGE
    path.write_bytes(content)


def kinds(store):
    return {each.id: type(each) for each in store.listed()}


def test_a_sound_database_is_not_rebuilt(path, reopen):
    before = path.read_bytes()

    file, _ = reopen()
    file.close()

    assert (file.damaged_copy, path.read_bytes()) == (None, before)


@pytest.mark.parametrize("lost", [2 * PAGE, 2 * PAGE + 1000])
def test_a_database_that_is_cut_off_keeps_its_whole_games_and_a_copy_of_itself(path, reopen, lost):
    path.write_bytes(cut := path.read_bytes()[:-lost])

    file, store = reopen()

    assert file.damaged_copy.read_bytes() == cut
    assert {stat.S_IMODE(each.stat().st_mode) for each in (file.damaged_copy, path)} == {0o600}
    assert store.load("first") == SAVED
    assert len(decode_record(store.record_file("first"), "first").events) == len(RECORD.events)
    assert reopen()[0].damaged_copy is None


def test_a_damaged_page_hides_none_of_the_rows_after_it(path, reopen):
    wipe_page(path, path.read_bytes().index(b'"event":"Deployed"') // PAGE)

    _, store = reopen()

    assert kinds(store) == {"first": Unreadable, "second": Listing, "third": Listing}
    assert store.load("third") == SAVED


def test_games_whose_list_is_lost_can_be_exported_whole_and_deleted(path, reopen):
    ((page,),) = run(path, "SELECT rootpage FROM sqlite_master WHERE name = 'games'")
    wipe_page(path, page - 1)

    _, store = reopen()

    assert kinds(store) == dict.fromkeys(GAMES, Unreadable)
    assert decode_record(store.record_file("first"), "first") == RECORD
    store.delete("first")
    assert set(kinds(store)) == {"second", "third"}


@pytest.mark.parametrize(
    ("spoil", "left"),
    [
        ("DELETE FROM events WHERE number = 7", 7),
        ("UPDATE events SET content = 'tea' WHERE number = 9", 9),
        ("DELETE FROM checkpoints", len(RECORD.events)),
    ],
)
def test_a_damaged_game_says_so_and_is_exported_up_to_the_damage(path, reopen, spoil, left):
    run(path, spoil)
    _, store = reopen()

    with pytest.raises(StoreError, match=r"is damaged.*Export what is left"):
        store.load("first")
    with pytest.raises(DamagedRecordError) as refusal:
        decode_record(store.record_file("first"), "first")
    assert refusal.value.sound.events == RECORD.events[:left]


@pytest.mark.parametrize(
    "spoil", ["DELETE FROM seats", "UPDATE games SET created = 'x'", "UPDATE games SET version = ''"]
)
def test_a_game_with_no_links_or_no_date_is_listed_as_damaged(path, reopen, spoil):
    run(path, spoil)

    assert kinds(reopen()[1]) == dict.fromkeys(GAMES, Unreadable)


def test_a_rebuilding_that_finds_the_disk_full_leaves_the_file_as_it_was(path, reopen, monkeypatch):
    def fail(*_):
        raise OSError(28, "No space left on device")

    path.write_bytes(cut := path.read_bytes()[: -2 * PAGE])
    monkeypatch.setattr(shutil, "copy", fail)

    with pytest.raises(StoreError, match="No space left"):
        reopen()
    assert path.read_bytes() == cut
    assert not [*path.parent.glob("*.part"), *path.parent.glob("damaged*")]


def test_a_save_or_a_new_game_that_finds_the_disk_full_changes_nothing(reopen):
    file, store = reopen()
    with file.transaction() as sql:
        sql.execute("PRAGMA max_page_count = 1")
    longer = replace(SAVED, record=replace(RECORD, events=RECORD.events * 5))

    with pytest.raises(StoreError, match="disk is full"):
        store.save("first", SAVED, longer, PROGRESS)
    with pytest.raises(StoreError, match="disk is full"):
        store.add("fourth", SAVED, PROGRESS, [])
    file.close()

    _, store = reopen()
    assert {each.id: store.load(each.id) for each in store.listed()} == dict.fromkeys(GAMES, SAVED)
