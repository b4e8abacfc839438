"""What the three kinds of file are read with."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from importlib import resources
from typing import Any

from wartable import files
from wartable.armies.tables import TomlTable
from wartable.campaigns.names import check_name
from wartable.campaigns.system import Chart
from wartable.errors import BadInputError, naming, unknown
from wartable.table.entries import check_version
from wartable.typography import folded

VERSION = 1
LONGEST_FILE = 50_000


def chart(noun: str, read: Callable[[str, str], object]) -> Chart:
    """A kind of file. The one that is shipped is named for it."""
    return Chart(noun, partial(resources.files(__package__).joinpath(f"{noun}.toml").read_text, "utf-8"), read)


def opened(text: str, source: str, noun: str, *keys: str) -> TomlTable:
    """A file's own keys, besides its version and its name."""
    if len(text) > LONGEST_FILE:
        raise BadInputError(f"{source}: a {noun} has at most {LONGEST_FILE:,} characters, not {len(text):,}.")
    document = files.as_toml(text, source)
    with naming(source):
        check_version(document, VERSION, noun)
        return TomlTable(document, "version", "name", *keys)


def each_table(table: TomlTable, key: str, each: str, most: int) -> Iterator[tuple[str, dict[str, Any]]]:
    """The tables under a key, each with its place, if there are not too many."""
    if (count := len(table.get(key, list))) > most:
        raise BadInputError(f"'{key}' has {count} entries, and may have at most {most}.")
    return table.tables(key, each)


def name_in(table: TomlTable, of: str, key: str = "name") -> str:
    """One short line."""
    check_name(name := table.text(key), of)
    return name


def whole_in(table: TomlTable, key: str, least: int, most: int) -> int:
    """A whole number that cannot be left out."""
    return table.whole(key, least, most) if key in table else table.get(key, int)


def slug(name: str) -> str:
    """A name as an id."""
    return re.sub(r"[\W_]+", "-", folded(name)).strip("-")


def by_id(names: Iterable[str], of: str) -> dict[str, str]:
    """Some names, in order, under ids that tell them apart."""
    named: dict[str, str] = {}
    for name in names:
        check_name(name, f"each {of}")
        if not slug(name):
            raise BadInputError(f"The {of} '{name}' needs a letter or a figure in its name.")
        if slug(name) in named:
            raise BadInputError(f"More than one {of} is called '{name}'. Give each a name of its own.")
        named[slug(name)] = name
    return named


def one_of(word: str, what: str, choices: Mapping[str, str]) -> str:
    """The id of the choice that a word names, by its id or its name and in any case."""
    for id_, name in choices.items():
        if slug(word) in (slug(id_), slug(name)):
            return id_
    raise unknown(what, word, choices.values())


def reachable(start: str, neighbours: Callable[[str], Iterable[str]]) -> set[str]:
    """All that can be come to from one place, and that place."""
    found, frontier = {start}, [start]
    while frontier:
        new = set(neighbours(frontier.pop())) - found
        found |= new
        frontier += new
    return found
