"""Firesweep: both armies fight from building to building, for six of them."""

from dataclasses import dataclass

import shapely
from msgspec.structs import replace

from wartable.engine.decisions import Option, Procedure, choose
from wartable.engine.events import Noted, ZonesDrawn
from wartable.engine.missions.maps import claim_zone, to_scale
from wartable.errors import BadInputError
from wartable.rulesets.wh40k8.battle import Battle40k
from wartable.rulesets.wh40k8.missions.cities.critical_ruins import (
    HoldCriticalRuins,
    MarkCriticalRuins,
    ShowCriticalRuins,
)
from wartable.rulesets.wh40k8.missions.cities.key_buildings import BoobyTraps, MedicaeFacility
from wartable.rulesets.wh40k8.missions.cities.ruins import CityRuins, FireInTheHole, HeightAdvantage, open_the_stairs
from wartable.rulesets.wh40k8.missions.cities.stratagems import DeathInTheStreets, SewerRats
from wartable.rulesets.wh40k8.missions.deployment import ChooseFirstTurn, DeployInTurns
from wartable.rulesets.wh40k8.missions.length import BattleLength
from wartable.rulesets.wh40k8.missions.narrative.charts import DrawMap
from wartable.rulesets.wh40k8.missions.narrative.missions import narrative
from wartable.rulesets.wh40k8.missions.sides import FindTheUnderdog, Side
from wartable.rulesets.wh40k8.missions.terms import LEFT_OUT
from wartable.rulesets.wh40k8.missions.victory import MAJOR, MostPoints
from wartable.rulesets.wh40k8.missions.zones import RULE
from wartable.rulesets.wh40k8.profiles import Role
from wartable.table.venues import CITY

CITIES_OF_DEATH = (
    *(CityRuins(), HeightAdvantage(), FireInTheHole()),
    *(SewerRats(), MedicaeFacility(), BoobyTraps(), DeathInTheStreets()),
)
QUARTER = "Choose a Quarter"


@dataclass(frozen=True)
class PickAQuarter(DrawMap):
    """A step: a player takes one of a map's four areas, and their opponent has the one opposite."""

    by: Side = Side.LAST_TO_PLACE

    def __call__(self, battle: Battle40k) -> Procedure[None]:  # type: ignore[override]
        """The suggestion is the one that is nearest the markers."""
        chart, player = self.file.of(battle.setup), self.by.player(battle)
        if len(chart.areas) != 4:
            raise BadInputError(f"The map {self.name}.toml needs four [[areas]], in order round the table.")
        zones = [replace(zone, outline=to_scale(battle.table, *zone.outline)) for zone in chart.areas]
        markers = shapely.points([marker.point for marker in battle.state.markers])
        ranked = sorted(range(4), key=lambda at: shapely.distance(shapely.Polygon(zones[at].outline), markers).sum())
        choices = [(Option(f"The {zones[at].name} quarter"), at) for at in ranked]
        picked = yield from choose(choices, player=player, rule=QUARTER, prompt=chart.marked("Choose your quarter"))
        battle.state.zones = zones[picked], zones[picked - 2]
        battle.tell(ZonesDrawn(battle.mission.name, battle.state.zones, rule=chart.marked(RULE)))
        claim_zone(battle, player, 0)


def leave_out_fortifications(battle: Battle40k) -> None:
    """A step: any that an army has brought take no part."""
    for unit in battle.units:
        if battle.unit_cards[unit.id].role == Role.FORTIFICATION:
            battle.note(unit, LEFT_OUT)
            battle.tell(Noted("is a Fortification, and is left out", unit.id, rule="The Armies"))


FIRESWEEP = narrative(
    "firesweep",
    "Firesweep",
    "Have more models than the enemy in the most of six Critical ruins after six rounds; the weaker army wins a tie. "
    'Roads add 2" to a move, INFANTRY that keep still have +2 for cover, fire from upstairs ignores cover, and '
    "Grenades are deadly in ruins.",
    (
        leave_out_fortifications,
        open_the_stairs,
        MarkCriticalRuins(),
        PickAQuarter("firesweep"),
        DeployInTurns(Side.NOT_LAST_TO_PLACE),
        FindTheUnderdog(if_equal=Side.LAST_TO_PLACE, in_command_points=True),
        ChooseFirstTurn(Side.FIRST_READY),
    ),
    (HoldCriticalRuins(), MostPoints(MAJOR, ties_go_to=Side.UNDERDOG)),
    (*CITIES_OF_DEATH, ShowCriticalRuins()),
    length=BattleLength(),
    rounds=6,
    venue=CITY,
)
