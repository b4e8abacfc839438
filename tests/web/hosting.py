"""Servers on loopback for the tests, each with a home of its own."""

import os
import re
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import httpx
from msgspec.structs import replace

from tests.engine.battles import small_setup
from wartable.engine.record import encode_record
from wartable.store.database import Database
from wartable.store.games import GameStore
from wartable.store.saved import Participant
from wartable.web.server.app import create_app
from wartable.web.server.games import Games
from wartable.web.server.serving import listen, server_for, site_for

ANN, BEN, BOT = Participant("Ann"), Participant("Ben"), Participant("greedy", bot=True)
LOOPBACK = "127.0.0.1"


class _Hosted:
    games: Games
    store: GameStore
    port: int

    @property
    def url(self):
        return f"http://{LOOPBACK}:{self.port}"

    def new_game(self, *players, setup=None, **options):
        """The id of a new game, with its set-up's own dice: by default a small one, of Ann against the bot."""
        return self.games.create(setup or small_setup(), players or (ANN, BOT), keep_seed=True, **options)

    def import_game(self, game, **options):
        """The id of a saved copy of a game, which two people are to play on."""
        record = game.record()
        setup = replace(record.setup, played_by=(ANN.name, BEN.name))
        return self.games.adopt(encode_record(replace(record, setup=setup)), "the game", **options)

    def links(self, game):
        """The address of each seat, with the spectators' last."""
        return [self.url + link.path for link in self.games.links(game)]

    def http(self, **options):
        return httpx.Client(base_url=self.url, trust_env=False, verify=False, timeout=60, **options)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()


class Server(_Hosted):
    """One in this process, whose bots think in threads. It starts at once."""

    def __init__(self, home, public_origin=None, new_pool=ThreadPoolExecutor):
        self._listener, self.database = listen(LOOPBACK, 0), Database(home)
        self.port = self._listener.getsockname()[1]
        self.site = site_for(home, self.database, LOOPBACK, self.port, public_origin)
        app = create_app(self.site, self.database, new_pool)
        self._server = server_for(app)
        self._thread = threading.Thread(target=self._server.run, args=[[self._listener]], daemon=True)
        self._thread.start()
        with self.http() as http:
            http.get("/static/common/dom.js").raise_for_status()
        self.games, self.store = app.state.games, GameStore(self.database)

    def close(self):
        self._server.should_exit = True
        self._thread.join()
        self.database.close()


class ServerProcess(_Hosted):
    """`wartable play` itself, which can be killed and started again on the same port."""

    def __init__(self, home, *options):
        self._home, self._options, self.port = home, options, 0
        self._database = Database(home)
        self.store = GameStore(self._database)
        self.games = Games(self.store)
        self.start()

    def start(self):
        command = [sys.executable, "-m", "wartable", "play", "--no-browser", "--port", str(self.port), *self._options]
        environment = os.environ | {"WARTABLE_HOME": str(self._home)}
        self.process = subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True)
        self.owner_link, port = re.search(r"(http://.*:(\d+)/\S*)", self.process.stdout.readline()).groups()
        self.port = int(port)

    def kill(self):
        """End it with no warning, as `kill -9` does."""
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()

    def close(self):
        self.kill()
        self._database.close()
