"""The SQLite file that holds everything stored, and where it is."""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from wartable.errors import WartableError
from wartable.files import home_folder as home_folder
from wartable.store.salvage import salvage

FILE = "wartable.sqlite"

_MIGRATIONS = (
    """
    CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);
    CREATE TABLE games (
        id TEXT PRIMARY KEY, created TEXT NOT NULL, updated TEXT NOT NULL, progress BLOB NOT NULL,
        version INTEGER NOT NULL
    );
    CREATE TABLE setups (game TEXT PRIMARY KEY REFERENCES games ON DELETE CASCADE, setup BLOB NOT NULL);
    CREATE TABLE checkpoints (
        game TEXT PRIMARY KEY REFERENCES games ON DELETE CASCADE, arrangements BLOB NOT NULL, checkpoint BLOB NOT NULL
    );
    CREATE TABLE events (
        game TEXT REFERENCES games ON DELETE CASCADE, number INTEGER, content BLOB NOT NULL, PRIMARY KEY (game, number)
    );
    CREATE TABLE undo_steps (
        game TEXT REFERENCES games ON DELETE CASCADE, number INTEGER, content BLOB NOT NULL, PRIMARY KEY (game, number)
    );
    CREATE TABLE seats (
        secret TEXT PRIMARY KEY, game TEXT NOT NULL REFERENCES games ON DELETE CASCADE, players BLOB NOT NULL
    )
    """,
    """
    CREATE TABLE campaigns (
        id TEXT PRIMARY KEY, created TEXT NOT NULL, updated TEXT NOT NULL, version INTEGER NOT NULL,
        entries INTEGER NOT NULL, charter BLOB NOT NULL
    );
    CREATE TABLE campaign_entries (
        campaign TEXT REFERENCES campaigns ON DELETE CASCADE, number INTEGER, content BLOB NOT NULL,
        PRIMARY KEY (campaign, number)
    );
    CREATE TABLE campaign_links (
        secret TEXT PRIMARY KEY, campaign TEXT NOT NULL REFERENCES campaigns ON DELETE CASCADE, reader INTEGER
    );
    CREATE TABLE campaign_questions (
        campaign TEXT REFERENCES campaigns ON DELETE CASCADE, question TEXT, number INTEGER NOT NULL,
        PRIMARY KEY (campaign, question)
    );
    CREATE TABLE campaign_games (
        game TEXT PRIMARY KEY REFERENCES games ON DELETE CASCADE,
        campaign TEXT NOT NULL REFERENCES campaigns ON DELETE CASCADE, fixture TEXT NOT NULL, UNIQUE (campaign, fixture)
    )
    """,
)
"""The statements that take the file from each version to the next. A released entry is never changed."""
VERSION = len(_MIGRATIONS)


class StoreError(WartableError):
    """The stored games cannot be read or written. Nothing has been changed."""


class Database:
    """One connection, which threads take turns to use."""

    def __init__(self, folder: Path) -> None:
        self.path = folder / FILE
        self._lock = threading.Lock()
        with self._explained():
            folder.mkdir(parents=True, exist_ok=True)
            self.path.touch(mode=0o600)  # it holds the secret links
            self.damaged_copy = salvage(self.path, VERSION)
            """Where the file has been put aside, if it was found damaged and has been rebuilt."""
            self._connection = sqlite3.connect(self.path, isolation_level=None, check_same_thread=False)
            for pragma in ("journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON"):
                self._connection.execute(f"PRAGMA {pragma}")
        self._upgrade()

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        """All that is done in the block is on disk when it ends, or none of it is."""
        with self._lock, self._explained(), self._connection:
            self._connection.execute("BEGIN IMMEDIATE")
            yield self._connection

    def setting(self, name: str, at_first: str) -> str:
        """A value that is stored the first time it is asked for, and never changes."""
        with self.transaction() as sql:
            sql.execute("INSERT OR IGNORE INTO settings VALUES (?, ?)", (name, at_first))
            return str(sql.execute("SELECT value FROM settings WHERE name = ?", (name,)).fetchone()[0])

    def close(self) -> None:
        """Let go of the file."""
        with self._lock:
            self._connection.close()

    def _upgrade(self) -> None:
        with self.transaction() as sql:
            (version,) = sql.execute("PRAGMA user_version").fetchone()
            if version > VERSION:
                raise StoreError(
                    f"{self.path}: the database is of version {version}, and this wartable reads up to {VERSION}. "
                    "Upgrade it."
                )
            for migration in _MIGRATIONS[version:]:
                for statement in migration.split(";"):  # `executescript` would end the transaction
                    sql.execute(statement)
            if version < VERSION:  # a full disk can still be read
                sql.execute(f"PRAGMA user_version = {VERSION}")

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, OSError) as error:
            cause = error.strerror if isinstance(error, OSError) else error
            raise StoreError(
                f"{self.path}: the saved games cannot be used: {cause}. Check that the disk has room and that the "
                "file is wartable's own, or set WARTABLE_HOME to another folder."
            ) from error
