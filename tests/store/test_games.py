import shutil
import sqlite3
import stat
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from tests.engine.battles import play, small_game
from wartable.engine import record
from wartable.store import database
from wartable.store.database import FILE, Database, StoreError, home_folder
from wartable.store.games import GameStore, NoSuchGameError
from wartable.store.saved import Arrangements, Listing, Participant, Progress, SavedGame, Seat, UndoStep, Wishes

SAMPLES = Path(__file__).with_name("samples")
PLAYERS = Participant("Robert'); DROP TABLE games;--"), Participant("greedy", bot=True)
PROGRESS = Progress("Blood Feud", ("One", "Other"), PLAYERS, 0, "", (0, 0), 0, None)
TABLES = ("games", "setups", "checkpoints", "events", "undo_steps", "seats")


@pytest.fixture
def file(tmp_path):
    with closing(Database(tmp_path)) as opened:
        yield opened


@pytest.fixture
def store(file):
    return GameStore(file)


def saved_after(decisions, revision=0, seed=1):
    battle = play(small_game(seed=seed), until=lambda game: game.battle.state.decisions >= decisions).record()
    undo = [UndoStep(0, "Move", len(battle.events), battle.checkpoint)] * (decisions % 3)
    return SavedGame(battle, Arrangements(PLAYERS, (Wishes(own_dice=True), Wishes()), revision), tuple(undo))


def add(store, game="one"):
    store.add(game, saved := saved_after(5), PROGRESS, [Seat(f"{game}-0", game, (0,)), Seat(f"{game}-", game, ())])
    return saved


def run(file, statement):
    with file.transaction() as sql:
        return sql.execute(statement).fetchall()


def test_a_game_reads_back_as_it_was_saved_as_it_grows_and_as_it_is_undone(store):
    saved = add(store)
    assert store.load("one") == saved

    for revision, decisions in enumerate((22, 26, 9, 4), start=1):
        store.save("one", saved, saved := saved_after(decisions, revision), PROGRESS)

        assert store.load("one") == saved


def test_a_save_over_one_that_it_has_not_seen_is_refused(store):
    first = add(store)
    store.save("one", first, second := saved_after(6, revision=1), PROGRESS)

    with pytest.raises(StoreError, match="Another wartable server"):
        store.save("one", first, saved_after(7, revision=1), PROGRESS)
    assert store.load("one") == second


def test_games_are_listed_with_the_last_played_first(store):
    saved = add(store, "one")
    add(store, "two")
    assert [each.id for each in store.listed()] == ["two", "one"]

    store.save("one", saved, saved, PROGRESS)

    assert [(each.id, each.progress) for each in store.listed()] == [("one", PROGRESS), ("two", PROGRESS)]


def test_deleting_a_game_leaves_nothing_of_it_and_all_of_the_others(file, store):
    kept = add(store, "kept")
    rows = [run(file, f"SELECT * FROM {table}") for table in TABLES]
    add(store, "gone")

    store.delete("gone")

    assert [run(file, f"SELECT * FROM {table}") for table in TABLES] == rows
    assert (store.load("kept"), store.seat("kept-0")) == (kept, Seat("kept-0", "kept", (0,)))
    for lookup in (store.load, store.listing, store.seats, store.delete, lambda game: store.seat(f"{game}-0")):
        with pytest.raises(NoSuchGameError):
            lookup("gone")


def test_a_process_that_dies_in_a_transaction_leaves_what_it_had_committed_and_no_more(tmp_path, store):
    saved = add(store)
    dying = f"""
import os, pathlib
from wartable.store.database import Database
file = Database(pathlib.Path({str(tmp_path)!r}))
file.setting("committed", "yes")
with file.transaction() as sql:
    sql.execute("PRAGMA cache_size = 1")  # so that the half-done changes reach the disk
    sql.execute("UPDATE events SET content = zeroblob(50000)")
    os._exit(9)
"""

    assert subprocess.run([sys.executable, "-c", dying], check=False).returncode == 9

    with closing(Database(tmp_path)) as again:
        assert (again.setting("committed", "no"), GameStore(again).load("one")) == ("yes", saved)


def test_a_commit_waits_for_the_disk(file):
    assert run(file, "PRAGMA synchronous") == [(2,)]


@pytest.mark.skipif(sys.platform == "win32", reason="files have no such modes")
def test_no_other_user_can_read_the_secret_links(file, store):
    add(store)

    assert {stat.S_IMODE(path.stat().st_mode) for path in file.path.parent.iterdir()} == {0o600}


@pytest.mark.parametrize(
    ("spoil", "fault"),
    [
        (f"version = {record.VERSION + 1}", f"is of version {record.VERSION + 1}, and this wartable reads up to"),
        ("progress = x'7b'", "The saved game is damaged"),
    ],
)
def test_a_game_that_cannot_be_read_says_why_and_hides_no_other(file, store, spoil, fault):
    add(store, "sound")
    add(store, "spoilt")
    run(file, f"UPDATE games SET {spoil} WHERE id = 'spoilt'")

    spoilt, sound = store.listed()

    assert fault in spoilt.fault
    assert isinstance(sound, Listing)


def test_a_game_from_a_newer_wartable_is_not_opened(file, store):
    add(store)
    run(file, "UPDATE games SET version = version + 1")

    with pytest.raises(StoreError, match="Upgrade it"):
        store.load("one")


def test_a_database_from_a_newer_wartable_is_refused_and_left_alone(tmp_path):
    shutil.copy(SAMPLES / "version-1.sqlite", tmp_path / FILE)
    with closing(sqlite3.connect(tmp_path / FILE)) as sql:
        sql.execute(f"PRAGMA user_version = {database.VERSION + 1}")
    before = (tmp_path / FILE).read_bytes()

    with pytest.raises(StoreError, match=f"{FILE}: the database is of version {database.VERSION + 1}.*Upgrade it"):
        Database(tmp_path)
    assert (tmp_path / FILE).read_bytes() == before


def test_a_migration_that_fails_changes_nothing(tmp_path, file, monkeypatch):
    monkeypatch.setattr(database, "_MIGRATIONS", (*database._MIGRATIONS, "DROP TABLE seats; NONSENSE"))

    with pytest.raises(StoreError):
        Database(tmp_path)
    assert run(file, "SELECT count(*) FROM seats") == [(0,)]


def test_a_file_that_is_no_database_is_named_and_left_alone(tmp_path):
    (tmp_path / FILE).write_text(notes := "my notes " * 100)

    with pytest.raises(StoreError, match=f"{FILE}: .*not a database.*WARTABLE_HOME"):
        Database(tmp_path)
    assert (tmp_path / FILE).read_text() == notes


def test_the_home_folder_can_be_chosen(tmp_path, monkeypatch):
    monkeypatch.setenv("WARTABLE_HOME", str(tmp_path))
    assert home_folder() == tmp_path

    monkeypatch.setenv("WARTABLE_HOME", "")
    assert home_folder().name == "wartable"
