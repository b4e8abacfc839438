"""Reads a player's own layout from a TOML file. docs/tables.md describes the format."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

import shapely

from wartable.errors import BadInputError, naming
from wartable.file_kinds import FileKind, check_format, check_kind
from wartable.files import MEGABYTE, as_text, as_toml, checked, read_bytes
from wartable.table.bulkhead_entries import check_fitted, has_walls, read_tiles, walls_of
from wartable.table.entries import MOST_ENTRIES, Entry, check_version
from wartable.table.measure import TOLERANCE
from wartable.table.piece_entries import read_piece
from wartable.table.terrain import LONGEST_EDGE, SHORTEST_EDGE, Kind, Table, Terrain
from wartable.table.tiles import SECTOR, Tile
from wartable.typography import folded, value_of

VERSION = 1
LARGEST_FILE = MEGABYTE


def read_table(path: Path) -> Table:
    """The table that a file describes. Its pieces are wholly on the table, and none overlaps another."""
    return table_in(read_bytes(path, LARGEST_FILE), str(path))


def table_in(content: bytes, source: str) -> Table:
    """The table in the content of a table file."""
    with naming(source):
        check_format(content, FileKind.TABLE)
    document = as_toml(as_text(checked(content, source, LARGEST_FILE), source), source)
    with naming(source):
        check_kind(document, FileKind.TABLE)
        check_version(document, VERSION, "table")
        entry = Entry(document, ("version", "name", "size", "ceiling", "tiles", "piece"))
        tiles, entries = read_tiles(entry), entry.array("piece")
        bare, placed = _bare_table(entry, tiles), dict(walls_of(tiles))
        if len(placed) + len(entries) > MOST_ENTRIES:
            raise BadInputError(f"with the walls of its tiles it has more than {MOST_ENTRIES} pieces. Use fewer.")
        for index, fault in _lay(entries, bare, placed):
            raise BadInputError(f"{_label(index, entries)}: {fault}")
        terrain = tuple(placed.values())
        ceiling = entry.flag("ceiling") if "ceiling" in entry else has_walls(terrain)
        return Table(bare.width, bare.depth, terrain, entry.text("name"), ceiling)


def faults_of(entries: Sequence[object], bare: Table) -> Iterator[tuple[int, str]]:
    """The index of each piece's entry that a file could not have, and what is wrong with it."""
    return _lay(entries, bare, {})


def _lay(entries: Sequence[object], bare: Table, placed: dict[str, Terrain]) -> Iterator[tuple[int, str]]:
    """Add each sound piece to those that are placed, and yield the index and fault of each other."""
    kinds = (folded(str(value_of(values, "kind"))) for values in entries)
    indoors, laid = bool(placed) or Kind.WALL in kinds, {}
    for index, values in enumerate(entries):
        try:
            piece = read_piece(values, indoors=indoors)
            _check_on_table(piece, bare)
            _check_apart(piece, placed)
            laid[index] = placed[_label(index, entries)] = piece
        except BadInputError as error:
            yield index, str(error)
    for index, piece in laid.items():
        try:
            check_fitted(piece, placed.values())
        except BadInputError as error:
            yield index, str(error)


def _bare_table(entry: Entry, tiles: list[list[Tile]]) -> Table:
    if tiles:
        tiled = len(tiles[0]) * SECTOR, len(tiles) * SECTOR
        if tiled[1] > tiled[0]:
            raise BadInputError(
                "each row of 'tiles' runs along the long edge, so there cannot be more rows than tiles in one."
            )
        if "size" in entry and entry.pair("size") != tiled:
            raise BadInputError(
                f"its 'tiles' cover {tiled[0]:g} by {tiled[1]:g}, which is not its 'size'. Remove 'size'."
            )
        return Table(*tiled)
    if "size" not in entry:
        if "piece" not in entry:
            raise BadInputError("it describes no table. Give a 'size' or a [[piece]], or check it is not cut off.")
        return Table()
    width, depth = entry.pair("size", SHORTEST_EDGE, LONGEST_EDGE)
    if depth > width:
        raise BadInputError(f"'size' gives the long edge first, and x runs along it: [{depth:g}, {width:g}].")
    return Table(width, depth)


def _label(index: int, entries: Sequence[object]) -> str:
    """How a message refers to a piece, however badly it is written."""
    number, values = index + 1, entries[index]
    name = value_of(values, "name") or value_of(values, "kind")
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
