"""What the terrain of a Zone Mortalis does to moves."""

from typing import NamedTuple, Self

from wartable.table.bulkheads import is_open, is_wide
from wartable.table.terrain import Kind, Table
from wartable.table.tolls import Toll

_OBSTACLES = Kind.MACHINERY, Kind.PROMETHIUM_TANK


class Deck(NamedTuple):
    """A table's terrain by index. In a battle in the open there is none of it."""

    bulkheads: tuple[int, ...] = ()
    """The walls and the Closed doors."""
    standard_doors: tuple[int, ...] = ()
    obstacles: tuple[int, ...] = ()
    """The other pieces whose solids can be neither walked through nor climbed."""
    barricades: tuple[Toll, ...] = ()
    """Each costs its height going up, and again coming down."""
    hazards: tuple[int, ...] = ()
    ladders: tuple[int, ...] | None = None
    """None where a model may climb anywhere."""
    ceiling: bool = False

    @classmethod
    def of(cls, table: Table) -> Self:
        """Sort the terrain of a Zone Mortalis."""
        pieces = list(enumerate(table.terrain))
        doors = [(index, piece) for index, piece in pieces if piece.kind is Kind.DOOR]
        walls = [index for index, piece in pieces if piece.kind is Kind.WALL]
        return cls(
            bulkheads=(*walls, *(index for index, door in doors if not is_open(door))),
            standard_doors=tuple(index for index, door in doors if not is_wide(door)),
            obstacles=tuple(index for index, piece in pieces if piece.kind in _OBSTACLES),
            barricades=tuple(
                Toll((index,), 2 * max(solid.top for solid in piece.solids))
                for index, piece in pieces
                if piece.kind is Kind.BARRICADE and piece.solids
            ),
            hazards=tuple(index for index, piece in pieces if piece.kind is Kind.DEBRIS and piece.dangerous),
            ladders=tuple(index for index, piece in pieces if piece.kind is Kind.LADDER),
            ceiling=table.ceiling,
        )
