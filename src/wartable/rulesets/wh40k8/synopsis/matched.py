"""The wordings of the parts of the Eternal War and Maelstrom of War missions."""

from wartable.engine.missions.synopsis import Said, Topic, Wordings, table_of_maps
from wartable.rulesets.wh40k8.missions import darkness, markers, relic, zones
from wartable.rulesets.wh40k8.missions.cards import achieving, dealing, discarding, hand, priority
from wartable.rulesets.wh40k8.missions.control import CONTROL_REACH, Favour
from wartable.rulesets.wh40k8.missions.deployment import DeployInTurns
from wartable.rulesets.wh40k8.missions.holding import HoldMarkers, Linebreaker
from wartable.rulesets.wh40k8.missions.length import SuddenDeath
from wartable.rulesets.wh40k8.missions.sides import RollOff
from wartable.rulesets.wh40k8.missions.slaying import FirstBlood, SlayTheWarlord
from wartable.rulesets.wh40k8.missions.strain import DearerStratagems
from wartable.rulesets.wh40k8.movement import reinforcements
from wartable.rulesets.wh40k8.prepared_positions import PREPARED_POSITIONS, PreparedPositions
from wartable.rulesets.wh40k8.synopsis.shared import ploy, who

_CONTROL = Topic.SPECIAL.says(
    f"The player with more models within {CONTROL_REACH:g}\" of a marker's centre controls it. Flyers do not count.",
    "Objective markers",
)
_COUNTED = {achieving.is_a_secure_card: "Secure Objective cards", priority.is_a_priority: "cards of your own type"}


def _dealt(it: dealing.DealUpTo) -> Said:
    text = f"As each of your turns starts, fill your hand to {it.cards}"
    if change := it.more_each_round:
        text += f" in round 1, and to {abs(change)} {'more' if change > 0 else 'fewer'} in each round after"
    return Topic.SPECIAL.says(f"{text}.{' Discard any excess.' * (change < 0)}", "Your hand")


def _held(it: HoldMarkers) -> Said:
    when = "every turn" if it.every_turn else "the battle"
    return Topic.VICTORY.says(f"{it.points} VP for each marker that you control as {when} ends.", it.name) + _CONTROL


WORDINGS: Wordings = {
    RollOff: lambda it: Topic.SET_UP.says(f"Roll off for {it.prize}."),
    markers.PlaceMarkers: lambda it: Topic.SET_UP.says(
        f"Take turns to place {it.count} objective markers, from the winner of a roll-off. Each is more than "
        f'{it.limits.from_edges:g}" from every edge and more than {it.limits.from_markers:g}" from every other.'
    ),
    markers.PlaceMarkersAtHome: lambda it: Topic.SET_UP.says(
        f'Each player places a marker in their own zone, more than {it.from_edges:g}" from every edge, starting with '
        f"{who(it.first)}."
    ),
    markers.marker_at_the_centre: Topic.SET_UP.says("One objective marker goes at the centre of the table."),
    markers.SingleOutAMarker: lambda it: Topic.SET_UP.says(
        f"Pick a marker at random, of those not yet picked. It is worth {it.points} VP instead.", f"{it.name} marker"
    ),
    zones.RollForMap: lambda it: (
        Topic.SET_UP.says(f"{who(it.by)} rolls a D6 for the deployment map.") + table_of_maps(zones.STANDARD_MAPS)
    ),
    zones.PickAZone: lambda it: Topic.SET_UP.says(f"{who(it.by)} picks a zone, and their opponent has the other."),
    DeployInTurns: lambda it: Topic.SET_UP.says(
        f"Take turns to set up one unit wholly within your zone, starting with {who(it.first)}."
    ),
    HoldMarkers: _held,
    Favour: lambda it: Topic.SPECIAL.says(
        f"A {it.role} unit controls a marker against any number of enemy models, unless some are {it.role} too.",
        it.role,
    ),
    SlayTheWarlord: lambda it: Topic.SECONDARY.says(f"{it.points} VP if the enemy Warlord is slain.", it.name),
    FirstBlood: lambda it: Topic.SECONDARY.says(
        f"{it.points} VP if the first unit to be destroyed is the enemy's. Both score if two fall together.", it.name
    ),
    Linebreaker: lambda it: Topic.SECONDARY.says(
        f"{it.points} VP if you end the battle with a model in the enemy's deployment zone.", "Linebreaker"
    ),
    relic.HoldTheRelic: Topic.VICTORY.says(
        "Carrying the Relic at the end is a major victory. If nobody is, the nearest model wins a minor one, and "
        "models that are equally near draw."
    ),
    relic.CarryTheRelic: Topic.SPECIAL.says(
        "An INFANTRY model that ends a move touching the marker picks it up as that phase ends, and drops it only "
        'if it is slain or flees. It cannot embark, leave the table or go more than 9" in a phase.',
        relic.RULE,
    ),
    reinforcements.Reinforcements: Topic.SPECIAL.says(
        "At least half of an army's units, and half of its points, start on the table. The rest cannot arrive in "
        "round 1, and are destroyed if they have not arrived by the end of round 3.",
        reinforcements.TACTICAL_RESERVES,
    ),
    PreparedPositions: ploy(
        PREPARED_POSITIONS,
        "As the first round starts, if you go second: your units that are wholly in your zone have the benefit of "
        "cover until the first turn ends. Not for TITANIC units, Flyers or Fortifications.",
    ),
    SuddenDeath: Topic.LENGTH.says(
        "From round 2, a player who has no models on the table as any turn ends loses at once. Flyers and empty "
        "Fortifications do not count.",
        "Sudden Death",
    ),
    achieving.TacticalObjectives: Topic.VICTORY.says(
        "Number the markers, and bring a deck each or roll on the rulebook's D66 table. As any turn ends, both players "
        "score every card of theirs that is achieved, and discard it.",
        "Tactical Objectives",
    )
    + _CONTROL,
    achieving.MostAchieved: lambda it: Topic.SECONDARY.says(
        f"1 VP at the end if you have achieved more {_COUNTED[it.counts]} than your opponent has.", it.name
    ),
    achieving.share_secure_cards: Topic.SPECIAL.says(
        "Either player can achieve a Secure Objective card, whoever holds it, and it cannot be discarded.",
        "Precious Cargo",
    ),
    priority.nominate_priorities: Topic.SPECIAL.says(
        "Before the first turn, each player names a type of card. Each of that type is worth 1 VP more when it is "
        "achieved, and costs 1 VP if it is discarded.",
        priority.RULE,
    ),
    hand.keep_orders_secret: Topic.SPECIAL.says("A card is shown only when it is achieved.", "Secret Orders"),
    dealing.DealUpTo: _dealt,
    dealing.DealForMarkers: lambda it: Topic.SPECIAL.says(
        "Draw one card as your first turn starts. As each later one starts, draw one for each marker that you "
        f"control, up to a hand of {it.most}.",
        "Your hand",
    ),
    dealing.CommsUplink: lambda it: ploy(
        dealing.UPLINK, f"As your turn starts, with fewer than {it.most} cards: draw one more."
    ),
    discarding.NewOrders: ploy(discarding.NEW_ORDERS, "Once you have drawn for a turn: swap one card for a new one."),
    discarding.MayDiscard: Topic.SPECIAL.says("Once your turn has been scored, you may discard one card.", "Discards"),
    darkness.darkness_falls: Topic.SPECIAL.says('Shots at more than 18" have -1 to hit.', darkness.RULE),
    darkness.Flares: ploy(darkness.FLARES, f"Before you shoot: one enemy unit loses {darkness.RULE} for this turn."),
    DearerStratagems: lambda it: Topic.SPECIAL.says(
        f"From round {it.from_round}, every Stratagem costs {it.times} times its Command Points.", "Command Points"
    ),
}
