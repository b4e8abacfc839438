"""Spoiling sound input a little, mostly in ways that keep its syntax, so that it gets past the first checks."""

import copy
import json
import math
import re
import tomllib
from collections.abc import Iterator
from random import Random
from typing import Any, NamedTuple
from xml.etree import ElementTree

import tomli_w

NUMBERS = 0, 1, -1, 2, 7, 99, 101, 5000, 10**6, 10**9, 2**63, 10**30, 0.5, -0.001, 1e-9, 1e308, math.inf, math.nan
WORDS = (
    *("", " ", "-", "*", "+", "0", "0+", "7+", '0"', "D6", "100D66", "999999D6", "D6x999999", "D3-9", "User", "x0"),
    *("(", ")", "()", "[", "[]", ",", ";", ":", "=", "/", '"', "{0}", "%s", "[/b]", "<i>", "\\", "..", "\n", "\0"),
    *("²", "٣", "ß", "İ", "é", "\U0001f3b2", "nan", "inf", "1e999", "9" * 5000, "a " * 2000, "(" * 2000),
)
_SHAPES: tuple[object, ...] = (True, None, [], {}, [[]], [{}], [""], [0, 0], {"": {}})
_TOKEN = re.compile(r"\d+|\w+|\W")


class Place(NamedTuple):
    """Where a value is in a tree of lists and dictionaries."""

    holder: Any
    key: Any
    under: str
    """The nearest key above it that is a name."""


def places(tree: object, under: str = "") -> Iterator[Place]:
    """That of every value."""
    pairs = tree.items() if isinstance(tree, dict) else enumerate(tree) if isinstance(tree, list) else ()
    for key, value in pairs:
        name = key if isinstance(key, str) else under
        yield Place(tree, key, name)
        yield from places(value, name)


def spoil_words(text: str, chance: Random, other: str = "") -> str:
    """Some text with a word or a number changed, repeated, dropped, or taken from another text."""
    tokens, others = _TOKEN.findall(text) or [""], _TOKEN.findall(other) or [""]
    numbers = [index for index, token in enumerate(tokens) if token.isdigit()]
    at = chance.randrange(len(tokens))
    match chance.randrange(7):
        case 0 | 1 if numbers:
            tokens[chance.choice(numbers)] = str(chance.choice(NUMBERS))
        case 2:
            tokens[at:] = others[chance.randrange(len(others)) :]
        case 3:
            del tokens[at : at + chance.choice((1, 3, len(tokens)))]
        case 4:
            tokens[at:at] = tokens[at : at + chance.randint(1, 6)] * chance.choice((1, 2, 50))
        case 5:
            return chance.choice((*WORDS, other))
        case _:
            tokens[at] = chance.choice((*WORDS, *others))
    return "".join(tokens)


def spoil_tree(tree: Any, chance: Random, other: object = None) -> Any:
    """A copy of a tree with a value or two changed. Each key is as likely as any other, however often it is used."""
    tree = copy.deepcopy(tree)
    for _ in range(chance.choice((1, 1, 1, 2, 3))):
        if found := list(places(tree)):
            under = chance.choice(sorted({place.under for place in found}))
            donors = [place for place in places(other) if place.under == under] or found
            _spoil_place(chance.choice([each for each in found if each.under == under]), chance, chance.choice(donors))
    return tree


def _spoil_place(place: Place, chance: Random, donor: Place) -> None:
    holder, key, _ = place
    value, given = holder[key], copy.deepcopy(donor.holder[donor.key])
    match chance.randrange(10), value:
        case 0, _:
            del holder[key]
        case 1, _:
            holder[key] = copy.deepcopy(chance.choice((*_SHAPES, 1, "a", [value])))
        case 2, _:
            holder[key] = given
        case _, bool():
            holder[key] = not value
        case _, int() | float():
            holder[key] = chance.choice((chance.choice(NUMBERS), value + 1, value - 1, -value, value * 10))
        case _, str():
            holder[key] = spoil_words(value, chance, str(given))
        case _, list():
            holder[key] = chance.choice(([], value[1:], value[::-1], value * 2, value[:1] * 20))
        case _, dict() if isinstance(given, dict):
            holder[key] = chance.choice((value | given, {spoil_words(name, chance): value[name] for name in value}))


def spoil_bytes(content: bytes, chance: Random) -> bytes:
    """A file that is cut off, or has some bytes changed or lost."""
    at = chance.randrange(len(content) + 1)
    rest = chance.choice((b"", content[at + chance.randint(1, 200) :]))
    return content[:at] + chance.randbytes(chance.randrange(3)) + rest


def spoil_in_place(sample: bytes, chance: Random, _other: bytes) -> bytes:
    """A binary file with a stretch overwritten, as a failing disk leaves it."""
    at, length = chance.randrange(len(sample)), chance.choice((1, 8, 512, 4096))
    return sample[:at] + chance.choice((bytes(length), chance.randbytes(length))) + sample[at + length :]


def spoil_toml(sample: bytes, chance: Random, other: bytes) -> bytes:
    """A TOML file with other values."""
    tree = spoil_tree(tomllib.loads(sample.decode()), chance, tomllib.loads(other.decode()))
    for holder, key, _ in places(tree):
        holder[key] = False if holder[key] is None else holder[key]
    return tomli_w.dumps(tree).encode()


def spoil_json_lines(sample: bytes, chance: Random, _other: bytes) -> bytes:
    """A JSON Lines file with other values in its first line, its last, or those between."""
    lines = [json.loads(line) for line in sample.splitlines()]
    part = chance.choice((slice(1), slice(1, -1), slice(-1, None)))
    lines[part] = spoil_tree(lines[part], chance)
    return "".join(json.dumps(line, separators=(",", ":")) + "\n" for line in lines).encode()


def spoil_roster(sample: bytes, chance: Random, _other: bytes) -> bytes:
    """A roster in JSON or XML, with other values, or with parts moved or lost."""
    if sample.lstrip().startswith(b"{"):
        return json.dumps(spoil_tree(json.loads(sample), chance)).encode()
    root = ElementTree.fromstring(sample)
    elements = list(root.iter())
    for _ in range(chance.choice((1, 2, 8))):
        tag = chance.choice(sorted({each.tag for each in elements}))
        element, donor = chance.choices([each for each in elements if each.tag == tag], k=2)
        if len(element) and chance.random() < 0.5:
            element[:] = chance.choice(([], element[1:], [*element, *copy.deepcopy(donor)]))
        elif element.text and element.text.strip():
            element.text = spoil_words(element.text, chance, donor.text or "")
        elif names := [name for name in element.attrib if not name.casefold().endswith("id")]:
            name = chance.choice(names)
            element.set(name, spoil_words(element.attrib[name], chance, donor.get(name, "")))
    return bytes(ElementTree.tostring(root))
