"""The Cover Saves that the terrain of a Zone Mortalis gives."""

from wartable.table.terrain import Kind, Terrain

HARDENED = "Hardened Barricade"
"""The name of each barricade that has been designated as one."""
USUAL_COVER = 6
STOUT_COVER = 5
_STOUT = Kind.WALL, Kind.DOOR, Kind.PROMETHIUM_TANK


def cover_behind(piece: Terrain) -> tuple[int, str]:
    """The Cover Save of a model that a piece obscures, and what gives it."""
    if piece.kind is Kind.BARRICADE and piece.name == HARDENED:
        return STOUT_COVER, f"behind a {HARDENED}"
    return STOUT_COVER if piece.kind in _STOUT else USUAL_COVER, f"behind {piece.kind.noun}"
