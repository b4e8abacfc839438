"""A player's own bot, named as `module:Class`. Whatever it does wrong is told with the place in its own file."""

import importlib
import inspect
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from pathlib import Path
from typing import Any

from wartable.bots.bot import Bot
from wartable.engine.answers import Answer, as_stored
from wartable.engine.decisions import Decision
from wartable.engine.views import View
from wartable.errors import BadInputError, did_you_mean


class BotError(BadInputError):
    """A player's own bot cannot be loaded, has raised an exception, or has given an answer that cannot be used."""


class OwnBot:
    """Making one imports its module, and so runs it: the name must come from the user, never from a file or a page.

    The class is called with `seed=` if it has a parameter of that name, and otherwise with nothing.
    """

    def __init__(self, name: str, seed: int) -> None:
        self._name = name
        self._module, _, kind = name.partition(":")
        if not all(part.isidentifier() for part in (*self._module.split("."), kind)) or self._module.endswith(".py"):
            raise BotError(f"'{name}' cannot name a bot. For the class Mine in the file my_bot.py, write my_bot:Mine.")
        self._bot = self._make(self._class_named(kind), seed)

    def decide(self, view: View, decision: Decision[Any]) -> Answer:
        """The bot's answer, once it has been found legal."""
        with self._running(f"failed at '{decision.prompt}'"):
            given = self._bot.decide(view, decision)
        answer = as_stored(given)
        if answer is None or not isinstance(answer, decision.answered_by):
            wanted = f"{decision.answered_by.__name__}, holding Python's own numbers (not NumPy's)"
            raise self._refusal(decision, f"it gave {given!r:.80}, but a {type(decision).__name__} needs {wanted}")
        if faults := decision.faults(answer):
            raise self._refusal(decision, "; ".join(map(str, faults)))
        return answer

    def _class_named(self, kind: str) -> type[Bot]:
        if (folder := str(Path.cwd())) not in sys.path:
            sys.path.append(folder)  # last, so that no stray file there stands in for a library
        with self._running("could not be imported"):
            try:
                module = importlib.import_module(self._module)
            except ModuleNotFoundError as error:
                if not f"{self._module}.".startswith(f"{error.name}."):
                    raise
                raise BotError(
                    f"There is no module '{self._module}' for the bot '{self._name}'. "
                    f"Put {self._module.replace('.', '/')}.py in the current folder, {folder}, or install it."
                ) from None
        classes: dict[str, type[Any]] = dict(inspect.getmembers(module, inspect.isclass))
        if kind not in classes:
            source = getattr(module, "__file__", None) or self._module
            raise BotError(f"There is no class '{kind}' in {source}.{did_you_mean(kind, classes)}")
        if not callable(getattr(classes[kind], "decide", None)):
            raise BotError(f"The bot '{self._name}' has no method decide(self, view, decision). Give it one.")
        return classes[kind]

    def _make(self, kind: type[Bot], seed: int) -> Bot:
        with self._running("could not be made (it is given `seed` if it asks for that, and nothing else)"):
            return kind(**({"seed": seed} if "seed" in inspect.signature(kind).parameters else {}))

    @contextmanager
    def _running(self, failure: str) -> Iterator[None]:
        """Run the player's code. What it prints goes to standard error, to leave `--json` whole."""
        try:
            with redirect_stdout(sys.stderr):
                yield
        except BotError:
            raise
        except (Exception, SystemExit) as error:
            cause = ": ".join(filter(None, (type(error).__name__, str(error))))
            raise BotError(f"The bot '{self._name}' {failure}: {cause}{self._place_of(error)}") from error

    def _place_of(self, error: BaseException) -> str:
        """The last line of the player's that an exception passed through: in the bot's package, or in this folder."""
        package, place = self._module.partition(".")[0], ""
        for frame, line in traceback.walk_tb(error.__traceback__):
            file = Path(frame.f_code.co_filename)
            if frame.f_globals.get("__name__", "").partition(".")[0] == package or file.parent == Path.cwd():
                place = f" ({file}, line {line}, in {frame.f_code.co_name})"
        return place

    def _refusal(self, decision: Decision[Any], reason: str) -> BotError:
        code = getattr(inspect.unwrap(self._bot.decide), "__code__", None)
        place = f" See decide in {code.co_filename}, line {code.co_firstlineno}." if code else ""
        return BotError(f"The bot '{self._name}' answered '{decision.prompt}' illegally: {reason}.{place}")
