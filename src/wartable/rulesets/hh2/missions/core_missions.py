"""The five Core Missions."""

from wartable.dice import Dice
from wartable.engine.decisions import Procedure
from wartable.engine.missions.mission import Scoring
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.missions import preparation as steps
from wartable.rulesets.hh2.missions.boarding import load_transports
from wartable.rulesets.hh2.missions.deployment import deploy_armies
from wartable.rulesets.hh2.missions.forming import form_units
from wartable.rulesets.hh2.missions.mission import HeresyMission, Step
from wartable.rulesets.hh2.missions.primary_objectives import CaptureMarkers, HoldMarkers, scatter_marker
from wartable.rulesets.hh2.missions.reserves.declaring import declare_reserves
from wartable.rulesets.hh2.missions.reserves.flanking import place_flanking_markers
from wartable.rulesets.hh2.missions.secondary_objectives import SECONDARY_OBJECTIVES
from wartable.rulesets.hh2.missions.vanguard import deploy_infiltrators, redeploy_scouts

GAME_TURNS = 4
FIRST_SCATTER = Dice(1, plus=2)
MUSTERING = form_units, load_transports, declare_reserves
DEPLOYMENT = place_flanking_markers, deploy_armies, deploy_infiltrators, redeploy_scouts


def _core_mission(
    mission: str, name: str, field: tuple[Step, ...], primary: Scoring[HeresyBattle], briefing: str
) -> HeresyMission:
    """`field` places the markers and shares out the zones; all else is the same in every Core Mission."""
    set_up = (
        *MUSTERING,
        steps.roll_for_map,
        steps.roll_for_strategic_advantage,
        steps.choose_night,
        *field,
        *DEPLOYMENT,
        steps.seize_the_initiative,
    )
    return HeresyMission(mission, name, GAME_TURNS, set_up, (primary, *SECONDARY_OBJECTIVES), briefing=briefing)


def scatter_the_marker(battle: HeresyBattle) -> Procedure[None]:
    """It moves before the zones are chosen."""
    return scatter_marker(battle, battle.state.markers[0], FIRST_SCATTER, rule="Tides of War")


CRUCIBLE_OF_WAR = _core_mission(
    "crucible-of-war",
    "The Crucible of War",
    (steps.MarkersBetweenTheZones(3), steps.choose_zones),
    HoldMarkers("Control the Field", lambda markers, _: markers),
    "Three markers between the armies, each worth 1 VP a turn.",
)
HEART_OF_BATTLE = _core_mission(
    "heart-of-battle",
    "The Heart of Battle",
    (steps.marker_at_the_centre, steps.choose_zones),
    HoldMarkers("The Storm's Centre", lambda _, __: 3),
    "One marker at the centre, worth 3 VP a turn.",
)
SUDDEN_STRIKE = _core_mission(
    "sudden-strike",
    "Sudden Strike",
    (steps.MarkersBetweenTheZones(6), steps.choose_zones),
    CaptureMarkers("Shifting Priorities", lambda game_turn: min(2, game_turn - 1)),
    "Six markers, which from the second turn are taken off the table for 1 VP each.",
)
TAKE_AND_HOLD = _core_mission(
    "take-and-hold",
    "Take and Hold",
    (steps.choose_zones, steps.markers_in_the_enemy_zones),
    HoldMarkers("All or Nothing", lambda markers, _: 3 if markers > 1 else 1),
    "A marker in each Deployment Zone: 1 VP a turn for one, and 3 for both.",
)
STRIKE_AND_FADE = _core_mission(
    "strike-and-fade",
    "Strike and Fade",
    (steps.marker_at_the_centre, scatter_the_marker, steps.choose_zones),
    HoldMarkers("Tides of War", lambda _, game_turn: game_turn, then_scatter=Dice(1, plus=6)),
    "One marker, worth more each turn, that scatters whenever it is scored.",
)

MISSION_TABLE = (CRUCIBLE_OF_WAR, CRUCIBLE_OF_WAR, HEART_OF_BATTLE, SUDDEN_STRIKE, TAKE_AND_HOLD, STRIKE_AND_FADE)
"""By the roll of a D6."""
