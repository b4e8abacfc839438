"""What each kind of terrain does in this edition."""

from typing import NamedTuple

from wartable.table.closing import Contact
from wartable.table.terrain import Kind, Table

ACROSS_A_BARRICADE = 2.0
PINNED_IN_A_CRATER = 4
DEFAULT_COVER = 6
BARRICADES = Kind.BARRICADE, Kind.FUEL_PIPES

COVER_WITHIN = {
    Kind.DROPSHIP_HULK: 4,
    Kind.RUINS: 5,
    Kind.CRATER: 6,
    Kind.WOODS: 6,
    Kind.RUBBLE: 6,
    Kind.BATTLESCAPE: 6,
}
"""The Cover Save of a model in Area Terrain."""
COVER_BEHIND = {Kind.BARRICADE: 5, Kind.FUEL_PIPES: 5, Kind.RUINS: 5, Kind.STATUARY: 4}
"""The Cover Save of a model that a piece obscures, where it is better than the default."""


class Ground(NamedTuple):
    """A table's terrain, by index, sorted by what it does."""

    areas: tuple[int, ...]
    difficult: tuple[int, ...]
    dangerous: tuple[int, ...]
    impassable: tuple[int, ...]
    statuary: tuple[int, ...]
    contact: Contact
    walls: tuple[int, ...] = ()
    doors: tuple[int, ...] = ()
    debris: tuple[int, ...] = ()
    """This and the last two are only in a Zone Mortalis."""

    @classmethod
    def of(cls, table: Table, *, zone_mortalis: bool = False) -> "Ground":
        """Sort a table's terrain. All that can be entered is Difficult, but in a Zone Mortalis nothing is."""
        if zone_mortalis:
            return cls(
                areas=(),
                difficult=(),
                dangerous=(),
                impassable=table.pieces(Kind.IMPASSABLE),
                statuary=(),
                contact=Contact(table.pieces(*BARRICADES), ACROSS_A_BARRICADE),
                walls=table.pieces(Kind.WALL),
                doors=table.pieces(Kind.DOOR),
                debris=table.pieces(Kind.DEBRIS),
            )
        difficult = table.pieces(*(kind for kind in Kind if kind not in (Kind.IMPASSABLE, Kind.SUNKEN_BASTION)))
        return cls(
            areas=table.pieces(*COVER_WITHIN),
            difficult=difficult,
            dangerous=tuple(index for index in difficult if table.terrain[index].dangerous),
            impassable=table.pieces(Kind.IMPASSABLE),
            statuary=table.pieces(Kind.STATUARY),
            contact=Contact(table.pieces(*BARRICADES), ACROSS_A_BARRICADE),
        )
