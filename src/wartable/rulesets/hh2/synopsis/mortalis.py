"""The wordings of the parts of the Zone Mortalis missions."""

from wartable.engine.missions.synopsis import NOTHING, Said, Topic, Wordings, laid_out
from wartable.rulesets.hh2.missions.control import CONTROL_REACH
from wartable.rulesets.hh2.mortalis.missions import (
    access,
    catalogue,
    costs,
    deployment,
    features,
    ground,
    markers,
    nexuses,
    reinforcements,
    sealing,
    secondary_objectives,
    tunnel,
)
from wartable.rulesets.hh2.mortalis.missions.house_rules import BOARD, LOST_PAGES, Corners
from wartable.rulesets.hh2.mortalis.missions.maps import OnTheMap
from wartable.rulesets.hh2.mortalis.missions.mission import Force, MortalisMission
from wartable.rulesets.hh2.synopsis.core import MORE_POINTS, SPACED, length_of
from wartable.typography import listed

_EDGES = Topic.SET_UP.says("The player with Strategic Advantage picks an edge, and the other has the opposite one.")
_BOARD = f"On a board {BOARD:g}\" square, measured from the left of each player's own edge:"


def _zone(corners: Corners) -> str:
    return laid_out(corners, "along", "out")


def _task(side: str, spot: str, reach: float) -> str:
    return (
        f"A unit of the {side}'s within {reach:g}\" of {spot} may take a Leadership test instead of shooting, unless "
        "it is Pinned, Falling Back or locked, or an enemy is that near too. Each spot is tried once a turn."
    )


def _force(it: Force, side: str) -> Said:
    extras = ("not allowed" if extra is None else f"{extra} more" for extra in (it.flank, it.opposing))
    income = f"gains {costs.INCOME} as each Game Turn ends"
    if it.by_marked_points:
        income = "gains D3 for each open Access Point as each Game Turn ends, which must be spent in the next turn"
    text = "Starts with {}, and {}. A Counter Assault by a flank edge is {}, and by the enemy's edge {}."
    return Topic.SPECIAL.says(text.format(it.points, income, *extras), f"The {side}'s points")


def _mission(it: MortalisMission) -> Said:
    prices = listed(f"{role} {cost}" for role, cost in costs.COSTS.items())
    paying = Topic.SPECIAL.says(
        f"They pay for each unit that deploys or comes on: {prices}. A Warlord deploys for half. From Game Turn "
        f"{reinforcements.FIRST_ARRIVALS}, a player may bring units on by their own edge, or by another as a Counter "
        "Assault, which Deep Strike makes 1 cheaper.",
        "Reinforcement Points",
    )
    return length_of(it) + paying + _force(it.attacker, "Attacker") + _force(it.defender, "Defender")


def _map(it: OnTheMap) -> Said:
    plan = it.its_map(LOST_PAGES.as_it_stands().maps)
    zones = f"the Attacker's zone is {_zone(plan.attacker)}, and the Defender's is {_zone(plan.defender)}."
    return _EDGES + Topic.SET_UP.says(f"{_BOARD} {zones}", plan.marked("The map"))


def _tunnels(_: object) -> Said:
    pages = LOST_PAGES.as_it_stands()
    plan, points = pages.maps.that_which_waits_below, pages.sealing.access_points
    spots = listed(f'{along:g}" along by {out:g}" out' for along, out in points)
    return (
        _EDGES
        + Topic.SET_UP.says(f"{_BOARD} the Defender's zone is {_zone(plan.defender)}.", plan.marked("The map"))
        + Topic.SET_UP.says(
            f'The Attacker has them at {spots}, deploys wholly within {deployment.BY_AN_ACCESS_POINT:g}" of one, and '
            "comes on only by them.",
            pages.sealing.marked(access.RULE),
        )
    )


def _sealing(it: sealing.SealAccessPoints) -> Said:
    terms = LOST_PAGES.as_it_stands().sealing
    return Topic.VICTORY.says(f"The Defender scores {sealing.POINTS} VP for each at the end.", it.name) + (
        Topic.SPECIAL.says(
            f"{_task('Defender', 'an Access Point', terms.reach)} A pass Seals it for good, and a Battlesmith always "
            "passes.",
            terms.marked(sealing.SEALING),
        )
    )


def _unbinding(_: nexuses.UnbindNexuses) -> Said:
    terms = LOST_PAGES.as_it_stands().unbinding
    return Topic.SPECIAL.says(
        f"{_task('Attacker', 'a Nexus', terms.reach)} The test is at -{terms.penalty} with no Psyker. "
        f"{terms.integrity} passes destroy the Nexus, and each failure brings Perils of the Warp.",
        terms.marked(nexuses.UNBINDING),
    )


WORDINGS: Wordings = {
    MortalisMission: _mission,
    costs.give_starting_points: NOTHING,
    costs.Income: NOTHING,
    catalogue.advantage_picks_a_side: Topic.SET_UP.says("That player chooses to be the Attacker or the Defender."),
    catalogue.AttackedBy: lambda it: (
        Topic.ARMIES.says(f"The {it.allegiance} army is the Attacker, and has Strategic Advantage.")
        + Topic.FIRST_TURN.says("The Attacker goes first.")
    ),
    catalogue.attacker_goes_first: Topic.FIRST_TURN.says("In this mission the Attacker does instead."),
    OnTheMap: _map,
    sealing.open_the_tunnels: _tunnels,
    nexuses.draw_the_lines: _EDGES
    + Topic.SET_UP.says(
        f"The Attacker's zone is {nexuses.ATTACKERS_DEPTH:g}\" deep, and the Defender's {nexuses.DEFENDERS_DEPTH:g}\"."
    ),
    features.choose_features: Topic.SET_UP.says(
        "Starting with the Attacker, each player may pick a different terrain feature of the Cthonian underworld."
    ),
    markers.place_objectives: Topic.SET_UP.says(
        f"Of {markers.OBJECTIVES} numbered markers, the first goes at the centre. Starting with the player who lacks "
        f"Strategic Advantage, take turns to place the rest, each {SPACED}."
    ),
    nexuses.place_nexuses: Topic.SET_UP.says(
        f"One {nexuses.NEXUS} goes at the centre. The Attacker places two more in their own half, each {SPACED}, and "
        "notes in secret which of the three is the Primary."
    ),
    access.designate_access_points: Topic.SET_UP.says("Mark an Access Point on any edge that no model could touch."),
    deployment.turn_away: Topic.ARMIES.says("There are no Reserves: a unit that must start there counts as destroyed."),
    deployment.deploy_armies: Topic.SET_UP.says(
        "Starting with the player who lacks Strategic Advantage, take turns to pay for a unit and deploy it. Each "
        "deploys at least one. Once one player stops, the other may deploy one more."
    ),
    tunnel.dig_tunnel: Topic.SET_UP.says(
        "If the Attacker picked it, they mark its opening outside both zones, and name a unit that waits in "
        f"Reinforcements. From their second turn, it comes up there for nothing on a {tunnel.EMERGES_ON}+, and enemies "
        f'who see it from within {tunnel.STARTLES:g}" take a Pinning test.',
        tunnel.RULE,
    ),
    deployment.first_strike: Topic.FIRST_TURN.says(
        "The other player may spend Reinforcement Points, and add that many to a D6. They go first on a "
        f"{deployment.FIRST_STRIKE_ON} or more, unless the die shows a 1.",
        deployment.FIRST_STRIKE,
    ),
    ground.HoldObjectives: lambda it: Topic.VICTORY.says(
        "As each Game Turn ends, score 1 VP for each marker that a Scoring unit of yours touches, with no enemy "
        f'Scoring or Denial unit within {CONTROL_REACH:g}". A D6 as the Game Turn starts makes one of them Critical, '
        f"and it also gives {ground.CRITICAL_POINTS} Reinforcement Points.",
        it.name,
    ),
    ground.HoldQuarters: lambda it: Topic.VICTORY.says(
        "As each Game Turn ends, score 1 VP for each quarter of the board in which you have more Scoring units. A "
        "unit that is in several counts for the one that its player names.",
        it.name,
    ),
    ground.DefendersZone: NOTHING,
    ground.OutnumberInTheZone: lambda it: Topic.VICTORY.says(
        f"{it.worth} VP for having more units in it at the end that are not Falling Back.", it.name
    ),
    sealing.SealAccessPoints: _sealing,
    nexuses.UnbindNexuses: _unbinding,
    secondary_objectives.CounterStrike: lambda it: Topic.SECONDARY.says(
        "1 VP for the player who lacks Strategic Advantage, if the first unit destroyed is the enemy's.", it.name
    ),
    secondary_objectives.ChampionsOfRenown: lambda it: Topic.SECONDARY.says(
        "1 VP for each enemy Character who is slain in a Challenge.", it.name
    ),
    catalogue.more_victory_points: MORE_POINTS,
    catalogue.alone_in_the_strategium: Topic.VICTORY.says(
        "If only one side ends with units in the Defender's zone that are not Falling Back, it wins. Otherwise the "
        "side with more VP does, and level VP are a draw."
    ),
    nexuses.reveal_the_primary: Topic.VICTORY.says(
        "The Attacker wins if the Primary Nexus is destroyed, and they end with a unit on the table that is neither "
        "Pinned nor Falling Back. Otherwise the Defender does."
    ),
}
