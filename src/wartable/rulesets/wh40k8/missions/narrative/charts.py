"""The narrative missions' maps, which are house rules until they are replaced."""

from dataclasses import dataclass

from msgspec.structs import replace

from wartable.engine.events import ZoneClaimed, ZonesDrawn
from wartable.engine.missions.house_rules import HouseData, HouseRules
from wartable.engine.missions.maps import DRAWN_FOR, check_outlines, to_scale
from wartable.errors import BadInputError
from wartable.rulesets.wh40k8.battle import Battle40k
from wartable.rulesets.wh40k8.missions.sides import Side
from wartable.rulesets.wh40k8.missions.zones import RULE
from wartable.table.measure import Point
from wartable.table.zones import Edge, Zone
from wartable.typography import folded


class Chart(HouseData, frozen=True):
    """A map, in inches on a 72" by 48" table. The `edges` of a player's zones are their battlefield edges."""

    attacker: tuple[Zone, ...] = ()
    defender: tuple[Zone, ...] = ()
    areas: tuple[Zone, ...] = ()
    """Ground that is nobody's deployment zone."""
    points: dict[str, Point] = {}  # noqa: RUF012
    """Named spots."""

    def __post_init__(self) -> None:
        check_outlines((*self.attacker, *self.defender, *self.areas))
        for name, (x, y) in self.points.items():
            if not (0 <= x <= DRAWN_FOR.width and 0 <= y <= DRAWN_FOR.depth):
                raise ValueError(f'the point {name} must be on a 72" by 48" table')


@dataclass(frozen=True)
class DrawMap:
    """A step: the map in a mission's file is drawn, and the Attacker and the Defender are given their zones."""

    name: str
    """The file's, without '.toml'."""

    @property
    def file(self) -> HouseRules[Chart]:
        """The data, for the mission's `house_rules`."""
        return HouseRules("wartable.rulesets.wh40k8.missions.maps", f"{self.name}.toml", Chart)

    def current(self) -> Chart:
        """The map that a new battle would have."""
        return self.file.as_it_stands()

    def __call__(self, battle: Battle40k) -> None:
        """It is stretched to the table."""
        chart, shipped = self.file.of(battle.setup), self.file.of(replace(battle.setup, house_rules=()))
        for side in ("attacker", "defender"):
            if getattr(shipped, side) and not getattr(chart, side):
                raise BadInputError(f"The map {self.name}.toml needs a zone headed [[{side}]].")
        zones = *chart.attacker, *chart.defender, *chart.areas
        battle.state.zones = tuple(replace(zone, outline=to_scale(battle.table, *zone.outline)) for zone in zones)
        battle.tell(ZonesDrawn(battle.mission.name, battle.state.zones, rule=chart.marked(RULE)))
        _claim(battle, Side.ATTACKER.player(battle), range(len(chart.attacker)))
        _claim(battle, Side.DEFENDER.player(battle), range(len(chart.attacker), len(zones) - len(chart.areas)))

    def point(self, battle: Battle40k, name: str) -> Point:
        """One of the map's named spots."""
        for written, point in self.file.of(battle.setup).points.items():
            if folded(written) == folded(name):
                return to_scale(battle.table, point)[0]
        raise BadInputError(f"The map {self.name}.toml needs a point named '{name}'.")


def _claim(battle: Battle40k, player: int, zones: range) -> None:
    owner = battle.state.players[player]
    owner.zone, owner.more_zones = zones[0] if zones else None, tuple(zones[1:])
    for zone in zones:
        battle.tell(ZoneClaimed(player, zone, rule="Deployment"))


def zone_named(battle: Battle40k, name: str) -> Zone:
    """A deployment zone or an area of the map that has been drawn."""
    for zone in battle.state.zones:
        if folded(zone.name) == folded(name):
            return zone
    raise BadInputError(f"The map of {battle.mission.name} needs a zone named '{name}'.")


def edges_not_of(battle: Battle40k, player: int) -> list[Edge]:
    """Every edge of the table but a player's."""
    return [edge for edge in Edge if edge not in edges_of(battle, player)]


def edges_of(battle: Battle40k, player: int) -> tuple[Edge, ...]:
    """A player's battlefield edges."""
    return tuple(dict.fromkeys(edge for zone in battle.zones_of(player) for edge in zone.edges))
