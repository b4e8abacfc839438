"""The shape of `zone-mortalis.toml`."""

from typing import Annotated, TypeAlias

import shapely
from msgspec import Meta, Struct

from wartable.engine.missions.house_rules import HouseData, HouseRules

BOARD = 48.0
"""The length of each edge of the board on which the maps are drawn."""
_Inches: TypeAlias = Annotated[float, Meta(ge=0, le=BOARD)]
Corners: TypeAlias = tuple[tuple[_Inches, _Inches], ...]
"""Each as so far from a player's left, and so far out from their edge."""


class DefendedMap(HouseData, frozen=True):
    """A deployment map on which only the Defender has a zone."""

    defender: Corners

    def __post_init__(self) -> None:
        _check_zone(self.defender)


class Map(DefendedMap, frozen=True):
    """A deployment map."""

    attacker: Corners

    def __post_init__(self) -> None:
        _check_zone(self.attacker)
        _check_zone(self.defender)
        opposite = shapely.Polygon([(BOARD - along, BOARD - out) for along, out in self.defender])
        if shapely.Polygon(self.attacker).intersection(opposite).area:
            raise ValueError("the two zones overlap")


class Maps(Struct, frozen=True, forbid_unknown_fields=True, rename="kebab"):
    """By mission."""

    sector_control: Map
    sweep_and_clear: Map
    strategium_assault: Map
    that_which_waits_below: DefendedMap


class Sealing(HouseData, frozen=True):
    """Where the Access Points of That Which Waits Below are, and from how far they are Sealed."""

    access_points: Annotated[Corners, Meta(min_length=1, max_length=9)]
    reach: _Inches

    def __post_init__(self) -> None:
        if any(out == BOARD or (out and along not in (0, BOARD)) for along, out in self.access_points):
            raise ValueError("an Access Point must be on the Attacker's edge or on a flank")


class Unbinding(HouseData, frozen=True):
    """How a Warp Nexus is destroyed."""

    integrity: Annotated[int, Meta(ge=1, le=20)]
    reach: _Inches
    penalty: Annotated[int, Meta(ge=0, le=10)]


class LostPages(Struct, frozen=True, forbid_unknown_fields=True):
    """The whole file."""

    maps: Maps
    sealing: Sealing
    unbinding: Unbinding


def _check_zone(corners: Corners) -> None:
    if len(corners) < 3 or not shapely.Polygon(corners).is_valid:
        raise ValueError("a zone needs three corners or more, with sides that do not cross")


LOST_PAGES = HouseRules(__package__, "zone-mortalis.toml", LostPages)
