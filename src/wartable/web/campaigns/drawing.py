"""A campaign's Diagram as inline SVG."""

from collections.abc import Sequence
from textwrap import wrap
from typing import NamedTuple

import shapely
from markupsafe import Markup

from wartable.campaigns.displays import Diagram, Place, Route
from wartable.web.campaigns.land import Land, land_of
from wartable.web.templating import templates

_MAP_UNIT = 100
_COLUMN, _TIER = 122, 150
_BOX = 112, 84
_MARGIN = 8
_IN_A_BOX, _ON_LAND, _DETAIL = 13, 10, 16
"""The most letters on a line of a name, and of a detail."""
_BRANCH = 28
"""How far from the middle of a box a branch meets it."""


class _Spot(NamedTuple):
    place: Place
    x: float
    y: float
    name: list[str]
    detail: list[str]
    outline: str


class _Line(NamedTuple):
    route: Route
    path: str
    x: float = 0
    y: float = 0
    """Where its label goes."""


def drawn(diagram: Diagram, sides: Sequence[str]) -> Markup:
    """A figure with its title, its key and its note. `sides` are the names that a Place's side is a number in."""
    spots, lines, (west, north, east, south) = _map(diagram) if diagram.is_map else _tree(diagram)
    view = west - _MARGIN, north - _MARGIN, east - west + 2 * _MARGIN, south - north + 2 * _MARGIN
    layout = {"spots": spots, "lines": lines, "view": tuple(map(round, view)), "marks": _marks(sides)}
    return Markup(templates.get_template("campaigns/diagram.html").render(layout, diagram=diagram, sides=sides))


def _marks(sides: Sequence[str]) -> list[str]:
    """What each side is known by besides its colour: its initial, or if any two share one its number."""
    initials = [name.strip().upper()[:1] for name in sides]
    return initials if len(set(initials)) == len(sides) else [str(number + 1) for number in range(len(sides))]


def _tree(diagram: Diagram) -> tuple[list[_Spot], list[_Line], Sequence[float]]:
    (width, height), spots, boxes = _BOX, {}, []
    for place in diagram.places:
        x, y = place.x * _COLUMN, place.y * _TIER
        boxes.append(shapely.box(x - width / 2, y - height / 2, x + width / 2, y + height / 2))
        spots[place.id] = _spot(place, x, y, boxes[-1], _IN_A_BOX)
    lines = []
    for id_, start in spots.items():
        routes = [each for each in diagram.routes if each.start == id_]
        for order, route in enumerate(sorted(routes, key=lambda each: _lane(spots[each.start], spots[each.end]))):
            lines.append(_branch(route, start, spots[route.end], start.x + _BRANCH * (2 * order + 1 - len(routes))))
    labels = [shapely.Point(line.x, line.y).buffer(_BRANCH) for line in lines]
    return list(spots.values()), lines, shapely.total_bounds(boxes + labels).tolist()


def _lane(start: _Spot, end: _Spot) -> float:
    """Where a branch is heading. One that skips a tier goes down between the columns."""
    return end.x if end.y - start.y <= _TIER else end.x + _COLUMN / 2 * (1 if end.x <= start.x else -1)


def _branch(route: Route, start: _Spot, end: _Spot, leaves: float) -> _Line:
    top, bottom, gap, lane = start.y + _BOX[1] / 2, end.y - _BOX[1] / 2, _TIER - _BOX[1], _lane(start, end)
    points = [(leaves, top), *[(lane, top + gap), (lane, bottom - gap)] * (lane != end.x)]
    points.append((end.x + max(-_BRANCH, min(_BRANCH, points[-1][0] - end.x)), bottom))
    return _Line(route, _path(points), (leaves + points[1][0]) / 2, top + gap / 2)


def _map(diagram: Diagram) -> tuple[list[_Spot], list[_Line], Sequence[float]]:
    centres = {place.id: (place.x * _MAP_UNIT, place.y * _MAP_UNIT) for place in diagram.places}
    land = land_of(centres, {frozenset((route.start, route.end)) for route in diagram.routes}, _MAP_UNIT)
    spots = [_spot(place, *centres[place.id], land.cells[place.id], _ON_LAND) for place in diagram.places]
    lines = [
        _Line(route, _way(route, shapely.LineString([centres[route.start], centres[route.end]]), land))
        for route in diagram.routes
        if route.is_taken or frozenset((route.start, route.end)) not in land.touching
    ]
    return spots, lines, shapely.total_bounds(list(land.cells.values())).tolist()


def _way(route: Route, line: shapely.LineString, land: Land) -> str:
    """From just inside one territory to just inside the other, clear of their names."""
    inside = _MAP_UNIT * 0.13
    start = line.intersection(land.cells[route.start]).length - inside
    end = line.length - line.intersection(land.cells[route.end]).length + inside
    (x1, y1), (x2, y2) = shapely.get_coordinates(shapely.line_interpolate_point(line, [start, end])).tolist()
    lift = _MAP_UNIT * 0.2 * (abs(y2 - y1) < abs(x2 - x1) / 2)
    return _path([(x1, y1 - lift), (x2, y2 - lift)])


def _spot(place: Place, x: float, y: float, shape: shapely.Geometry, letters: int) -> _Spot:
    name = _wrapped(place.name, letters, 2)
    words, *aside = place.detail.rsplit(" (", 1)
    last = _wrapped(f"({aside[0]}", _DETAIL, 1) if aside else []
    detail = _wrapped(words, _DETAIL, 4 - len(name) - len(last)) + last
    rings = shapely.get_rings(shapely.get_parts(shape))
    outline = " ".join(f"{_path(shapely.get_coordinates(ring).tolist())}Z" for ring in rings)
    return _Spot(place, round(x, 1), round(y, 1), name, detail, outline)


def _wrapped(text: str, letters: int, most_lines: int) -> list[str]:
    """A word that is only a little too long stays whole."""
    lines = [line for words in wrap(text, letters, break_long_words=False) for line in wrap(words, letters + 3)]
    return lines if len(lines) <= most_lines else [*lines[: most_lines - 1], f"{lines[most_lines - 1]}…"]


def _path(points: Sequence[Sequence[float]]) -> str:
    return "M" + " ".join(f"{x:.1f},{y:.1f}" for x, y in points)
