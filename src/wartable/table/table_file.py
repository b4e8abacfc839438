"""Reads a player's own layout from a TOML file. docs/tables.md describes the format."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

import shapely

from wartable.errors import BadInputError
from wartable.files import MEGABYTE, as_text, as_toml, checked, read_bytes
from wartable.table.entries import Entry, naming
from wartable.table.measure import TOLERANCE
from wartable.table.piece_entries import read_piece
from wartable.table.terrain import LONGEST_EDGE, SHORTEST_EDGE, Table, Terrain

VERSION = 1
LARGEST_FILE = MEGABYTE


def read_table(path: Path) -> Table:
    """The table that a file describes. Its pieces are wholly on the table, and none overlaps another."""
    return table_in(read_bytes(path, LARGEST_FILE), str(path))


def table_in(content: bytes, source: str) -> Table:
    """The table in the content of a table file."""
    document = as_toml(as_text(checked(content, source, LARGEST_FILE), source), source)
    with naming(source):
        _check_version(document.get("version", VERSION))
        entry = Entry(document, ("version", "name", "size", "piece"))
        bare, name = _bare_table(entry), entry.text("name")
        placed: dict[str, Terrain] = {}
        for number, values in enumerate(entry.array("piece"), start=1):
            label = _label(number, values)
            with naming(label):
                placed[label] = _placed(values, bare, placed)
    return Table(bare.width, bare.depth, tuple(placed.values()), name)


def faults_of(entries: Sequence[object], bare: Table) -> Iterator[tuple[int, str]]:
    """The index of each piece's entry that a file could not have, and what is wrong with it."""
    placed: dict[str, Terrain] = {}
    for index, values in enumerate(entries):
        try:
            placed[_label(index + 1, values)] = _placed(values, bare, placed)
        except BadInputError as error:
            yield index, str(error)


def _placed(values: object, bare: Table, others: Mapping[str, Terrain]) -> Terrain:
    piece = read_piece(values)
    _check_on_table(piece, bare)
    _check_apart(piece, others)
    return piece


def _check_version(version: object) -> None:
    if type(version) is not int or version < 1:
        raise BadInputError(f"'version' must be a whole number such as {VERSION}, not {version!r}.")
    if version > VERSION:
        raise BadInputError(
            f"this is a version {version} table file, and this wartable reads up to version {VERSION}. Upgrade it."
        )


def _bare_table(entry: Entry) -> Table:
    if "size" not in entry:
        if "piece" not in entry:
            raise BadInputError("it describes no table. Give a 'size' or a [[piece]], or check it is not cut off.")
        return Table()
    width, depth = entry.pair("size", SHORTEST_EDGE, LONGEST_EDGE)
    if depth > width:
        raise BadInputError(f"'size' gives the long edge first, and x runs along it: [{depth:g}, {width:g}].")
    return Table(width, depth)


def _label(number: int, values: object) -> str:
    """How a message refers to a piece, however badly it is written."""
    name = values.get("name") or values.get("kind") if isinstance(values, Mapping) else None
    return f"piece {number} ({name})" if name else f"piece {number}"


def _check_on_table(piece: Terrain, table: Table) -> None:
    for x, y in piece.outline:
        if not (-TOLERANCE <= x <= table.width + TOLERANCE and -TOLERANCE <= y <= table.depth + TOLERANCE):
            raise BadInputError(
                f"its corner at [{x:g}, {y:g}] is off the table, which is {table.width:g} by {table.depth:g}."
            )


def _check_apart(piece: Terrain, others: Mapping[str, Terrain]) -> None:
    base = shapely.Polygon(piece.outline)
    if not base.is_valid:
        raise BadInputError("its outline touches itself. Move its corners further apart.")
    inside = base.buffer(-TOLERANCE)
    for label, other in others.items():
        if shared := inside & shapely.Polygon(other.outline):
            where = shared.centroid
            raise BadInputError(f"it overlaps {label} near [{where.x:.1f}, {where.y:.1f}]. Pieces may only touch.")
