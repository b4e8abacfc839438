"""The Apex Missions' maps and the size of a Dropship Hulk, which are house rules until they are replaced."""

from typing import Annotated

import shapely
from msgspec import Meta
from msgspec.structs import replace

from wartable.engine.battle import Battle
from wartable.engine.events import ZoneClaimed, ZonesDrawn
from wartable.engine.missions.house_rules import HouseData, HouseRules
from wartable.engine.missions.maps import DRAWN_FOR, check_outlines, to_scale
from wartable.table.zones import Zone

_Inches = Annotated[float, Meta(ge=1, le=24)]


class ApexMap(HouseData, frozen=True):
    """Deployment Zones that all belong to one player."""

    zones: tuple[Zone, ...]

    def __post_init__(self) -> None:
        check_outlines(self.zones)

    def draw(self, battle: Battle, player: int) -> None:
        """Make this the battle's map, and give a player its zones. The edges of each count as those of all."""
        edges = tuple(dict.fromkeys(edge for zone in self.zones for edge in zone.edges))
        battle.state.zones = tuple(
            replace(zone, outline=to_scale(battle.table, *zone.outline), edges=edges) for zone in self.zones
        )
        battle.tell(ZonesDrawn(battle.mission.name, battle.state.zones, rule=self.marked("Deployment Maps")))
        owner, indices = battle.state.players[player], range(len(self.zones))
        owner.zone, owner.more_zones = 0, tuple(indices[1:])
        for zone in indices:
            battle.tell(ZoneClaimed(player, zone, rule="Deployment"))


class HulkSize(HouseData, frozen=True):
    """The ground that a Dropship Hulk covers. It lies along the table."""

    length: _Inches
    width: _Inches


class ApexMaps(HouseData, frozen=True):
    """All that the Apex Missions need and that their text does not give."""

    pyre_of_ambition: ApexMap
    ashes_of_victory: ApexMap
    dropship_hulk: HulkSize

    def __post_init__(self) -> None:
        zones = [shapely.Polygon(zone.outline) for zone in self.pyre_of_ambition.zones]
        rim = shapely.box(0, 0, DRAWN_FOR.width, DRAWN_FOR.depth).exterior
        if len(zones) != 2 or not all((zone & rim).length for zone in zones):
            raise ValueError("pyre_of_ambition needs two zones, each along an edge of the table")
        if len(self.ashes_of_victory.zones) != 1:
            raise ValueError("ashes_of_victory needs one zone")


MAPS = HouseRules("wartable.rulesets.hh2.apex", "apex-missions.toml", ApexMaps)
