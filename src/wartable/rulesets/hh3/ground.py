"""What each kind of terrain is in this edition."""

from enum import IntEnum
from typing import NamedTuple

from wartable.table.terrain import Kind, Table, Terrain


class Density(IntEnum):
    """The three sorts of Area Terrain, as the Cover Saves that they give."""

    LIGHT = 6
    MEDIUM = 5
    HEAVY = 4


AREAS = {
    Kind.CRATER: Density.LIGHT,
    Kind.RUBBLE: Density.LIGHT,
    Kind.BATTLESCAPE: Density.LIGHT,
    Kind.RUINS: Density.MEDIUM,
    Kind.WOODS: Density.MEDIUM,
}


class Ground(NamedTuple):
    """A table's terrain, by index, sorted by what it does."""

    areas: dict[int, Density]
    difficult: tuple[int, ...]
    dangerous: tuple[int, ...]
    impassable: tuple[int, ...]

    @classmethod
    def of(cls, table: Table) -> "Ground":
        """Sort a table's terrain. All that can be entered is Difficult, other than a hill."""
        pieces = dict(enumerate(table.terrain))
        open_or_closed = Kind.HILL, Kind.IMPASSABLE
        return cls(
            areas={index: _density(piece) for index, piece in pieces.items() if piece.kind in AREAS},
            difficult=tuple(at for at, piece in pieces.items() if piece.dangerous or piece.kind not in open_or_closed),
            dangerous=tuple(index for index, piece in pieces.items() if piece.dangerous),
            impassable=tuple(index for index, piece in pieces.items() if piece.kind is Kind.IMPASSABLE),
        )


def _density(piece: Terrain) -> Density:
    return Density[piece.density.upper()] if piece.density else AREAS[piece.kind]
