"""Saving and loading games. A save writes only what has changed, so that it costs the same all through a battle."""

import sqlite3
from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any, Literal

import msgspec
from msgspec.json import encode

from wartable.engine.events import Event
from wartable.engine.record import VERSION, Checkpoint, Record, encode_lines, shared_start
from wartable.engine.setup import Setup
from wartable.errors import BadInputError
from wartable.store.database import Database, StoreError
from wartable.store.saved import Arrangements, Listing, Progress, SavedGame, Seat, UndoStep, Unreadable

_Log = Literal["events", "undo_steps"]
_LISTINGS = """
    SELECT id, version, created, updated, progress,
        id IN (SELECT game FROM setups) AND id IN (SELECT game FROM checkpoints)
        AND EXISTS (SELECT 1 FROM seats WHERE game = id)
        AND (SELECT count(*) = max(number) + 1 FROM events WHERE game = id)
    FROM games
"""
_PARTS = ("setups", "checkpoints", "events", "undo_steps", "seats")
_LOST = "part of it is lost"


class NoSuchGameError(BadInputError):
    """An id or a link is of no stored game."""

    def __init__(self) -> None:
        super().__init__("There is no such game. Check that the link is whole; the game may have been deleted.")


class GameStore:
    """The games in a database."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def add(self, game: str, saved: SavedGame, progress: Progress, seats: Sequence[Seat]) -> None:
        """Store a new game."""
        now, record = _now(), saved.record
        with self._database.transaction() as sql:
            sql.execute("INSERT INTO games VALUES (?, ?, ?, ?, ?)", (game, now, now, encode(progress), VERSION))
            sql.execute("INSERT INTO setups VALUES (?, ?)", (game, encode(record.setup)))
            sql.execute(
                "INSERT INTO checkpoints VALUES (?, ?, ?)",
                (game, encode(saved.arrangements), encode(record.checkpoint)),
            )
            sql.executemany("INSERT INTO seats VALUES (?, ?, ?)", [(s.secret, game, encode(s.players)) for s in seats])
            _rewrite(sql, "events", game, (), record.events)
            _rewrite(sql, "undo_steps", game, (), saved.undo)

    def save(self, game: str, before: SavedGame, after: SavedGame, progress: Progress) -> None:
        """Bring a game up to date, if it is still stored as it was `before`."""
        with self._database.transaction() as sql:
            (arrangements,) = _row(sql, "SELECT arrangements FROM checkpoints WHERE game = ?", game)
            if _decoded(arrangements, Arrangements) != before.arrangements:
                raise StoreError("Another wartable server has played on in this game. Use only one of them.")
            sql.execute(
                "UPDATE games SET updated = ?, progress = ?, version = ? WHERE id = ?",
                (_now(), encode(progress), VERSION, game),
            )
            sql.execute(
                "UPDATE checkpoints SET arrangements = ?, checkpoint = ? WHERE game = ?",
                (encode(after.arrangements), encode(after.record.checkpoint), game),
            )
            _rewrite(sql, "events", game, before.record.events, after.record.events)
            _rewrite(sql, "undo_steps", game, before.undo, after.undo)

    def load(self, game: str) -> SavedGame:
        """A game as it was last saved."""
        with self._database.transaction() as sql:
            _listing(*_row(sql, f"{_LISTINGS} WHERE id = ?", game))
            (setup,) = _row(sql, "SELECT setup FROM setups WHERE game = ?", game)
            arrangements, checkpoint = _row(
                sql, "SELECT arrangements, checkpoint FROM checkpoints WHERE game = ?", game
            )
            events, undo = _as_array(sql, "events", game), _as_array(sql, "undo_steps", game)
        record = Record(_decoded(setup, Setup), _decoded(events, tuple[Event, ...]), _decoded(checkpoint, Checkpoint))
        return SavedGame(record, _decoded(arrangements, Arrangements), _decoded(undo, tuple[UndoStep, ...]))

    def setup(self, game: str) -> Setup:
        """A game's set-up alone."""
        with self._database.transaction() as sql:
            _listing(*_row(sql, f"{_LISTINGS} WHERE id = ?", game))
            (content,) = _row(sql, "SELECT setup FROM setups WHERE game = ?", game)
        setup: Setup = _decoded(content, Setup)
        return setup

    def record_file(self, game: str) -> bytes:
        """A game's record. That of a damaged game is cut off where the damage begins."""
        with self._database.transaction() as sql:
            for (version,) in sql.execute("SELECT version FROM games WHERE id = ?", (game,)).fetchall():
                _check_version(version)
            (setup,) = _row(sql, "SELECT setup FROM setups WHERE game = ?", game)
            events = sql.execute("SELECT number, content FROM events WHERE game = ? ORDER BY 1", (game,)).fetchall()
            checkpoints = sql.execute("SELECT checkpoint FROM checkpoints WHERE game = ?", (game,)).fetchall()
        lines: list[Event | Checkpoint] = []
        with suppress(StoreError):
            for number, event in events:
                if number != len(lines):
                    raise _damaged(_LOST)
                lines.append(_decoded(event, Event))
            ends = [_decoded(each, Checkpoint) for (each,) in checkpoints]
            lines += [end for end in ends if end.events <= len(lines)]
        return encode_lines(_decoded(setup, Setup), lines)

    def listed(self) -> list[Listing | Unreadable]:
        """Every game, the last played first."""
        with self._database.transaction() as sql:
            rows = sql.execute(f"{_LISTINGS} ORDER BY updated DESC").fetchall()
            strays = sql.execute("SELECT game FROM setups EXCEPT SELECT id FROM games").fetchall()
        listed: list[Listing | Unreadable] = []
        for game, *columns in rows:
            try:
                listed.append(_listing(game, *columns))
            except StoreError as error:
                listed.append(Unreadable(game, str(error)))
        return listed + [Unreadable(game, str(_damaged(_LOST))) for (game,) in strays]

    def listing(self, game: str) -> Listing:
        """One game's entry in the list."""
        with self._database.transaction() as sql:
            return _listing(*_row(sql, f"{_LISTINGS} WHERE id = ?", game))

    def seats(self, game: str) -> list[Seat]:
        """A game's seats, in the order in which they were added."""
        with self._database.transaction() as sql:
            _row(sql, "SELECT id FROM games WHERE id = ?", game)
            rows = sql.execute("SELECT secret, players FROM seats WHERE game = ? ORDER BY rowid", (game,)).fetchall()
        return [Seat(secret, game, _decoded(players, tuple[int, ...])) for secret, players in rows]

    def seat(self, secret: str) -> Seat:
        """The seat that a link opens."""
        with self._database.transaction() as sql:
            game, players = _row(sql, "SELECT game, players FROM seats WHERE secret = ?", secret)
        return Seat(secret, game, _decoded(players, tuple[int, ...]))

    def delete(self, game: str) -> None:
        """Remove a game and its links."""
        with self._database.transaction() as sql:
            parts = sum(sql.execute(f"DELETE FROM {part} WHERE game = ?", (game,)).rowcount for part in _PARTS)
            if not sql.execute("DELETE FROM games WHERE id = ?", (game,)).rowcount + parts:
                raise NoSuchGameError


def _listing(game: str, version: int, created: str, updated: str, progress: bytes, is_whole: bool) -> Listing:
    _check_version(version)
    if not is_whole:
        raise _damaged(_LOST)
    try:
        dates = datetime.fromisoformat(created), datetime.fromisoformat(updated)
    except (ValueError, TypeError) as error:
        raise _damaged(error) from error
    return Listing(game, *dates, _decoded(progress, Progress))


def _decoded(content: bytes, kind: Any) -> Any:
    try:
        return msgspec.json.decode(content, type=kind)
    except (msgspec.DecodeError, UnicodeError, TypeError) as error:
        raise _damaged(error) from error


def _damaged(cause: object) -> StoreError:
    return StoreError(
        f"The saved game is damaged: {cause}. Export what is left from the list of games. Then import that to play "
        "on, or watch it with `wartable replay`."
    )


def _check_version(version: int) -> None:
    if not isinstance(version, int):
        raise _damaged("it has no version")
    if version > VERSION:
        raise StoreError(
            f"The saved game is of version {version}, and this wartable reads up to {VERSION}. Upgrade it."
        )


def _now() -> str:
    return datetime.now(UTC).isoformat(timespec="microseconds")


def _row(sql: sqlite3.Connection, query: str, key: str) -> Any:
    if (row := sql.execute(query, (key,)).fetchone()) is None:
        raise NoSuchGameError
    return row


def _as_array(sql: sqlite3.Connection, log: _Log, game: str) -> bytes:
    rows = sql.execute(f"SELECT CAST(content AS BLOB) FROM {log} WHERE game = ? ORDER BY number", (game,))
    return b"[" + b",".join(content for (content,) in rows) + b"]"


def _rewrite(sql: sqlite3.Connection, log: _Log, game: str, before: Sequence[object], after: Sequence[object]) -> None:
    kept = shared_start(before, after)
    sql.execute(f"DELETE FROM {log} WHERE game = ? AND number >= ?", (game, kept))
    rows = [(game, number, encode(entry)) for number, entry in enumerate(after[kept:], start=kept)]
    sql.executemany(f"INSERT INTO {log} VALUES (?, ?, ?)", rows)
