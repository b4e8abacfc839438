"""The wordings of the parts of the Apex Missions."""

from wartable.engine.missions.synopsis import ON_THE_USUAL_TABLE, Said, Topic, Wordings, laid_out
from wartable.rulesets.hh2.apex import ashes_of_victory as ashes
from wartable.rulesets.hh2.apex import bastions, explosions, grav_mines, hulks, mission, pyre_deployment, sections
from wartable.rulesets.hh2.apex import pyre_of_ambition as pyre
from wartable.rulesets.hh2.apex import rewards_of_valour as valour
from wartable.rulesets.hh2.apex.maps import MAPS, ApexMap
from wartable.rulesets.hh2.lists.legality.apex import DEFENDERS_SHARE
from wartable.rulesets.hh2.synopsis.core import RESERVE_ROLLS, SPACED, held, length_of
from wartable.typography import listed

_ROLES = Topic.ARMIES.says("The winner of a roll-off chooses to be the Attacker or the Defender.")
_ASHES_ARRIVALS = (
    Topic.SPECIAL.says(
        "They come when their player chooses, with no roll, from the first turn and by the fourth. They cannot charge "
        f'in that turn. Both sides move on from any edge, more than {ashes.ENTRY_GAP:g}" from the enemy, and Fall Back '
        "to the nearest.",
        "The Attacker's Reserves",
    )
    + Topic.SPECIAL.says(
        f"From Game Turn {valour.FIRST_TURN} the Defender buys units out of Reserve for 1 VP each, or 2 for Heavy "
        "Support, a Super-heavy or a Primarch.",
        valour.RULE,
    )
    + Topic.SPECIAL.says(
        f'In their first turn the Attacker places {bastions.NUMBER} markers 3" across, on no terrain and more than '
        f'{bastions.FROM_THE_ENEMY:g}" from the enemy. {bastions.EXPLAINED}',
        bastions.RULE,
    )
)


def _map(it: ApexMap, whose: str) -> Said:
    zones = listed((laid_out(zone.outline) for zone in it.zones), "and in")
    return Topic.SET_UP.says(f"{ON_THE_USUAL_TABLE} The {whose} deploys in {zones}.", it.marked("The map"))


def _hulks(_: object) -> Said:
    size = MAPS.as_it_stands().dropship_hulk
    measures = size.marked(f'{size.length:g}" by {size.width:g}"')
    return Topic.SET_UP.says(
        f"The Defender places up to {hulks.MOST} {hulks.RULE} ({measures}), on no marker and in no Difficult, "
        "Dangerous or Impassable Terrain."
    )


WORDINGS: Wordings = {
    mission.ApexMission: length_of,
    pyre.Pyre: lambda it: (
        length_of(it)
        + Topic.ARMIES.says(
            f"The Defender may spend {DEFENDERS_SHARE - 1:.0%} more than the points limit. Neither army may have a "
            "Lord of War or a Primarch."
        )
    ),
    mission.roll_for_roles: _ROLES,
    pyre.settle_roles: _ROLES,
    mission.attacker_goes_first: Topic.FIRST_TURN.says("The Attacker goes first, and has Strategic Advantage."),
    sections.ground_the_pods: Topic.ARMIES.says("There is no Deep Strike, Drop Pod or Subterranean Assault."),
    mission.DefendMarkers: lambda it: held(it, "each of the Defender's turns"),
    ashes.draw_the_map: lambda _: _map(MAPS.as_it_stands().ashes_of_victory, "Defender"),
    ashes.hold_reserves: Topic.SET_UP.says(
        f"At most one in {ashes.VANGUARD_ONE_IN} of the Defender's units deploys. The rest start in Reserve, as does "
        "the Attacker's whole army."
    )
    + _ASHES_ARRIVALS,
    pyre.draw_the_map: lambda _: _map(MAPS.as_it_stands().pyre_of_ambition, "Attacker"),
    pyre.divide_armies: Topic.SET_UP.says(
        f"Each player picks a Vanguard of at most one in {pyre.VANGUARD_ONE_IN} of their units. The rest start in "
        "Reserve."
    )
    + Topic.SPECIAL.says(
        f"{RESERVE_ROLLS} The Attacker's move on from the edge within their zones, and the Defender's from the rest.",
        "Reserves",
    ),
    pyre.mark_evacuation_zones: Topic.SET_UP.says(
        f"The Defender places three markers outside the zones, each {SPACED}."
    )
    + Topic.SPECIAL.says(
        "The Defender's units Fall Back to the nearest marker, where they stop and are Pinned.", "Falling Back"
    ),
    pyre.lay_mines: Topic.SET_UP.says(
        f"The Attacker places up to {grav_mines.MOST} {grav_mines.NAME}s, on no marker and in no Impassable Terrain."
    ),
    pyre.place_hulks: _hulks,
    pyre_deployment.deploy_vanguards: Topic.SET_UP.says(
        "The Attacker deploys their Vanguard, with a unit in each zone. For each unit of theirs, the Defender then "
        'places one model outside the zones, scatters it D6", and sets the rest up round it. If it leaves the table or '
        f'lands in Impassable Terrain, the Attacker places it, within {pyre_deployment.MISHAP_REACH:g}" of its '
        f'first place and more than {pyre_deployment.MISHAP_GAP:g}" from their own models. Nobody Infiltrates.'
    ),
    pyre.Wreckage: Topic.SPECIAL.says(grav_mines.EXPLAINED, f"{grav_mines.NAME}s")
    + Topic.SPECIAL.says(
        f"{hulks.EXPLAINED} A meltdown hits each model in it at Strength {explosions.STRENGTH}, AP {explosions.AP}, "
        "and the hulk is gone. A surge makes it Dangerous Terrain. Munitions let one unit in it re-roll its misses "
        "when it next shoots. Shields give a 3+ Invulnerable Save against shots from outside for a Game Turn, and the "
        "hulk is then gone.",
        hulks.RULE,
    ),
}
