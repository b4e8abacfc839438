"""The tables of an army or campaign file, read with errors that say what belongs there."""

from collections.abc import Iterator, Mapping
from typing import Any, TypeVar

from wartable.errors import BadInputError
from wartable.typography import KeyedTable, as_number, trimmed, value_of

_Value = TypeVar("_Value")
_KINDS: dict[type, str] = {
    str: "text in quotes",
    int: "a whole number",
    list: "a list in square brackets",
    dict: "a table",
}


class TomlTable(KeyedTable):
    """Texts, names, numbers and further tables, under their keys."""

    def __init__(self, table: Mapping[str, Any], *keys: str) -> None:
        super().__init__(table, keys)

    def get(self, key: str, kind: type[_Value], default: _Value | None = None) -> _Value:
        """A value of a given kind. With no default, the key must be there."""
        value = self._values.get(key, default)
        if value is None:
            raise BadInputError(f"'{key}' is missing. Add it, or check that the file is not cut off.")
        if not isinstance(value, kind) or isinstance(value, bool):
            raise BadInputError(f"'{key}' must be {_KINDS.get(kind, 'a number')}, not {value!r}.")
        return value

    def number(self, key: str, kind: type[_Value], default: _Value) -> _Value:
        """A number, which may be in quotes like the values of a profile."""
        if key in self:
            self._values[key] = as_number(self._values[key])
        return self.get(key, kind, default)

    def whole(self, key: str, least: int, most: int) -> int:
        """A whole number within bounds. It is 0 if it is left out."""
        number = self.number(key, int, 0)
        if not least <= number <= most:
            raise BadInputError(f"'{key}' must be from {least:,} to {most:,}, not {number}.")
        return number

    def text(self, key: str, default: str | None = None) -> str:
        """Text without stray spaces."""
        return trimmed(self.get(key, str, default))

    def names(self, key: str) -> tuple[str, ...]:
        """A list of names, which may be left out."""
        names = self.get(key, list, [])
        for name in names:
            if not isinstance(name, str) or not name.strip():
                raise BadInputError(f"'{key}' must hold names in quotes, not {name!r}.")
        return tuple(trimmed(name) for name in names)

    def tables(self, key: str, each: str) -> Iterator[tuple[str, dict[str, Any]]]:
        """One or more tables, each with its place: what it is, its number and its name."""
        tables = self.get(key, list)
        if not tables or not all(isinstance(table, dict) for table in tables):
            raise BadInputError(f"'{key}' must hold one or more tables, each under a heading in double brackets.")
        for number, table in enumerate(tables, start=1):
            name = value_of(table, "name")
            yield f"{each} {number}" + (f" ({name})" if name else ""), table
