"""The parts that a ruleset offers to a mission file, and the keys by which the file sets each."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeAlias

import shapely

from wartable.errors import BadInputError
from wartable.table.entries import Entry
from wartable.table.measure import Outline, Point
from wartable.table.terrain import Table

MOST_MARKERS = 8
_MOST_POINTS = 20
_LEAST_GROUND = 16.0
"""In square inches."""

Setting: TypeAlias = Callable[[Entry, str, Table], Any]
"""Reads the value of a key, in a file whose inches are those of a table."""


def whole(least: int, most: int, default: int | None = None) -> Setting:
    """A whole number in a range. With no default it must be given."""
    return lambda entry, key, _: entry.whole(key, least, most, default)


def points(default: int = 1) -> Setting:
    """Some victory points."""
    return whole(1, _MOST_POINTS, default)


def flag(entry: Entry, key: str, _: Table) -> bool:
    """True or false, and false if it is left out."""
    return entry.flag(key)


def one_of(choices: Mapping[str, object], default: object) -> Setting:
    """What one of some words stands for."""
    return lambda entry, key, _: choices[entry.choice(key, choices)] if key in entry else default


def spot(entry: Entry, key: str, table: Table) -> Point:
    """A point of the table, as shares of its width and depth."""
    return _as_shares(key, entry.pair(key), table)


def ground(entry: Entry, key: str, table: Table) -> Outline:
    """An area of the table, with its corners as shares of its width and depth."""
    outline = entry.outline(key)
    if shapely.Polygon(outline).area < _LEAST_GROUND:
        raise BadInputError(f"'{key}' is too small for a unit. Enclose {_LEAST_GROUND:g} square inches or more.")
    return tuple(_as_shares(key, corner, table) for corner in outline)


def stretched(table: Table, *shares: Point) -> Outline:
    """Where some such points are on a table of any size."""
    return tuple((round(x * table.width, 3), round(y * table.depth, 3)) for x, y in shares)


def _as_shares(key: str, point: Point, table: Table) -> Point:
    x, y = point
    if not (0 <= x <= table.width and 0 <= y <= table.depth):
        raise BadInputError(f"'{key}' has [{x:g}, {y:g}], off the table, which is {table.width:g} by {table.depth:g}.")
    return x / table.width, y / table.depth


@dataclass(frozen=True)
class Offer:
    """One part. `make` is called with the value of each of its settings, by key."""

    make: Callable[..., Any]
    settings: Mapping[str, Setting] = field(default_factory=dict)
    markers: int = 0
    """How many it places, unless it has a `count`."""
    scores_markers: bool = False
    repeats: bool = False
    """Whether a mission may have more than one."""


def as_it_is(part: object, **details: Any) -> Offer:
    """The offer of a part that has no settings. `details` are any other fields of an Offer."""
    return Offer(lambda: part, **details)


class Part(NamedTuple):
    """An offer that a file has taken up."""

    kind: str
    offer: Offer
    values: Mapping[str, Any]

    @property
    def markers(self) -> int:
        """How many it places."""
        return int(self.values.get("count", self.offer.markers))

    def made(self) -> Any:
        """The step, scoring part or rule itself."""
        return self.offer.make(**self.values)
