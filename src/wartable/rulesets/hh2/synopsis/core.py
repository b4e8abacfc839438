"""The wordings of the parts of the Core Missions, which the others share."""

from wartable.engine.missions.synopsis import NOTHING, Said, Topic, Wordings, table_of_maps
from wartable.rulesets.hh2.missions import core_missions, preparation, secondary_objectives, vanguard
from wartable.rulesets.hh2.missions.boarding import load_transports
from wartable.rulesets.hh2.missions.control import CONTROL_REACH
from wartable.rulesets.hh2.missions.deployment import deploy_armies
from wartable.rulesets.hh2.missions.ending import most_victory_points
from wartable.rulesets.hh2.missions.first_turn import SEIZE, SEIZE_ON
from wartable.rulesets.hh2.missions.forming import form_units
from wartable.rulesets.hh2.missions.losses import ForEachUnitLost
from wartable.rulesets.hh2.missions.mission import HeresyMission
from wartable.rulesets.hh2.missions.primary_objectives import CaptureMarkers, HoldMarkers
from wartable.rulesets.hh2.missions.reserves import arriving
from wartable.rulesets.hh2.missions.reserves.declaring import declare_reserves
from wartable.rulesets.hh2.missions.reserves.flanking import place_flanking_markers
from wartable.rulesets.hh2.special_rules.statuses import NIGHT_SIGHT
from wartable.rulesets.hh2.terms import NIGHT
from wartable.rulesets.hh2.turn import NIGHT_LINGERS_ON
from wartable.typography import listed

SPACED = (
    f'at least {preparation.MARKER_FROM_EDGES:g}" from every edge and {preparation.MARKER_FROM_MARKERS:g}" from every '
    "other"
)
RESERVE_ROLLS = (
    f"From Game Turn {arriving.FIRST_ROLL} each unit arrives on a {arriving.ARRIVES_ON}+, and in Game Turn "
    f"{arriving.LAST_CALL} with no roll."
)
MORE_POINTS = Topic.VICTORY.says("The side with more VP wins. If they are level, it is a draw.")
_CONTROL = Topic.SPECIAL.says(
    f'A Scoring unit within {CONTROL_REACH:g}" of a marker controls it, unless an enemy Scoring or Denial unit is too. '
    "A unit controls one marker at most.",
    "Objective markers",
)
_GAME_TURNS = range(1, core_missions.GAME_TURNS + 1)


def length_of(it: HeresyMission) -> Said:
    """Its Game Turns, those that it rolls for, and Sudden Death."""
    further = [f"Game Turn {it.rounds + at} on a {on[0]}-{on[-1]}" for at, on in enumerate(it.length.rolls, start=1)]
    rolled = f" Then roll a D6 before each of these, to see if it is played: {listed(further)}." if further else ""
    sudden_death = Topic.LENGTH.says(
        "The battle ends if a side has no models on the table as a Game Turn ends, and the other scores 1 VP more.",
        "Sudden Death",
    )
    return Topic.LENGTH.says(f"{it.rounds} Game Turns.{rolled}") + sudden_death * it.sudden_death


def held(it: HoldMarkers, whose: str = "each of your turns") -> Said:
    """Its figures are read off its own function."""
    one, two, by_turn = it.points(1, 1), it.points(2, 1), [it.points(1, turn) for turn in _GAME_TURNS]
    if len(set(by_turn)) > 1:
        worth = f"controlling the marker scores {listed(by_turn)} VP in Game Turns {listed(_GAME_TURNS)}"
    elif two == one:
        worth = f"controlling the marker scores {one} VP"
    elif two == 2 * one:
        worth = f"each marker controlled scores {one} VP"
    else:
        worth = f"controlling one marker scores {one} VP, and both {two}"
    moves = f' Once scored, it scatters {it.then_scatter}", even on a Hit.' if it.then_scatter else ""
    return Topic.VICTORY.says(f"As {whose} ends, {worth}.{moves}", it.name) + _CONTROL


def _captured(it: CaptureMarkers) -> Said:
    most = listed(it.most(turn) for turn in _GAME_TURNS)
    text = f"You may take at most {most} in Game Turns {listed(_GAME_TURNS)}."
    taking = "As each of your turns ends, you may take markers that you control off the table, for 1 VP each."
    return Topic.VICTORY.says(f"{taking} {text}", it.name) + _CONTROL


def _losses(it: ForEachUnitLost) -> Said:
    roles = f"{listed(it.roles, 'or')} " if it.roles else ""
    routed = ", or is Falling Back at the end" * it.with_the_routed
    text = f"{f'The {it.side}' if it.side else 'Either side'} scores 1 VP for each enemy {roles}unit that is destroyed"
    return (Topic.SECONDARY if it.roles else Topic.VICTORY).says(f"{text}{routed}.", it.name)


WORDINGS: Wordings = {
    HeresyMission: length_of,
    form_units: NOTHING,
    load_transports: NOTHING,
    place_flanking_markers: NOTHING,
    declare_reserves: Topic.SET_UP.says("Declare Reserves, and any Reserves Actions.")
    + Topic.SPECIAL.says(f"{RESERVE_ROLLS} It moves on from its Deployment Zone's edge.", "Reserves"),
    preparation.roll_for_map: Topic.SET_UP.says("The winner of a roll-off rolls a D3 for the deployment map.")
    + table_of_maps(preparation.CORE_MAPS),
    preparation.roll_for_strategic_advantage: Topic.SET_UP.says("Roll off for Strategic Advantage.")
    + Topic.FIRST_TURN.says("The player with Strategic Advantage goes first."),
    preparation.choose_night: Topic.SET_UP.says(
        "The player with Strategic Advantage may have the battle begin at night."
    )
    + Topic.SPECIAL.says(
        f'By night, units without Night Vision have -1 Leadership and Ballistic Skill, and see {NIGHT_SIGHT}". It '
        f"lasts for the first Game Turn, and for the second on a {NIGHT_LINGERS_ON}+.",
        NIGHT.name,
    ),
    preparation.MarkersBetweenTheZones: lambda it: Topic.SET_UP.says(
        f"Starting with the player who has Strategic Advantage, take turns to place {it.count} markers outside the "
        f"Deployment Zones, each {SPACED}."
    ),
    preparation.markers_in_the_enemy_zones: Topic.SET_UP.says(
        f"Each player places a marker in the enemy's Deployment Zone, at least {preparation.MARKER_FROM_EDGES:g}\" "
        "from every edge."
    ),
    preparation.marker_at_the_centre: Topic.SET_UP.says("One marker goes at the centre of the table."),
    core_missions.scatter_the_marker: Topic.SET_UP.says(f'Scatter it {core_missions.FIRST_SCATTER}", even on a Hit.'),
    preparation.choose_zones: Topic.SET_UP.says("The player with Strategic Advantage picks a Deployment Zone."),
    deploy_armies: Topic.SET_UP.says(
        "The player with Strategic Advantage deploys their whole army, and then the other."
    ),
    vanguard.deploy_infiltrators: Topic.SET_UP.says("Infiltrators deploy."),
    vanguard.redeploy_scouts: Topic.SET_UP.says("Scouts redeploy."),
    preparation.seize_the_initiative: Topic.FIRST_TURN.says(
        f"The other player may roll a D6, and goes first on a {SEIZE_ON}.", SEIZE
    ),
    HoldMarkers: held,
    CaptureMarkers: _captured,
    ForEachUnitLost: _losses,
    secondary_objectives.SlayTheWarlord: lambda it: Topic.SECONDARY.says(
        "1 VP if the enemy Warlord is slain, or is Falling Back or off the table at the end; 2 for a Primarch.", it.name
    ),
    secondary_objectives.GiantKiller: lambda it: Topic.SECONDARY.says(
        f"{it.points} VP, once, for destroying an enemy Super-heavy, Knight, Titan or Lumbering model.", it.name
    ),
    secondary_objectives.BreakTheirRanks: lambda it: Topic.SECONDARY.says(
        "1 VP for destroying any enemy units in your first turn; 2 if one was an HQ or Elites choice.", it.name
    ),
    secondary_objectives.LastManStanding: lambda it: Topic.SECONDARY.says(
        "1 VP for ending with more units on the table that are not Falling Back; 2 for twice as many.", it.name
    ),
    most_victory_points: MORE_POINTS,
}
