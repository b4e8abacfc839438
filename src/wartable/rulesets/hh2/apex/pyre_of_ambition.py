"""The Pyre of Ambition: a larger army, scattered over a minefield, holds three evacuation zones."""

from collections.abc import Sequence

import shapely

from wartable.armies.army import Army
from wartable.engine.decisions import Procedure
from wartable.engine.events import Noted
from wartable.engine.missions.house_rules import Devised
from wartable.engine.missions.markers import MarkerLimits, place_marker
from wartable.engine.state import Unit
from wartable.rulesets.heresy.gateways import Gateway
from wartable.rulesets.heresy.presence import mustered
from wartable.rulesets.hh2.apex import entrances, grav_mines, hulks, sections
from wartable.rulesets.hh2.apex.maps import MAPS
from wartable.rulesets.hh2.apex.mission import (
    GAME_TURNS,
    KILLS,
    ApexMission,
    DefendMarkers,
    attacker_goes_first,
    roll_for_roles,
)
from wartable.rulesets.hh2.apex.pyre_deployment import deploy_vanguards
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.lists.legality.apex import DEFENDERS_SHARE
from wartable.rulesets.hh2.missions import preparation
from wartable.rulesets.hh2.missions.boarding import load_transports
from wartable.rulesets.hh2.missions.forming import form_units
from wartable.rulesets.hh2.missions.losses import ForEachUnitLost
from wartable.rulesets.hh2.missions.mission import MissionRule
from wartable.rulesets.hh2.missions.reserves.flanking import place_flanking_markers
from wartable.rulesets.hh2.missions.sides import Side, attacker, defender, name_the_attacker
from wartable.rulesets.hh2.missions.terms import HELD_BACK
from wartable.rulesets.hh2.missions.vanguard import redeploy_scouts
from wartable.rulesets.hh2.morale import pin
from wartable.rulesets.hh2.movement.havens import Haven, PointHaven, own_edges
from wartable.rulesets.hh2.terms import FALLING_BACK

VICTORY = "Hold Until Relieved"
VANGUARD_ONE_IN = 3
MARKER_RADIUS = 0.5
_PLAINLY_LARGER = 1.1
"""The ratio of points from which an army is taken to have been chosen as the Defender's."""
_SUGGESTED_ZONES = (0.5, 0.5), (0.5, 0.2), (0.5, 0.8)
"""As shares of the table's width and depth."""


class Pyre(ApexMission):
    """Its armies are unequal."""

    def misfit(self, armies: Sequence[Army]) -> str:
        """The Defender should have a quarter more points."""
        small, large = sorted(army.points for army in armies)
        if _larger(armies) is None:
            return (
                f"In {self.name} the Defender has 25% more points. These armies are alike, so they roll off for roles."
            )
        if large > DEFENDERS_SHARE * _PLAINLY_LARGER * small:
            return f"In {self.name} the Defender has 25% more points, and here has {large / small - 1:.0%} more."
        return ""


class Wreckage(MissionRule):
    """The Grav-mines and the Dropship Hulks."""

    def after_turn(self, battle: HeresyBattle) -> Procedure[None]:
        """The mines pull."""
        return grav_mines.drag_models(battle, attacker(battle))

    def after_game_turn(self, battle: HeresyBattle) -> Procedure[None]:
        """The hulks stir."""
        return hulks.roll_for_hulks(battle, defender(battle))


def _larger(armies: Sequence[Army]) -> int | None:
    first, second = (army.points for army in armies)
    return int(second > first) if max(first, second) > _PLAINLY_LARGER * min(first, second) else None


def settle_roles(battle: HeresyBattle) -> Procedure[None]:
    """An army that is plainly the larger was chosen for the Defender."""
    if (larger := _larger(battle.setup.armies)) is None:
        yield from roll_for_roles(battle)
    else:
        name_the_attacker(battle, battle.opponents(larger)[0])


def draw_the_map(battle: HeresyBattle) -> None:
    """Its two zones are the Attacker's."""
    MAPS.of(battle.setup).pyre_of_ambition.draw(battle, attacker(battle))


def divide_armies(battle: HeresyBattle) -> Procedure[None]:
    """Each player picks a Vanguard."""
    for player in battle.state.order:
        yield from sections.divide_army(battle, player, VANGUARD_ONE_IN)
        rearguard = [unit for unit in mustered(battle, player) if HELD_BACK.on(unit)]
        yield from sections.declare_a_flanking_assault(battle, player, rearguard)


def mark_evacuation_zones(battle: HeresyBattle) -> Procedure[None]:
    """The Defender places the markers."""
    zones, table = [zone.outline for zone in battle.state.zones], battle.table
    limits = MarkerLimits(preparation.MARKER_FROM_EDGES, preparation.MARKER_FROM_MARKERS, outside=zones)
    for across, along in _SUGGESTED_ZONES:
        yield from place_marker(battle, defender(battle), limits, near=(across * table.width, along * table.depth))


def lay_mines(battle: HeresyBattle) -> Procedure[None]:
    """The Attacker does."""
    return grav_mines.lay_mines(battle, attacker(battle))


def place_hulks(battle: HeresyBattle) -> Procedure[None]:
    """The Defender does."""
    return hulks.place_hulks(battle, defender(battle), MAPS.of(battle.setup).dropship_hulk)


def _entrances(battle: HeresyBattle, unit: Unit) -> list[Gateway]:
    """The edge within the zones is the Attacker's, and the rest of it is the Defender's."""
    zones = shapely.union_all([shapely.Polygon(zone.outline) for zone in battle.state.zones])
    return entrances.stretches(battle, zones, within=unit.player == attacker(battle))


def _havens(battle: HeresyBattle, unit: Unit) -> Sequence[Haven]:
    if unit.player == attacker(battle) or not battle.state.markers:
        return own_edges(battle, unit)
    return [PointHaven(marker.point, MARKER_RADIUS, shelters=_go_to_ground) for marker in battle.state.markers]


def _go_to_ground(battle: HeresyBattle, unit: Unit) -> Procedure[None]:
    battle.tell(Noted("reaches an evacuation zone, and goes no further", unit.id, rule=VICTORY))
    battle.lift(unit, FALLING_BACK, rule=VICTORY)
    yield from pin(battle, unit, rule=VICTORY)


PYRE_OF_AMBITION = Pyre(
    "pyre-of-ambition",
    "The Pyre of Ambition",
    GAME_TURNS,
    (
        settle_roles,
        attacker_goes_first,
        sections.ground_the_pods,
        form_units,
        load_transports,
        draw_the_map,
        divide_armies,
        mark_evacuation_zones,
        lay_mines,
        place_hulks,
        place_flanking_markers,
        deploy_vanguards,
        redeploy_scouts,
        preparation.seize_the_initiative,
    ),
    (DefendMarkers(VICTORY, lambda markers, _: markers), Wreckage(), ForEachUnitLost(KILLS, Side.ATTACKER)),
    briefing="Amid Grav-mines and wrecked dropships, the Defender has 25% more points and scores 1 VP a turn for each "
    "of three markers. The Attacker scores 1 VP for each unit destroyed.",
    starters=("imperial-fists-2000", "sons-of-horus-2500"),
    house_rules=(MAPS,),
    devised=(
        Devised("the map", MAPS, lambda maps: maps.pyre_of_ambition),
        Devised("the size of a hulk", MAPS, lambda maps: maps.dropship_hulk),
    ),
    entrances=_entrances,
    havens=_havens,
)
