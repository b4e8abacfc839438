"""The values in a table file or a mission file, each checked as it is read."""

from collections.abc import Iterable, Mapping

import shapely

from wartable.errors import BadInputError, unknown
from wartable.table.measure import Outline, Point
from wartable.table.terrain import LONGEST_EDGE
from wartable.table.walls import Line
from wartable.typography import KeyedTable, as_number, folded, trimmed, value_of

MOST_POINTS = 100
MOST_ENTRIES = 200
LEAST_AREA = 0.01


def check_version(document: Mapping[str, object], newest: int, noun: str) -> None:
    """Raise BadInputError unless a file of some sort is of a version that can be read."""
    version = as_number(value_of(document, "version", newest))
    if type(version) is not int or version < 1:
        raise BadInputError(f"'version' must be a whole number such as {newest}, not {version!r}.")
    if version > newest:
        raise BadInputError(
            f"this is a version {version} {noun} file, and this wartable reads up to version {newest}. Upgrade it."
        )


class Entry(KeyedTable):
    """Choices, measures and shapes, under their keys."""

    def __init__(self, values: object, keys: Iterable[str]) -> None:
        if not isinstance(values, Mapping):
            raise BadInputError(f"this must be a table of keys and values, not {values!r}.")
        super().__init__(values, keys)

    def __getitem__(self, key: str) -> object:
        if key not in self:
            raise BadInputError(f"'{key}' is missing.")
        return self._values[key]

    def text(self, key: str) -> str:
        """Some words, or none if the key is left out."""
        value = self._values.get(key, "")
        if not isinstance(value, str):
            raise BadInputError(f"'{key}' must be text in quotes, not {value!r}.")
        return trimmed(value)

    def choice(self, key: str, choices: Iterable[str]) -> str:
        """One of some words, typed in any case."""
        words = {folded(choice): choice for choice in choices}
        if not (word := self.text(key)):
            raise BadInputError(f"'{key}' is missing. Choose from: {', '.join(words.values())}.")
        if folded(word) not in words:
            raise unknown(key, word, words.values())
        return words[folded(word)]

    def number(self, key: str, least: float, most: float, default: float | None = None) -> float:
        """A number in a range. With no default it must be given."""
        return default if key not in self and default is not None else _number(key, self[key], least, most)

    def whole(self, key: str, least: int, most: int, default: int | None = None) -> int:
        """A whole number in a range. With no default it must be given."""
        if key not in self and default is not None:
            return default
        value = as_number(self[key])
        if isinstance(value, bool) or not isinstance(value, int | float) or value not in range(least, most + 1):
            raise BadInputError(f"'{key}' takes a whole number from {least} to {most}, not {value!r}.")
        return int(value)

    def pair(self, key: str, least: float = -LONGEST_EDGE, most: float = LONGEST_EDGE) -> Point:
        """Two numbers in a range."""
        return _pair(key, self[key], least, most)

    def array(self, key: str, most: int = MOST_ENTRIES) -> list[object]:
        """A list, which is empty if the key is left out."""
        values = self._values.get(key, [])
        if not isinstance(values, list):
            form = f"headed [[{key}]]" if isinstance(values, Mapping) else "in square brackets"
            raise BadInputError(f"'{key}' must be a list, {form}, not {values!r}.")
        if len(values) > most:
            raise BadInputError(f"'{key}' has {len(values)} entries, and may have at most {most}.")
        return values

    def line(self, key: str) -> Line:
        """Two or more points. One that repeats the point before it adds nothing, and is dropped."""
        points = [_pair(key, each, -LONGEST_EDGE, LONGEST_EDGE) for each in self.array(key, MOST_POINTS)]
        line = tuple(point for index, point in enumerate(points) if not index or point != points[index - 1])
        if len(line) < 2:
            raise BadInputError(f"'{key}' needs more points, such as [[0, 0], [4, 0], [4, 3]].")
        return line

    def outline(self, key: str, least_area: float = LEAST_AREA) -> Outline:
        """The corners of a polygon. The first may be given again at the end."""
        line = self.line(key)
        outline = line[:-1] if line[0] == line[-1] else line
        if shapely.MultiPoint(outline).convex_hull.area <= least_area:
            raise BadInputError(f"'{key}' encloses nothing. Give three or more corners that are not in a line.")
        if not shapely.Polygon(outline).is_valid:
            raise BadInputError(f"'{key}' crosses itself. List the corners in order round the edge.")
        return outline


def _number(key: str, written: object, least: float, most: float) -> float:
    value = as_number(written)
    if isinstance(value, bool) or not isinstance(value, int | float):
        raise BadInputError(f"'{key}' takes plain numbers such as 4.5, with distances in inches, not {value!r}.")
    if not least <= value <= most:
        raise BadInputError(f"'{key}' takes numbers from {least:g} to {most:g}, not {value}.")
    return round(float(value), 3)


def _pair(key: str, value: object, least: float, most: float) -> Point:
    if not isinstance(value, list) or len(value) != 2:
        raise BadInputError(f"'{key}' takes numbers in pairs such as [12, 4.5], not {value!r}.")
    return _number(key, value[0], least, most), _number(key, value[1], least, most)
