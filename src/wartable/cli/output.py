"""What every command prints through. Text from a player's files is never read as markup or as terminal escapes."""

import json
import os
import unicodedata
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, TypeAlias

import msgspec
import typer
from rich.console import Console
from rich.text import Text

from wartable.errors import BadInputError
from wartable.files import check_writable

JsonOption: TypeAlias = Annotated[bool, typer.Option("--json", help="Print one JSON document and nothing else.")]

stdout = Console(markup=False, emoji=False, highlight=False)
stderr = Console(markup=False, emoji=False, highlight=False, stderr=True)

_UNPRINTABLE = ("Cc", "Cf", "Cs")
"""Unicode's categories of control characters, invisible formatting characters and surrogates."""


def safe(text: object, style: str = "") -> Text:
    """Any value as literal text, with each character that could steer a terminal replaced. Line breaks are kept."""
    shown = (
        "\N{REPLACEMENT CHARACTER}" if each != "\n" and unicodedata.category(each) in _UNPRINTABLE else each
        for each in str(text)
    )
    return Text("".join(shown), style=style)


def print_json(document: object) -> None:
    """Print plain data or msgspec structs as one JSON document, in ASCII so that any terminal or pipe takes it."""
    print(json.dumps(msgspec.to_builtins(document), indent=2))


def print_outcome(text: str, document: object, *, as_json: bool) -> None:
    """Say what a command has done, in a sentence or as JSON."""
    if as_json:
        print_json(document)
    else:
        stdout.print(safe(text), soft_wrap=True)


def warn(message: object) -> None:
    """Tell of something amiss that does not stop the command."""
    stderr.print(Text.assemble(("Warning: ", "bold yellow"), safe(message)), soft_wrap=True)


def complain(message: object) -> None:
    """Tell why the command stopped."""
    stderr.print(Text.assemble(("Error: ", "bold red"), safe(message)), soft_wrap=True)


def check_outputs(outputs: Sequence[Path | None], inputs: Sequence[str | Path | None]) -> None:
    """Before any long work, refuse a file that could not be written, or that would replace one that is needed."""
    taken = {_identity(each) for each in inputs if each and os.path.lexists(each)}
    for path in filter(None, outputs):
        if _identity(path) in taken:
            raise BadInputError(f"{path}: this command already uses that file for something else. Choose another name.")
        taken.add(_identity(path))
        check_writable(path)


def _identity(path: str | Path) -> str:
    return os.path.normcase(os.path.realpath(path))
