"""The parts of this edition that a player's own mission can have, in the open or in a Zone Mortalis."""

from dataclasses import replace
from functools import partial
from operator import attrgetter

from wartable.engine.missions.own.kit import Kit
from wartable.engine.missions.own.offers import (
    MOST_MARKERS,
    Offer,
    as_it_is,
    flag,
    ground,
    points,
    spot,
    stretched,
    whole,
)
from wartable.engine.missions.own.plan import FixedMarker, Plan, Style, by_name, made
from wartable.errors import BadInputError
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.missions import core_missions
from wartable.rulesets.hh2.missions import preparation as steps
from wartable.rulesets.hh2.missions.ending import GameLength
from wartable.rulesets.hh2.missions.first_turn import SEIZE
from wartable.rulesets.hh2.missions.losses import ForEachUnitLost
from wartable.rulesets.hh2.missions.mission import HeresyMission
from wartable.rulesets.hh2.missions.primary_objectives import CaptureMarkers, HoldMarkers
from wartable.rulesets.hh2.missions.secondary_objectives import SECONDARY_OBJECTIVES
from wartable.rulesets.hh2.missions.sides import Side
from wartable.rulesets.hh2.mortalis.missions import catalogue as mortalis
from wartable.rulesets.hh2.mortalis.missions import secondary_objectives as mortalis_secondary
from wartable.rulesets.hh2.mortalis.missions.costs import Income
from wartable.rulesets.hh2.mortalis.missions.deployment import first_strike
from wartable.rulesets.hh2.mortalis.missions.ground import HoldObjectives, HoldQuarters, OutnumberInTheZone
from wartable.rulesets.hh2.mortalis.missions.maps import OnTheMap, draw_zones
from wartable.rulesets.hh2.mortalis.missions.markers import OBJECTIVES, place_objectives
from wartable.rulesets.hh2.mortalis.missions.objective_zones import HoldZone
from wartable.rulesets.hh2.terms import NIGHT

HOLD_MARKERS, CAPTURE_MARKERS, UNITS_DESTROYED = "Hold Markers", "Capture Markers", "Units Destroyed"
_FIXED, _PLACED, _IN_ENEMY_ZONES = "Fixed Marker", "Placed Markers", "Markers in Enemy Zones"
_NIGHT_FIGHTING = "Night Fighting"


def _night_falls(battle: HeresyBattle) -> None:
    battle.give(battle.state, NIGHT, rule=NIGHT.name)


def _hold_markers(points: int, *, rising: bool) -> HoldMarkers:
    return HoldMarkers(HOLD_MARKERS, lambda held, game_turn: points * held * (game_turn if rising else 1))


def _capture_markers(most: int) -> CaptureMarkers:
    return CaptureMarkers(CAPTURE_MARKERS, lambda game_turn: min(most, game_turn - 1))


def _length(plan: Plan) -> GameLength:
    return GameLength(tuple(range(roll, 7) for roll in plan.further_rounds))


def _core(plan: Plan) -> HeresyMission:
    set_up = (
        *core_missions.MUSTERING,
        plan.draw_map if plan.has_a_map else steps.roll_for_map,
        steps.roll_for_strategic_advantage,
        *made(plan.rules, _NIGHT_FIGHTING),
        *made(plan.objectives, _FIXED, _PLACED),
        steps.choose_zones,
        *made(plan.objectives, _IN_ENEMY_ZONES),
        *core_missions.DEPLOYMENT,
        *made(plan.rules, SEIZE),
    )
    return HeresyMission("", "", 0, set_up, made(plan.scoring), length=_length(plan))


def _draw_the_attacker_and_defender(plan: Plan, battle: HeresyBattle) -> None:
    attacking, defending = (stretched(battle.table, *zone.outline) for zone in plan.zones)
    draw_zones(battle, plan.name, plan.zones[0].edges[0], attacking, defending)


def _zone_mortalis(plan: Plan) -> HeresyMission:
    if not plan.has_a_map:
        raise BadInputError(f"give 'zones', or a 'map'. Choose from: {', '.join(plan.style.maps)}.")
    if plan.zones and [zone.edges for zone in plan.zones] != [(it := plan.zones[0].edges[0],), (it.opposite,)]:
        raise BadInputError("in a Zone Mortalis the 'edges' of the two 'zones' are one each, and opposite.")
    zones = plan.map or partial(_draw_the_attacker_and_defender, plan)
    return replace(
        mortalis.SECTOR_CONTROL,
        set_up=(*mortalis.ROLLED_OFF, zones, *made(plan.objectives), *mortalis.DEPLOYMENT, first_strike),
        scoring=(*made(plan.scoring), Income()),
        length=_length(plan),
    )


CORE = Style(
    "core",
    core_missions.CRUCIBLE_OF_WAR,
    _core,
    by_name(steps.CORE_MAPS),
    objectives={
        _FIXED: Offer(FixedMarker, {"at": spot}, markers=1, repeats=True),
        _PLACED: Offer(steps.MarkersBetweenTheZones, {"count": whole(1, MOST_MARKERS)}),
        _IN_ENEMY_ZONES: as_it_is(steps.markers_in_the_enemy_zones, markers=2),
    },
    scoring={
        HOLD_MARKERS: Offer(_hold_markers, {"points": points(), "rising": flag}, scores_markers=True),
        CAPTURE_MARKERS: Offer(_capture_markers, {"most": whole(1, MOST_MARKERS, 2)}, scores_markers=True),
        UNITS_DESTROYED: as_it_is(ForEachUnitLost(UNITS_DESTROYED)),
        **{each.name: as_it_is(each) for each in SECONDARY_OBJECTIVES},
    },
    rules={
        _NIGHT_FIGHTING: Offer(lambda optional: steps.choose_night if optional else _night_falls, {"optional": flag}),
        SEIZE: as_it_is(steps.seize_the_initiative),
    },
)
ZONE_MORTALIS = Style(
    "zone mortalis",
    mortalis.SECTOR_CONTROL,
    _zone_mortalis,
    {
        name: OnTheMap(attrgetter(name.lower().replace(" ", "_")))
        for name in (mortalis.SECTOR_CONTROL.name, mortalis.SWEEP_AND_CLEAR.name, mortalis.STRATEGIUM_ASSAULT.name)
    },
    objectives={"Six Markers": as_it_is(place_objectives, markers=OBJECTIVES)},
    scoring={
        HoldObjectives.name: as_it_is(HoldObjectives(), scores_markers=True),
        HoldQuarters.name: as_it_is(HoldQuarters()),
        HoldZone.name: Offer(HoldZone, {"outline": ground, "points": points()}, repeats=True),
        UNITS_DESTROYED: as_it_is(ForEachUnitLost(UNITS_DESTROYED, Side.ATTACKER, with_the_routed=True)),
        OutnumberInTheZone.name: as_it_is(OutnumberInTheZone()),
        **{each.name: as_it_is(each) for each in mortalis_secondary.SECONDARY_OBJECTIVES},
    },
)
KIT = Kit((CORE, ZONE_MORTALIS))
