"""The server's WebSocket messages, forms and addresses, given to an application in this process. No port is opened."""

import json
import logging
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from html.parser import HTMLParser
from http import HTTPStatus
from pathlib import Path
from random import Random
from typing import Any, NamedTuple
from unittest.mock import patch
from urllib.parse import parse_qsl, urlsplit

import msgspec
from fastapi.testclient import TestClient
from msgspec import inspect

from fuzzing import mutation
from fuzzing.parsers import ROOT, small_army
from fuzzing.trial import Target, Trial
from wartable.errors import BadInputError
from wartable.rulesets.registry import RULESETS, set_up
from wartable.store.database import Database
from wartable.store.saved import Participant
from wartable.table.table_file import read_table
from wartable.web.lab.bench import Bench
from wartable.web.server import limits
from wartable.web.server.app import create_app
from wartable.web.server.games import Games
from wartable.web.server.protocol import Command
from wartable.web.server.site import Site

_COMMAND = inspect.type_info(Command)
_MESSAGES_A_GAME = 400
_UPLOADS = {
    "/armies": "armies/version-1.toml",
    "/tables": "table/samples/version-1.toml",
    "/missions": "rulesets/own_missions/reactor.toml",
    "/games/import": "engine/samples/version-1.record",
}


def _invent(kind: inspect.Type, chance: Random) -> Any:
    """A value of a type, with numbers that a small battle may well have."""
    match kind:
        case inspect.UnionType():
            return _invent(chance.choice(kind.types), chance)
        case inspect.StructType():
            fields = (field for field in kind.fields if field.required or chance.random() < 0.3)
            tag = {kind.tag_field: kind.tag} if kind.tag_field else {}
            return tag | {field.encode_name: _invent(field.type, chance) for field in fields}
        case inspect.NamedTupleType():
            return [_invent(field.type, chance) for field in kind.fields]
        case inspect.TupleType():
            return [_invent(item, chance) for item in kind.item_types]
        case inspect.VarTupleType():
            return [_invent(kind.item_type, chance) for _ in range(chance.choice((0, 1, 1, 1, 2, 5)))]
    words = "phase", "battle", "Legs", "+1 Strength", "Fleet (2)", chance.choice(mutation.WORDS)
    plain: dict[type, Sequence[object]] = {
        inspect.IntType: (0, 0, 1, 1, 2, 3, chance.randrange(20)),
        inspect.FloatType: (0, chance.uniform(0, 48), chance.uniform(0, 48)),
        inspect.StrType: words,
        inspect.BoolType: (True, True, False),
    }
    return chance.choice(plain.get(type(kind), [None]))


class _Player(logging.Handler):
    """Both seats of one game after another. It hears of each error that the server logs and does not raise."""

    def __init__(self, client: TestClient, games: Games) -> None:
        super().__init__(logging.ERROR)
        self._client, self._games = client, games
        self.open = ExitStack()
        self._errors: list[BaseException] = []
        self._left = 0

    def emit(self, record: logging.LogRecord) -> None:
        """Keep an error, to be raised by the trial that caused it."""
        self._errors.append((record.exc_info and record.exc_info[1]) or RuntimeError(record.getMessage()))

    def trial(self, chance: Random) -> Trial:
        """A message that is invented, or is a spoilt copy of the bot's. Some are legal, so the battle goes on."""
        if self._left <= 0 or self._situation["outcome"]:
            self._sit_down(chance)
        self._left -= 1
        stamp = {"ticket": 1, "revision": self._situation["revision"]}
        if chance.random() < 0.4:
            suggested = self._send(json.dumps({"command": "Ask", "query": {"query": "suggest"}} | stamp)).get(
                "reply", {}
            )
            command: Any = {"command": "Give", "answer": suggested.get("answer"), "after": suggested.get("picks", [])}
            if (steps := (command["answer"] or {}).get("steps")) and chance.random() < 0.3:
                query = {"query": chance.choice(("judge", "plan-turn", "plan-model")), "steps": steps, "degrees": 45}
                query |= {"model": steps[0][0], "goal": [20, 20], "after": command["after"]}
                command = {"command": "Ask", "query": query}
        else:
            while (command := _invent(_COMMAND, chance))["command"] == "Concede" and chance.random() < 0.98:
                pass
        command = (mutation.spoil_tree(command, chance) if chance.random() < 0.5 else command) | stamp
        message = json.dumps(command).encode()[: limits.LARGEST_MESSAGE]
        message = mutation.spoil_bytes(message, chance) if chance.random() < 0.03 else message
        return Trial(f"{self._game}\n".encode() + message, lambda: self._attempt(message))

    def _sit_down(self, chance: Random) -> None:
        self.open.close()
        ruleset = RULESETS[chance.choice(sorted(RULESETS))]
        fielded, seed = [small_army(ruleset.id)] * 2, chance.randrange(1000)
        setup = set_up(fielded, seed=seed)
        game = self._games.create(setup, [Participant("Ann"), Participant("Ben")], one_screen=True, keep_seed=True)
        self.open.callback(self._games.delete, game)
        path = self._games.links(game)[0].path
        self._socket = self.open.enter_context(self._client.websocket_connect(f"ws://localhost{path}/socket"))
        self._game, self._left = f"{setup.mission}, seed {seed}", _MESSAGES_A_GAME
        self._hear("Situation")

    def _attempt(self, message: bytes) -> None:
        left, self._left = self._left, 0  # a failure may close the socket, so another game follows it
        try:
            receipt = self._send(message)
        finally:
            if self._errors:
                error, self._errors = self._errors[0], []
                raise error
        self._left = left
        if receipt["update"] == "Refused":
            raise (RuntimeError if receipt["cause"] == "failed" else BadInputError)(receipt["reason"])

    def _send(self, message: str | bytes) -> Any:
        self._socket.send_bytes(message.encode() if isinstance(message, str) else message)
        receipt = self._hear("Accepted", "Replied", "Refused")
        if receipt["update"] == "Accepted":
            self._hear("Situation")
        return receipt

    def _hear(self, *awaited: str) -> Any:
        while True:
            if (update := self._socket.receive_json())["update"] == "Situation":
                self._situation = update
            elif update["update"] == "Notice":
                raise RuntimeError(update["text"])
            if update["update"] in awaited:
                return update


class _Form(NamedTuple):
    method: str
    path: str
    fields: list[tuple[str, str]]
    choices: list[tuple[str, str]]
    """What its menus, boxes and buttons could add."""


class _Page(HTMLParser):
    """A page's forms, with each link as a form that is filled in already."""

    def __init__(self, path: str, html: str) -> None:
        super().__init__()
        self.forms: list[_Form] = []
        self._path, self._form, self._menu = path, _Form("", "", [], []), ""
        self.feed(html)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        given = {name: value or "" for name, value in attrs}
        field = given.get("name", self._menu), given.get("value", "")
        if tag == "a" and given.get("href", "").startswith("/"):
            self.forms.append(_link(given["href"]))
        elif tag == "form":
            self._form = _Form(given.get("method", "get").upper(), given.get("action") or self._path, [], [])
            self.forms.append(self._form)
        elif tag == "select":
            self._menu = field[0]
        elif tag == "option" or (tag in ("input", "textarea", "button") and "name" in given):
            is_optional = tag in ("option", "button") or given.get("type") in ("checkbox", "radio")
            is_filled = not is_optional or "selected" in given or "checked" in given
            (self._form.fields if is_filled else self._form.choices).append(field)


def _link(address: str) -> _Form:
    parts = urlsplit(address)
    return _Form("GET", parts.path, parse_qsl(parts.query), [])


class _Visitor:
    """Follows links and fills in forms, and learns of more from each page that it is given."""

    def __init__(self, client: TestClient) -> None:
        self._client = client
        self._known: dict[str, _Form] = {"/": _link("/")}

    def form_trial(self, chance: Random) -> Trial:
        """A form or an address, with other choices made and a field or two spoilt."""
        known = list(self._known.values())
        method, path, fields, choices = chance.choices(known, [1 + min(len(each.fields), 5) for each in known])[0]
        filled = dict([*fields, *chance.sample(choices, min(len(choices), chance.randrange(4)))])
        for name in chance.sample(sorted(filled), min(len(filled), chance.randrange(3))):
            filled[name] = mutation.spoil_words(filled[name], chance, chance.choice(list(filled.values())))
        if chance.random() < 0.1:
            path = f"{path.rpartition('/')[0]}/{chance.choice(('-1', '0', '99', 'x', '9' * 30, '%00'))}"
        if path in _UPLOADS and method == "POST":
            content = (ROOT / "tests" / _UPLOADS[path]).read_bytes()
            content = chance.choice((content, mutation.spoil_bytes(content, chance)))
            return self._trial(method, path, files={"file": (chance.choice(mutation.WORDS)[:200], content)})
        return self._trial(method, path, **{"params" if method == "GET" else "data": filled})

    def table_trial(self, chance: Random) -> Trial:
        """What the table editor sends."""
        table = json.loads(msgspec.json.encode(read_table(ROOT / "tests" / _UPLOADS["/tables"])))
        content = json.dumps(mutation.spoil_tree(table, chance)).encode()
        content = mutation.spoil_bytes(content, chance) if chance.random() < 0.1 else content
        return self._trial("POST", chance.choice(("/tables/faults", "/tables/save")), content=content)

    def _trial(self, method: str, path: str, **parts: Any) -> Trial:
        def attempt() -> None:
            response = self._client.request(method, path, **parts)
            if response.status_code >= HTTPStatus.INTERNAL_SERVER_ERROR:
                raise RuntimeError(f"status {response.status_code}")
            if response.status_code >= HTTPStatus.BAD_REQUEST:
                raise BadInputError(response.reason_phrase)
            if "html" in response.headers.get("content-type", ""):
                for form in _Page(response.url.path, response.text).forms:
                    self._known[_route(form)] = form

        return Trial(f"{method} {path} {parts}".encode(), attempt)


def _route(form: _Form) -> str:
    """What forms that differ only in their keys and values have in common."""
    steps = (step if step.isalpha() else "*" for step in form.path.split("/"))
    return f"{form.method} {'/'.join(steps)} {len(form.fields).bit_length()}"


@contextmanager
def _server(home: Path) -> Iterator[tuple[TestClient, Games]]:
    with closing(Database(home)) as database:
        app = create_app(Site(home, "localhost", 80, "secret"), database, ThreadPoolExecutor)
        with TestClient(app, "http://localhost") as client:
            yield client, app.state.games


@contextmanager
def targets(folder: Path, _more_samples: Sequence[Path]) -> Iterator[dict[str, Target]]:
    """Each way in to servers with homes in a folder. They take any number of messages, and play no lab runs."""
    with (
        patch.object(limits, "MESSAGES", limits.Rate(10**6, 10**6)),
        patch.object(Bench, "resume"),
        _server(folder / "table") as table,
        _server(folder / "lobby") as (lobby, _),
    ):
        player, visitor = _Player(*table), _Visitor(lobby)
        logging.getLogger("wartable").addHandler(player)
        with player.open:
            yield {"socket": player.trial, "form": visitor.form_trial, "table editor": visitor.table_trial}
