"""The tables and drawings in which a campaign shows how it stands. Front ends lay these out, and know no rule."""

from msgspec import Struct


class Sheet(Struct, frozen=True):
    """A table."""

    title: str
    columns: tuple[str, ...]
    rows: tuple[tuple[str | int, ...], ...]
    note: str = ""
    is_secret: bool = False
    """Whether only its reader is shown it."""
    marked: tuple[tuple[int, int], ...] = ()
    """The row and the column of each cell that stands out."""


class Place(Struct, frozen=True):
    """A battle of a tree, or a territory of a map. Neighbours are about 1 apart, and y runs down the page."""

    id: str
    name: str
    x: float
    y: float
    detail: str = ""
    side: int | None = None
    """Who holds it, or won there."""
    is_current: bool = False


class Route(Struct, frozen=True):
    """A line between two places."""

    start: str
    end: str
    label: str = ""
    is_taken: bool = False


class Diagram(Struct, frozen=True):
    """Places, and the lines between them."""

    title: str
    places: tuple[Place, ...]
    routes: tuple[Route, ...]
    is_map: bool = False
    """Whether the places are land that borders, and not steps that follow."""
    note: str = ""
