"""The sorts of table that missions are fought on: how each is generated, and which of a player's own will serve."""

from collections.abc import Iterable

from msgspec.structs import replace

from wartable.table.boards import USUAL_EDGE, generate_board
from wartable.table.cities import generate_city
from wartable.table.generator import generate_table
from wartable.table.terrain import Kind, Table
from wartable.table.terrain_collections import Collection

INDOOR_KINDS = frozenset({Kind.WALL, Kind.DOOR, Kind.DOORWAY, Kind.LADDER, Kind.MACHINERY, Kind.PROMETHIUM_TANK})
"""Those that have rules only in a Zone Mortalis."""


class Venue:
    """Open ground, with the terrain of the ruleset. A mission that needs another sort of table has a subclass."""

    name = "Open battlefield"
    sizes: tuple[tuple[float, float], ...] = ((Table().width, Table().depth),)
    """Those that players are offered for a generated table, with the usual one first."""
    may_have_ceiling = False
    has_roads = False

    def lay_out(self, seed: int, size: tuple[float, float], collection: Collection) -> Table:
        """A table of this sort. One seed gives one table."""
        return generate_table(seed, *size, collection)

    def objection(self, table: Table) -> str:
        """Why a mission cannot be fought on a table, to follow the mission's name; empty if it can."""
        if strays := _among(table, INDOOR_KINDS):
            return f"is not fought in a Zone Mortalis, and has no rules for {strays}. Choose another table or mission."
        if table.ceiling:
            return "is not fought in a Zone Mortalis, so its table cannot have a Ceiling."
        return ""

    def as_played(self, table: Table) -> Table:
        """Where there are no rules for roads, they are open ground."""
        return replace(table, terrain=tuple(it for it in table.terrain if self.has_roads or it.kind is not Kind.ROAD))


class City(Venue):
    """Ruined blocks, and the streets between them."""

    name = "City"
    has_roads = True
    least_ruins = 6

    def lay_out(self, seed: int, size: tuple[float, float], collection: Collection) -> Table:  # noqa: ARG002
        """A grid of streets."""
        return generate_city(seed, *size)

    def objection(self, table: Table) -> str:
        """It needs enough ruins."""
        if (ruins := sum(piece.kind is Kind.RUINS for piece in table.terrain)) < self.least_ruins:
            return f"needs at least {self.least_ruins} ruins, and this table has {ruins}. Add some, or generate a city."
        return super().objection(table)


class ZoneMortalisBoard(Venue):
    """Corridors and chambers, under a Ceiling unless the players do without."""

    name = "Zone Mortalis"
    sizes = (USUAL_EDGE, USUAL_EDGE), (24.0, 24.0), (72.0, 48.0)
    may_have_ceiling = True

    def lay_out(self, seed: int, size: tuple[float, float], collection: Collection) -> Table:  # noqa: ARG002
        """A board of tiles."""
        return generate_board(seed, *size)

    def objection(self, table: Table) -> str:
        """It needs a wall, and nothing that belongs out of doors."""
        if not _among(table, {Kind.WALL}):
            return "is fought in a Zone Mortalis, and this table has no walls. Add some, or play on a generated board."
        if strays := _among(table, set(Kind) - INDOOR_KINDS - {Kind.BARRICADE, Kind.DEBRIS, Kind.IMPASSABLE}):
            return f"is fought in a Zone Mortalis, which has no rules for {strays}. Use debris or machinery instead."
        if any(piece.dangerous and piece.kind is not Kind.DEBRIS for piece in table.terrain):
            return "is fought in a Zone Mortalis, where only debris can be dangerous. Make the other pieces safe."
        return ""


OPEN_GROUND = Venue()
CITY = City()
MORTALIS_BOARD = ZoneMortalisBoard()


def _among(table: Table, kinds: Iterable[Kind]) -> str:
    """Those of some kinds that a table has, in words."""
    nouns = [kind.noun for kind in sorted({piece.kind for piece in table.terrain}.intersection(kinds))]
    return " or ".join(filter(None, (", ".join(nouns[:-1]), *nouns[-1:])))
