"""Rebuilding a database file that is cut off or damaged, from every row that can still be read."""

import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing
from datetime import datetime
from pathlib import Path

_MOST_ROWS_SKIPPED = 20_000
"""After so many unreadable rows in succession, the rest of a table is given up."""


def salvage(path: Path, newest: int) -> Path | None:
    """If a file of a known version is damaged, put what is left in its place, and give the path of an exact copy."""
    draft, log = path.with_name(f".{path.name}.part"), Path(f"{path}-wal")
    with closing(sqlite3.connect(path)) as damaged:
        if _is_sound(damaged):
            return None
        damaged.execute("PRAGMA writable_schema = ON")  # or SQLite reads nothing of a file that is cut off
        (version,) = damaged.execute("PRAGMA user_version").fetchone()
        if version > newest:
            return None
        copy = path.with_stem(f"damaged-{datetime.now():%Y-%m-%d-%H%M%S}")
        try:
            _rebuild(damaged, version, draft)
            shutil.copy(path, copy)
            if log.exists() and log.stat().st_size:
                shutil.copy(log, f"{copy}-wal")
        except (sqlite3.Error, OSError):
            draft.unlink(missing_ok=True)
            copy.unlink(missing_ok=True)
            raise
    log.unlink(missing_ok=True)
    draft.replace(path)
    return copy


def _is_sound(sql: sqlite3.Connection) -> bool:
    try:
        return bool(sql.execute("PRAGMA quick_check(1)").fetchall() == [("ok",)])
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorcode != sqlite3.SQLITE_CORRUPT:
            raise
        return False


def _rebuild(damaged: sqlite3.Connection, version: int, draft: Path) -> None:
    schema = damaged.execute("SELECT type, name, sql FROM sqlite_master WHERE sql NOT NULL").fetchall()
    draft.unlink(missing_ok=True)
    draft.touch(mode=0o600)
    with closing(sqlite3.connect(draft)) as rebuilt, rebuilt:
        rebuilt.execute("BEGIN")
        rebuilt.execute(f"PRAGMA user_version = {version}")
        for kind, name, statement in schema:
            rebuilt.execute(statement)
            for row in _legible_rows(damaged, name) if kind == "table" else ():
                rebuilt.execute(f'INSERT OR IGNORE INTO "{name}" VALUES ({", ".join("?" * len(row))})', row)


def _legible_rows(sql: sqlite3.Connection, table: str) -> Iterator[list[object]]:
    """Each is sought by itself, so that a damaged page hides none of those after it."""
    due, skipped = 0, 0
    while skipped < _MOST_ROWS_SKIPPED:
        try:
            found = sql.execute(f'SELECT rowid, * FROM "{table}" WHERE rowid >= ? LIMIT 1', (due,)).fetchone()
        except sqlite3.DatabaseError:
            due, skipped = due + 1, skipped + 1
            continue
        if found is None:
            return
        number, *row = found
        due, skipped = max(due, number) + 1, 0 if number >= due else skipped + 1
        yield row
