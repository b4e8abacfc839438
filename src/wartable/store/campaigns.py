"""Stored campaigns, their secret links, and the games in which their battles are played."""

import secrets
import sqlite3
from collections.abc import Callable, Iterable
from datetime import UTC, datetime
from typing import NamedTuple

import msgspec
from msgspec.json import decode, encode

from wartable.campaigns.charter import ORGANISER, Charter
from wartable.campaigns.journal import VERSION, Campaign, Entry
from wartable.errors import BadInputError
from wartable.store.database import Database, StoreError
from wartable.store.saved import Unreadable

_ID_BYTES = 3
_SECRET_BYTES = 16


class NoSuchCampaignError(BadInputError):
    """An id or a link is of no stored campaign."""

    def __init__(self) -> None:
        super().__init__("There is no such campaign. Check that the link is whole; the campaign may have been deleted.")


class Kept(NamedTuple):
    """A campaign in a list of campaigns. It holds every secret."""

    id: str
    created: datetime
    updated: datetime
    campaign: Campaign


class Link(NamedTuple):
    """What a secret link opens."""

    secret: str
    campaign: str
    reader: int | None
    """A commander, the organiser, or None for anyone."""

    @property
    def path(self) -> str:
        """Where the server has its page."""
        return f"/campaign/{self.secret}"


class CampaignStore:
    """The campaigns in a database."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def add(self, campaign: Campaign) -> str:
        """Store a new campaign, and give its id, which is short enough to type."""
        with self._database.transaction() as sql:
            taken = {each for (each,) in sql.execute("SELECT id FROM campaigns")}
            key = next(each for each in iter(lambda: secrets.token_hex(_ID_BYTES), None) if each not in taken)
            sql.execute("INSERT INTO campaigns VALUES (?, ?, '', 0, 0, '')", (key, datetime.now(UTC).isoformat()))
            _write(sql, key, campaign, 0)
        return key

    def load(self, key: str) -> Campaign:
        """A campaign as it stands."""
        with self._database.transaction() as sql:
            return _read(sql, key).campaign

    def change(self, key: str, change: Callable[[Campaign], Campaign]) -> Campaign:
        """Load a campaign, change it and store it, with no other writer in between, unless `change` raises.

        `change` must be quick, and cannot use the store.
        """
        with self._database.transaction() as sql:
            before = _read(sql, key).campaign
            after, kept = change(before), len(before.journal)
            assert after.journal[:kept] == before.journal, "a journal is only ever added to"
            if after != before:
                _write(sql, key, after, kept)
        return after

    def listed(self) -> list[Kept | Unreadable]:
        """Every campaign, the last changed first."""
        listed: list[Kept | Unreadable] = []
        with self._database.transaction() as sql:
            for (key,) in sql.execute("SELECT id FROM campaigns ORDER BY updated DESC").fetchall():
                try:
                    listed.append(_read(sql, key))
                except StoreError as error:
                    listed.append(Unreadable(key, str(error)))
        return listed

    def links(self, key: str) -> list[Link]:
        """The organiser's link, each commander's in turn, and the public one. Any that is not yet stored is made."""
        with self._database.transaction() as sql:
            readers = ORGANISER, *range(len(_read(sql, key).campaign.charter.commanders)), None
            made = dict(sql.execute("SELECT reader, secret FROM campaign_links WHERE campaign = ?", (key,)))
            links = [Link(made.get(each) or secrets.token_hex(_SECRET_BYTES), key, each) for each in readers]
            sql.executemany("INSERT OR IGNORE INTO campaign_links VALUES (?, ?, ?)", links)
        return links

    def link(self, secret: str) -> Link:
        """What a secret opens."""
        with self._database.transaction() as sql:
            row = sql.execute("SELECT * FROM campaign_links WHERE secret = ?", (secret,)).fetchone()
        if row is None:
            raise NoSuchCampaignError
        return Link(*row)

    def numbers(self, key: str, questions: Iterable[str]) -> dict[str, int]:
        """Short names for questions' keys. Each keeps the number that it is first given, whatever is asked later."""
        with self._database.transaction() as sql:
            numbers = dict(sql.execute("SELECT question, number FROM campaign_questions WHERE campaign = ?", (key,)))
            for question in questions:
                if question not in numbers:
                    numbers[question] = max(numbers.values(), default=0) + 1
                    sql.execute("INSERT INTO campaign_questions VALUES (?, ?, ?)", (key, question, numbers[question]))
        return numbers

    def tie(self, key: str, fixture: str, game: str) -> str:
        """Note that a stored game is a fixture's battle, unless it has one already. Gives the game that it has."""
        with self._database.transaction() as sql:
            _read(sql, key)
            sql.execute("INSERT OR IGNORE INTO campaign_games VALUES (?, ?, ?)", (game, key, fixture))
            return _games(sql, key)[fixture]

    def untie(self, game: str) -> None:
        """Let a game go on as one of no campaign. Deleting it does this too."""
        with self._database.transaction() as sql:
            sql.execute("DELETE FROM campaign_games WHERE game = ?", (game,))

    def games(self, key: str) -> dict[str, str]:
        """The id of the game of each fixture that has one, by the fixture's key."""
        with self._database.transaction() as sql:
            return _games(sql, key)

    def fixture_of(self, game: str) -> tuple[str, str] | None:
        """The id of a game's campaign and the key of its fixture, if it has them."""
        with self._database.transaction() as sql:
            rows = sql.execute("SELECT campaign, fixture FROM campaign_games WHERE game = ?", (game,)).fetchall()
        return next(iter(rows), None)

    def delete(self, key: str) -> None:
        """Remove a campaign and its links. Its games are kept."""
        with self._database.transaction() as sql:
            if not sql.execute("DELETE FROM campaigns WHERE id = ?", (key,)).rowcount:
                raise NoSuchCampaignError


def _games(sql: sqlite3.Connection, key: str) -> dict[str, str]:
    return dict(sql.execute("SELECT fixture, game FROM campaign_games WHERE campaign = ?", (key,)))


def _write(sql: sqlite3.Connection, key: str, campaign: Campaign, kept: int) -> None:
    sql.execute(
        "UPDATE campaigns SET updated = ?, version = ?, entries = ?, charter = ? WHERE id = ?",
        (datetime.now(UTC).isoformat(), VERSION, len(campaign.journal), encode(campaign.charter), key),
    )
    rows = [(key, number, encode(entry)) for number, entry in enumerate(campaign.journal[kept:], start=kept)]
    sql.executemany("INSERT INTO campaign_entries VALUES (?, ?, ?)", rows)


def _read(sql: sqlite3.Connection, key: str) -> Kept:
    if (row := sql.execute("SELECT * FROM campaigns WHERE id = ?", (key,)).fetchone()) is None:
        raise NoSuchCampaignError
    _, created, updated, version, count, charter = row
    if isinstance(version, int) and version > VERSION:
        raise StoreError(f"The campaign is of version {version}, and this wartable reads up to {VERSION}. Upgrade it.")
    entries = sql.execute("SELECT content FROM campaign_entries WHERE campaign = ? ORDER BY number", (key,)).fetchall()
    if len(entries) != count:
        raise _damaged("some of its entries are lost")
    try:
        campaign = Campaign(decode(charter, type=Charter), tuple(decode(each, type=Entry) for (each,) in entries))
        return Kept(key, datetime.fromisoformat(created), datetime.fromisoformat(updated), campaign)
    except (msgspec.DecodeError, ValueError, TypeError) as error:
        raise _damaged(error) from error


def _damaged(cause: object) -> StoreError:
    return StoreError(f"The stored campaign is damaged: {cause}. Delete it, and import its last export.")
