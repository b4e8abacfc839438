"""How long `wartable play` takes to acknowledge a move, with many 2,000-point games against the greedy bot open.

The games start in different rounds. Each player asks for a suggestion, pauses and plays it, while the bots take their
turns at full speed. The time is from sending the move to hearing that it is on disk.
"""

import argparse
import asyncio
import json
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any

from msgspec.structs import replace
from websockets.asyncio.client import ClientConnection, connect

from wartable import GreedyBot, load_army, new_game, set_up
from wartable.engine.record import encode_record
from wartable.store.database import Database
from wartable.store.games import GameStore
from wartable.web.server.games import Games

ARMIES = "imperial-fists-2000", "sons-of-horus-2000"
ROUNDS = 4


def saved_games(home: Path, count: int) -> list[str]:
    """The path of the person's seat in each of some new games."""
    armies, paths = [load_army(name) for name in ARMIES], []
    with closing(Database(home)) as database:
        games = Games(GameStore(database))
        for seed in range(count):
            game = new_game(set_up(armies, seed=seed))
            while (decision := game.decision) and game.battle.state.round < seed % ROUNDS:
                game.answer(GreedyBot().decide(game.view(decision.player), decision))
            record = game.record()
            record = replace(record, setup=replace(record.setup, played_by=("A person", "greedy"), own_dice=(0,)))
            paths.append(games.links(games.adopt(encode_record(record), "a game"))[0].path)
    return paths


@contextmanager
def server(home: Path) -> Iterator[str]:
    """The host and port of a running `wartable play`."""
    command = [sys.executable, "-m", "wartable", "play", "--no-browser", "--port", "0"]
    environment = os.environ | {"WARTABLE_HOME": str(home)}
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as process:
        try:
            assert process.stdout is not None
            yield process.stdout.readline().split("//")[1].strip("/\n")
        finally:
            process.terminate()


class Player:
    """One person's page, which times its moves."""

    def __init__(self, socket: ClientConnection) -> None:
        self.milliseconds: list[float] = []
        self._socket = socket
        self._situation: dict[str, Any] = {}

    async def hear(self, *kinds: str) -> Any:
        """The next update of one of some kinds."""
        while True:
            update = json.loads(await self._socket.recv())
            if update["update"] in ("Refused", "Notice"):
                raise RuntimeError(f"the server says: {update}")
            if update["update"] == "Situation":
                self._situation = update
            if update["update"] in kinds:
                return update

    async def play(self, pause: float, chance: random.Random) -> None:
        """Play until the battle is over."""
        while not self._situation["outcome"]:
            if self._situation["question"]:
                await asyncio.sleep(chance.uniform(0, pause))
                reply = (await self._send("Ask", query={"query": "suggest"}))["reply"]
                await asyncio.sleep(chance.uniform(0, pause))
                started = time.perf_counter()
                await self._send("Give", answer=reply["answer"], after=reply["picks"])
                self.milliseconds.append(1000 * (time.perf_counter() - started))
            await self.hear("Situation")

    async def _send(self, command: str, **fields: object) -> Any:
        heading = {"command": command, "ticket": 0, "revision": self._situation["revision"]}
        await self._socket.send(json.dumps(heading | fields))
        return await self.hear("Accepted", "Replied")


async def measure(address: str, paths: list[str], seconds: float, pause: float) -> list[float]:
    """The time of every move that is made in some seconds, once all the games are open."""
    players = [Player(await connect(f"ws://{address}{path}/socket", proxy=None, max_size=None)) for path in paths]
    for player in players:
        await player.hear("Situation")
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            await asyncio.gather(*(player.play(pause, random.Random(seed)) for seed, player in enumerate(players)))
    return [each for player in players for each in player.milliseconds]


def main() -> None:
    """Print the spread of the times."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=20)
    parser.add_argument("--seconds", type=float, default=90)
    parser.add_argument("--pause", type=float, default=3, help="the mean seconds that a player takes over a move")
    options = parser.parse_args()

    with tempfile.TemporaryDirectory() as home:
        paths = saved_games(Path(home), options.games)
        with server(Path(home)) as address:
            times = asyncio.run(measure(address, paths, options.seconds, options.pause))
    percentiles = statistics.quantiles(times, n=100, method="inclusive")
    print(f"{len(times)} moves in {options.games} games, acknowledged in milliseconds:")
    print(f"median {percentiles[49]:.0f}, 95th percentile {percentiles[94]:.0f}, slowest {max(times):.0f}")


if __name__ == "__main__":
    main()
