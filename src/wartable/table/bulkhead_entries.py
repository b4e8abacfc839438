"""The parts of a table file that only a Zone Mortalis has: tiles, doors, and what doors and ladders must touch."""

import math
from collections.abc import Iterable, Iterator

import shapely
from msgspec.structs import replace

from wartable.errors import BadInputError, naming, unknown
from wartable.table import bulkheads
from wartable.table.entries import Entry
from wartable.table.measure import towards
from wartable.table.terrain import DOOR_CONTROLS, LONGEST_EDGE, Kind, Terrain
from wartable.table.tiles import SECTOR, TILES, Tile
from wartable.typography import folded

_MOST_TILES = int(LONGEST_EDGE // SECTOR)
_TURNS = ("0", "90", "180", "270")
_TOUCHING = 0.05


def read_tiles(entry: Entry) -> list[list[Tile]]:
    """The rows of tiles in a file, with the one at y = 0 first. The file has that one last, as a map would."""
    rows: list[list[Tile]] = []
    for number, row in enumerate(entry.array("tiles", _MOST_TILES), start=1):
        with naming(f"row {number} of 'tiles'"):
            if not isinstance(row, str) or not 0 < len(words := folded(row).replace(",", " ").split()) <= _MOST_TILES:
                raise BadInputError(f'it must name 1 to {_MOST_TILES} tiles, as in "corner:90 gate", not {row!r}.')
            if rows and len(words) != len(rows[0]):
                raise BadInputError(f'it has {len(words)} tiles, and row 1 has {len(rows[0])}. A bare one is "open".')
            rows.append([_tile(word) for word in words])
    return rows[::-1]


def walls_of(rows: list[list[Tile]]) -> Iterator[tuple[str, Terrain]]:
    """Each wall of some rows of tiles, after how a message refers to it."""
    for y, row in enumerate(rows):
        for x, tile in enumerate(row):
            for number, wall in enumerate(tile.walls((x * SECTOR, y * SECTOR)), start=1):
                yield f"wall {number} of tile {x + 1} ({tile.name}) in row {len(rows) - y}", wall


def has_walls(terrain: Iterable[Terrain]) -> bool:
    """Whether some terrain makes a Zone Mortalis, whose file gives it a Ceiling unless it says otherwise."""
    return any(piece.kind is Kind.WALL for piece in terrain)


def as_bulkhead(entry: Entry, piece: Terrain) -> Terrain:
    """A piece with its state and control if it is a door. A wall or a door is solid throughout, or not at all."""
    if piece.kind in (Kind.WALL, Kind.DOOR) and (piece.floors or "walls" in entry):
        raise BadInputError(f"a {piece.kind} is one plain block. Remove 'walls' and 'floors'.")
    if piece.kind is Kind.DOOR:
        return _door(entry, piece)
    if "open" in entry or "control" in entry:
        raise BadInputError("only a door has 'open' or 'control'. Remove it.")
    if piece.kind is Kind.WALL and [(solid.outline, solid.bottom) for solid in piece.solids] != [(piece.outline, 0)]:
        raise BadInputError("a wall is solid over the whole of its outline. Give it only a 'height', of more than 0.")
    return piece


def check_fitted(piece: Terrain, others: Iterable[Terrain]) -> None:
    """Refuse a door that does not fill a gap between walls, and a ladder that leads nowhere."""
    if piece.kind is Kind.DOOR:
        walls = [shapely.Polygon(other.outline) for other in others if other.kind is Kind.WALL]
        sides = sorted(
            zip(piece.outline, (*piece.outline[1:], piece.outline[0]), strict=True), key=lambda side: math.dist(*side)
        )
        for x, y in (towards(*side, math.dist(*side) / 2) for side in sides[:2]):
            if not shapely.dwithin(walls, shapely.Point(x, y), _TOUCHING).any():
                raise BadInputError(f"a door fills a gap between two walls, and there is none at [{x:.1f}, {y:.1f}].")
    elif piece.kind is Kind.LADDER:
        floors = [shapely.Polygon(floor.outline) for other in others for floor in other.floors]
        if not shapely.dwithin(floors, shapely.Polygon(piece.outline), _TOUCHING).any():
            raise BadInputError("it leads nowhere. Stand it against a platform, or another piece with 'floors'.")


def _tile(word: str) -> Tile:
    name, _, degrees = word.partition(":")
    if name not in TILES:
        raise unknown("tile", name, TILES)
    if degrees and degrees not in _TURNS:
        raise BadInputError(f"'{word}' cannot be laid. A tile turns by 90, 180 or 270, as in \"{name}:90\".")
    return Tile(name, _TURNS.index(degrees or "0"))


def _door(entry: Entry, door: Terrain) -> Terrain:
    if len(door.outline) != 4:
        raise BadInputError("a door is a rectangle. Give its two ends as 'along', and not an 'outline'.")
    if "height" in entry:
        raise BadInputError("a door is as high as any wall. Remove 'height'.")
    control = entry.choice("control", ("accessible", *DOOR_CONTROLS)) if "control" in entry else ""
    is_open = entry.flag("open") or not door.solids
    if is_open and control == "locked":
        raise BadInputError("a Locked door begins the battle Closed, so it cannot be 'open'.")
    door = replace(door, control="" if control == "accessible" else control)
    return bulkheads.opened(door) if is_open else bulkheads.closed(door)
