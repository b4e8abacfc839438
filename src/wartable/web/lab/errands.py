"""What takes too long to do in the server's own process: drawing a report, and fighting a battle again."""

import asyncio
from itertools import islice
from pathlib import Path
from typing import Literal, TypeAlias
from urllib.parse import quote

import msgspec
from markupsafe import Markup
from msgspec import Struct

from wartable.errors import BadInputError
from wartable.lab.report.spreadsheets import battles_csv, units_csv
from wartable.lab.runs import Run, check_bots
from wartable.lab.saved import Goal, SavedRun
from wartable.lab.shell import command_line
from wartable.web.replay import replay_page
from wartable.web.server.thinkers import Thinkers

Download: TypeAlias = Literal["report.html", "battles.csv", "units.csv"]
Wanted: TypeAlias = Literal[Download, "body"]


class Reading(Struct, frozen=True, tag=True):
    """Something to be made of a run's first so many battles."""

    path: str
    played: int
    wanted: Wanted


class Replay(Struct, frozen=True, tag=True):
    """One battle of a run to be fought again."""

    path: str
    batch: int
    number: int


class Errands:
    """The lab has one of the thinkers at a time, so that the others are free for games."""

    def __init__(self, thinkers: Thinkers) -> None:
        self._thinkers, self._turn = thinkers, asyncio.Lock()

    async def read(self, run: Run, wanted: Wanted) -> bytes:
        """The report on a run as far as it has come, or its rows."""
        return await self._run(Reading(str(run.saved.path), run.played, wanted))

    async def replay(self, run: Run, batch: int, number: int) -> str:
        """The replay page of a battle that a run has played."""
        return (await self._run(Replay(str(run.saved.path), batch, number))).decode()

    async def _run(self, errand: Reading | Replay) -> bytes:
        async with self._turn:
            return await self._thinkers.run(_carry_out, msgspec.msgpack.encode(errand))


def _carry_out(errand: bytes) -> bytes:
    asked: Reading | Replay = msgspec.msgpack.decode(errand, type=Reading | Replay)
    saved = SavedRun.open(Path(asked.path))
    return _replay(saved, asked) if isinstance(asked, Replay) else _read(Run(saved, Goal(asked.played)), asked)


def _read(run: Run, asked: Reading) -> bytes:
    from wartable.lab.report.page import report_body, report_page

    key = run.saved.path.stem

    def link(batch: int, number: int) -> Markup:
        return Markup('<a href="/lab/{}/watch?batch={}&amp;number={}">Watch</a>').format(quote(key), batch, number)

    def command(batch: int, number: int) -> str:
        which = ["--list", batch % 2 + 1, "--opponent", batch // 2 + 1] if run.comparison else []
        return command_line(["wartable", "watch", key, number, *which, "--html", "replay.html"])

    match asked.wanted:
        case "body":
            return report_body(run, link).encode()
        case "report.html":
            return report_page(run, command).encode()
        case "battles.csv":
            return battles_csv(run)
        case "units.csv":
            return units_csv(run)


def _replay(saved: SavedRun, asked: Replay) -> bytes:
    check_bots(saved, trusted=())
    then = next(islice(saved.rows(), asked.number, None))[asked.batch]
    now, game = saved.batches[asked.batch].fight(asked.number)
    if game is None:
        raise BadInputError(f"Battle {asked.number} fails as it is set up, so there is nothing to see: {now.failure}")
    if then.failure is None and now != then:
        raise BadInputError(
            f"Battle {asked.number} would not go as it did in this run, which wartable {saved.release} played. "
            "The rules or the bots have changed since. Start a new run."
        )
    return replay_page(game.battle.setup, game.events).encode()
