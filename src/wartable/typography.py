"""Words and numbers as players type them, and as word processors and web pages then alter them."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from typing import Any

from wartable.errors import BadInputError, slip_for, unknown

DOUBLE_QUOTES = '"\u201c\u201d\u201e\u2033'
"""Straight, curly and low, and the double prime."""
SINGLE_QUOTES = "'\u2018\u2019\u201a\u2032\u00b4"
DASHES = "\u2010\u2011\u2012\u2013\u2014\u2212"
INVISIBLE = "\u00ad\u200b\u200e\u200f\u2060\ufeff"
_PLAIN_MARKS = str.maketrans(
    dict.fromkeys(DOUBLE_QUOTES, '"')
    | dict.fromkeys(SINGLE_QUOTES, "'")
    | dict.fromkeys(DASHES, "-")
    | dict.fromkeys(INVISIBLE)
    | {"\N{MULTIPLICATION SIGN}": "x"}
)
_NUMBER = re.compile(r'([+-]?\d{1,12})(\.\d{1,2})? ?["+]?')
"""With three figures after it, a full stop might be parting the thousands."""


def trimmed(text: str) -> str:
    """Text without stray spaces, and with accents in one form."""
    return " ".join(unicodedata.normalize("NFC", text).split())


def plain(value: object) -> str:
    """A value as trimmed text, with straight quotes and dashes."""
    return trimmed(str(value).translate(_PLAIN_MARKS).replace("''", '"'))


def folded(text: str) -> str:
    """Text in the form in which names are compared."""
    return plain(text).casefold()


def listed(items: Iterable[object], last: str = "and") -> str:
    """Such as '1, 2 and 3'."""
    *others, final = map(str, items)
    return f"{', '.join(others)} {last} {final}" if others else final


def as_number(value: object) -> object:
    """The number in a text such as '4', '4+' or '4.5"'. Any other value is left as it is."""
    if not isinstance(value, str) or (match := _NUMBER.fullmatch(plain(value))) is None:
        return value
    return float(match[1] + match[2]) if match[2] else int(match[1])


def as_flag(value: object) -> object:
    """True or false for a text that says so. Any other value is left as it is."""
    return {"true": True, "false": False}.get(folded(value), value) if isinstance(value, str) else value


def key_form(key: str) -> str:
    """A key in the form in which keys are compared: `Points-Limit` is `points_limit`."""
    return folded(key).replace("-", "_").replace(" ", "_")


def keyed(table: Mapping[str, Any], keys: Iterable[str]) -> dict[str, Any]:
    """A table's values under the keys that it may have, however it has typed them."""
    known = {key_form(key): key for key in keys}
    values: dict[str, Any] = {}
    for written, value in table.items():
        if (key := known.get(key_form(written))) is None:
            raise unknown("key", written, known.values())
        if key in values:
            raise BadInputError(f"'{written}' is given twice. Remove one.")
        values[key] = value
    return values


class KeyedTable:
    """A table of a player's file that may have only certain keys. Each sort of file adds the values that it reads."""

    def __init__(self, table: Mapping[str, Any], keys: Iterable[str]) -> None:
        self._values = keyed(table, keys)

    def __contains__(self, key: str) -> bool:
        return key in self._values

    def flag(self, key: str) -> bool:
        """Yes or no. It is no if it is left out."""
        value = as_flag(self._values.get(key, False))
        if not isinstance(value, bool):
            raise BadInputError(f"'{key}' must be true or false, not {value!r}.")
        return value


def check_not_misspelt(table: Mapping[str, Any], key: str) -> None:
    """Refuse a slip for a key that is looked for before the table's others are checked."""
    for written in table:
        if hint := slip_for(key_form(written), [key]):
            raise BadInputError(f"There is no key '{written}'. {hint}")


def value_of(table: object, key: str, default: object = None) -> Any:
    """What is under one key of a table whose other keys have not been checked."""
    pairs = table.items() if isinstance(table, Mapping) else ()
    return next((value for written, value in pairs if key_form(written) == key), default)
