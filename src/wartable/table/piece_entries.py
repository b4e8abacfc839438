"""A piece of terrain from its entry in a table file. What the entry leaves out is as usual for its kind."""

import math
from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple

import shapely
from msgspec.structs import replace

from wartable.errors import BadInputError, naming
from wartable.table import bulkheads, fittings, pieces, walls
from wartable.table.bulkhead_entries import as_bulkhead
from wartable.table.entries import LEAST_AREA, Entry
from wartable.table.measure import TOLERANCE, Outline
from wartable.table.terrain import (
    ALLEGIANCES,
    BUILDING_SIZES,
    DENSITIES,
    LONGEST_EDGE,
    Floor,
    Kind,
    Solid,
    Terrain,
)

THINNEST = 0.1
TALLEST = 48.0
_KEYS = (
    *("kind", "name", "at", "size", "angle", "outline", "along", "open", "control"),
    *("height", "walls", "solids", "floors", "dangerous", "allegiance", "building", "density"),
)


class _Usual(NamedTuple):
    shape: Callable[[float, float], Outline]
    size: tuple[float, float]
    height: float | None
    """Of its solid parts. None for a kind that has none unless it is given walls."""


_USUAL = {
    Kind.RUINS: _Usual(pieces.box, (6.0, 6.0), pieces.STOREY + pieces.PARAPET),
    Kind.CRATER: _Usual(pieces.oval, (6.0, 6.0), None),
    Kind.WOODS: _Usual(pieces.oval, (6.0, 6.0), None),
    Kind.RUBBLE: _Usual(pieces.oval, (10.0, 10.0), None),
    Kind.ROUGH: _Usual(pieces.oval, (6.0, 6.0), None),
    Kind.BARRICADE: _Usual(pieces.box, (6.0, walls.THICKNESS), pieces.BARRICADE_HEIGHT),
    Kind.DEBRIS: _Usual(pieces.box, (2.0, 1.0), pieces.DEBRIS_HEIGHT),
    Kind.STATUARY: _Usual(pieces.box, (2.0, 2.0), pieces.STATUE_HEIGHT),
    Kind.IMPASSABLE: _Usual(pieces.box, (4.0, 4.0), 4.0),
    Kind.HILL: _Usual(pieces.oval, (12.0, 9.0), pieces.HILL_HEIGHT),
    Kind.BATTLESCAPE: _Usual(pieces.oval, (10.0, 7.0), None),
    Kind.FUEL_PIPES: _Usual(pieces.box, (6.0, pieces.PIPE_WIDTH), pieces.BARRICADE_HEIGHT),
    Kind.TANK_TRAPS: _Usual(pieces.box, (6.0, 2.0), None),
    Kind.TANGLEWIRE: _Usual(pieces.box, (6.0, 1.5), None),
    Kind.ROAD: _Usual(pieces.box, (24.0, 6.0), None),
    Kind.WALL: _Usual(pieces.box, (6.0, bulkheads.WALL_THICKNESS), bulkheads.HEIGHT),
    Kind.DOOR: _Usual(pieces.box, (bulkheads.WIDEST_STANDARD_DOOR, bulkheads.DOOR_THICKNESS), bulkheads.HEIGHT),
    Kind.LADDER: _Usual(pieces.box, fittings.LADDER_SIZE, None),
    Kind.MACHINERY: _Usual(pieces.box, (2.0, 2.0), fittings.MACHINERY_HEIGHT),
    Kind.PROMETHIUM_TANK: _Usual(pieces.oval, (2.0, 2.0), fittings.TANK_HEIGHT),
}
_USUAL_INDOORS = _USUAL | {Kind.DEBRIS: _Usual(pieces.oval, (fittings.DEBRIS_SIZE, fittings.DEBRIS_SIZE), None)}
_AREAS = Kind.RUINS, Kind.WOODS, Kind.CRATER, Kind.RUBBLE, Kind.BATTLESCAPE
_LOW_WALLS = Kind.BARRICADE, Kind.FUEL_PIPES
_LINES = (*_LOW_WALLS, Kind.TANK_TRAPS, Kind.TANGLEWIRE, Kind.ROAD, Kind.WALL, Kind.DOOR)
"""The kinds whose size, if it is one number, is their length."""


def read_piece(values: object, *, indoors: bool = False) -> Terrain:
    """The piece that an entry describes, in the table's coordinates. `indoors` is in a Zone Mortalis."""
    entry = Entry(values, _KEYS)
    kind = Kind(entry.choice("kind", map(str, _USUAL)))
    usual = (_USUAL_INDOORS if indoors else _USUAL)[kind]
    outline = _outline(entry, kind, usual)
    floors = tuple(_floors(entry, outline))
    building = _building(entry, kind, outline)
    if building:
        solids: tuple[Solid, ...] = ()
    elif kind is Kind.HILL:
        solids, floors = _tiers(entry, outline, floors)
    else:
        solids = tuple(_prisms(entry, outline)) if "solids" in entry else _solids(entry, kind, usual, outline, floors)
    if kind in _LOW_WALLS:
        solids = tuple(replace(solid, outline=part) for solid in solids for part in _convex_parts(solid.outline))
    name, dangerous = entry.text("name"), entry.flag("dangerous")
    piece = Terrain(
        kind, outline, name, solids, floors, dangerous, _cause(entry, kind), building, _density(entry, kind)
    )
    at = entry.pair("at") if "at" in entry else (0.0, 0.0)
    return pieces.stood_at(as_bulkhead(entry, piece), at, entry.number("angle", -360, 360, default=0.0))


def _outline(entry: Entry, kind: Kind, usual: _Usual) -> Outline:
    if "along" in entry:
        if kind not in _LINES or any(key in entry for key in ("at", "size", "angle", "outline")):
            raise BadInputError(f"'along' is the whole of the place and size of one of these: {', '.join(_LINES)}.")
        if len(ends := entry.line("along")) > 2:
            raise BadInputError("'along' takes its two ends. Give each straight stretch as a piece.")
        return walls.footing(ends, usual.size[1])
    if "outline" in entry and "size" in entry:
        raise BadInputError("it has both 'size' and 'outline'. Keep one.")
    if "at" not in entry and "outline" not in entry:
        raise BadInputError("it has no place. Give its centre as 'at', or its corners as 'outline'.")
    if "at" not in entry and "angle" in entry:
        raise BadInputError("'angle' turns a piece about 'at', which is missing.")
    return entry.outline("outline") if "outline" in entry else usual.shape(*_size(entry, kind, usual))


def _size(entry: Entry, kind: Kind, usual: _Usual) -> tuple[float, float]:
    if "size" not in entry:
        return usual.size
    if isinstance(entry["size"], list):
        return entry.pair("size", THINNEST, LONGEST_EDGE)
    length = entry.number("size", THINNEST, LONGEST_EDGE)
    return length, usual.size[1] if kind in _LINES else length


def _cause(entry: Entry, kind: Kind) -> str:
    if kind is Kind.STATUARY:
        return entry.choice("allegiance", ALLEGIANCES)
    if "allegiance" in entry:
        raise BadInputError("only statuary has an 'allegiance'. Remove it.")
    return ""


def _density(entry: Entry, kind: Kind) -> str:
    if "density" not in entry:
        return ""
    if kind not in _AREAS:
        raise BadInputError(f"only an area has a 'density'. Remove it, or make its 'kind' one of {', '.join(_AREAS)}.")
    return entry.choice("density", DENSITIES)


def _building(entry: Entry, kind: Kind, base: Outline) -> str:
    if "building" not in entry:
        return ""
    if kind is not Kind.RUINS:
        raise BadInputError("a 'building' stands on the ruin that it would leave. Make its 'kind' \"ruins\".")
    if "height" in entry or any(entry.array(key) for key in ("walls", "solids", "floors")):
        raise BadInputError("a 'building' has its own walls and roof. Remove 'height', 'walls', 'solids' and 'floors'.")
    polygon = shapely.Polygon(base)
    if len(base) != 4 or not math.isclose(polygon.area, polygon.minimum_rotated_rectangle.area, rel_tol=TOLERANCE):
        raise BadInputError("a 'building' must be a rectangle. Give its 'size', and not an 'outline'.")
    return entry.choice("building", BUILDING_SIZES)


def _floors(entry: Entry, base: Outline) -> Iterator[Floor]:
    for number, values in enumerate(entry.array("floors"), start=1):
        with naming(f"floor {number}"):
            floor = Entry(values if isinstance(values, Mapping) else {"height": values}, ("height", "outline"))
            outline = floor.outline("outline") if "outline" in floor else base
            _check_on_base(shapely.Polygon(outline), base)
            height = floor.number("height", THINNEST, TALLEST)
        yield Floor(outline, height)


def _tiers(entry: Entry, base: Outline, floors: tuple[Floor, ...]) -> tuple[tuple[Solid, ...], tuple[Floor, ...]]:
    """A hill is solid up to each of its floors. With none given, it has one over the whole of it."""
    if floors and "height" in entry:
        raise BadInputError("a hill's 'floors' give the heights of its tiers. Remove 'height'.")
    floors = floors or (Floor(base, entry.number("height", THINNEST, TALLEST, default=pieces.HILL_HEIGHT)),)
    solids = tuple(Solid(floor.outline, floor.height) for floor in floors)
    if "walls" in entry or ("solids" in entry and tuple(_prisms(entry, base)) != solids):
        raise BadInputError("a hill is solid up to its 'floors', and nowhere else. Remove 'walls' and 'solids'.")
    return solids, floors


def _prisms(entry: Entry, base: Outline) -> Iterator[Solid]:
    if "walls" in entry or "height" in entry:
        raise BadInputError("'solids' gives all its solid parts. Remove 'walls' and 'height'.")
    for number, values in enumerate(entry.array("solids"), start=1):
        with naming(f"solid {number}"):
            solid = Entry(values, ("outline", "top", "bottom"))
            outline, top = solid.outline("outline", least_area=0.0), solid.number("top", 0.0, TALLEST)
            _check_on_base(shapely.Polygon(outline), base)
            bottom = solid.number("bottom", 0.0, top, default=0.0)
        yield Solid(outline, top, bottom)


def _solids(entry: Entry, kind: Kind, sort: _Usual, base: Outline, floors: tuple[Floor, ...]) -> tuple[Solid, ...]:
    usual, given = sort.height, entry.array("walls")
    if "height" in entry and not given and (usual is None or "walls" in entry):
        raise BadInputError("it has nothing solid to which 'height' could apply. Remove it, or add 'walls'.")
    if floors:
        usual = max(floor.height for floor in floors) + (pieces.PARAPET if kind is Kind.RUINS else 0.0)
    height = entry.number("height", 0.0, TALLEST, default=usual or pieces.STOREY)
    if "walls" in entry:
        return tuple(_walls(given, base, height))
    if sort.height is None or height == 0 or (kind is Kind.MACHINERY and floors and "height" not in entry):
        return ()
    return walls.ruined(_first_corner(base), height) if kind is Kind.RUINS else (Solid(base, height),)


def _walls(entries: list[object], base: Outline, height: float) -> Iterator[Solid]:
    for number, values in enumerate(entries, start=1):
        with naming(f"wall {number}"):
            solids = _wall(Entry(values, ("along", "height", "bottom", "thickness", "windows")), base, height)
        yield from (replace(solid, outline=part) for solid in solids for part in _trimmed(solid.outline, base))


def _wall(wall: Entry, base: Outline, height: float) -> tuple[Solid, ...]:
    line, thickness = wall.line("along"), wall.number("thickness", THINNEST, 6.0, default=walls.THICKNESS)
    _check_on_base(shapely.LineString(line), base)
    top, bottom = wall.number("height", THINNEST, TALLEST, height), wall.number("bottom", 0.0, TALLEST, default=0.0)
    if bottom >= top:
        raise BadInputError(f"its 'bottom', {bottom:g}, must be below its 'height', {top:g}.")
    if wall.flag("windows") and bottom:
        raise BadInputError("a wall with 'windows' stands on the table. Remove 'bottom'.")
    solids = (
        walls.ruined(line, top, thickness) if wall.flag("windows") else walls.sections(line, top, bottom, thickness)
    )
    if walls.doubles_back(line) or not all(shapely.Polygon(solid.outline).is_valid for solid in solids):
        raise BadInputError("it bends too tightly for its thickness. Give it as two walls.")
    return solids


def _first_corner(base: Outline) -> walls.Line:
    """The line just inside the two sides that meet at the first corner of a base."""
    plot = shapely.Polygon(base).buffer(-pieces.WALL_INSET, join_style="mitre")
    if isinstance(plot, shapely.Polygon) and not plot.is_empty:
        corners = _corners(plot)
        first = min(range(len(corners)), key=lambda corner: math.dist(corners[corner], base[0]))
        line = corners[first - 1], corners[first], corners[(first + 1) % len(corners)]
        footing = shapely.Polygon(walls.footing(line))
        if footing.is_valid and shapely.Polygon(base).covers(footing):
            return line
    raise BadInputError("it is too narrow for the usual walls. Give its own 'walls', or 'walls = []' for none.")


def _check_on_base(part: shapely.Geometry, base: Outline) -> None:
    if not shapely.Polygon(base).buffer(TOLERANCE).covers(part):
        raise BadInputError(
            "it reaches outside the piece. Its points are measured from 'at' if the piece has one, "
            "and otherwise from the table's corner."
        )


def _trimmed(outline: Outline, base: Outline) -> list[Outline]:
    """The parts of an outline that are on a base."""
    parts = shapely.get_parts(shapely.Polygon(outline) & shapely.Polygon(base))
    return [_corners(part) for part in parts if part.area >= LEAST_AREA / 10]


def _convex_parts(outline: Outline) -> list[Outline]:
    polygon = shapely.Polygon(outline)
    if math.isclose(polygon.area, polygon.convex_hull.area):
        return [outline]
    return [_corners(part) for part in shapely.get_parts(shapely.constrained_delaunay_triangles(polygon))]


def _corners(polygon: shapely.Polygon) -> Outline:
    return tuple((x, y) for x, y in polygon.exterior.coords[:-1])
