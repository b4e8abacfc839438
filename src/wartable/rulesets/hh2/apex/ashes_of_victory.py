"""The Ashes of Victory: a vanguard that is surrounded holds the centre, and pays for its relief."""

from wartable.engine.agenda import activation
from wartable.engine.decisions import Intent, Option, Pick, Procedure, ask
from wartable.engine.missions.house_rules import Devised
from wartable.engine.state import Unit
from wartable.rulesets.heresy.gateways import Gateway
from wartable.rulesets.heresy.presence import mustered, off_the_table
from wartable.rulesets.hh2.apex import bastions, entrances, sections
from wartable.rulesets.hh2.apex.maps import MAPS
from wartable.rulesets.hh2.apex.mission import (
    GAME_TURNS,
    KILLS,
    ApexMission,
    DefendMarkers,
    attacker_goes_first,
    roll_for_roles,
)
from wartable.rulesets.hh2.apex.rewards_of_valour import call_for_relief
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.missions.boarding import load_transports
from wartable.rulesets.hh2.missions.deployment import deploy_armies
from wartable.rulesets.hh2.missions.forming import form_units
from wartable.rulesets.hh2.missions.losses import ForEachUnitLost
from wartable.rulesets.hh2.missions.preparation import marker_at_the_centre
from wartable.rulesets.hh2.missions.reserves import arriving
from wartable.rulesets.hh2.missions.reserves.actions import DUE, action_of
from wartable.rulesets.hh2.missions.reserves.declaring import hold_back
from wartable.rulesets.hh2.missions.reserves.flanking import place_flanking_markers
from wartable.rulesets.hh2.missions.sides import attacker, defender
from wartable.rulesets.hh2.missions.terms import HELD_BACK
from wartable.rulesets.hh2.missions.vanguard import deploy_infiltrators, redeploy_scouts
from wartable.rulesets.hh2.movement.havens import any_edge
from wartable.table.zones import Edge

VICTORY = "Break the Defences"
POINTS_FOR_THE_MARKER = 3
VANGUARD_ONE_IN = 2
ENTRY_GAP = 12.0


def draw_the_map(battle: HeresyBattle) -> None:
    """Its one zone is the Defender's."""
    MAPS.of(battle.setup).ashes_of_victory.draw(battle, defender(battle))


def hold_reserves(battle: HeresyBattle) -> Procedure[None]:
    """All but the Defender's Vanguard start in Reserve."""
    yield from sections.divide_army(battle, defender(battle), VANGUARD_ONE_IN)
    army = mustered(battle, attacker(battle))
    hold_back(battle, army)
    yield from sections.declare_a_flanking_assault(battle, attacker(battle), army)


@activation("hh2: call reserves to the ashes")
def _call_reserves(battle: HeresyBattle) -> Procedure[None]:
    """The Attacker's units come when they choose and the Defender's when they are paid for. Only flankers roll."""
    player = battle.state.active
    if player == defender(battle):
        yield from call_for_relief(battle, player)
    else:
        if battle.state.round == 1:
            yield from bastions.place_bastions(battle, player)
        yield from _spring_the_trap(battle, player)
    waiting = off_the_table(battle, player)
    yield from arriving.call_up(battle, [unit for unit in waiting if action_of(unit) or not HELD_BACK.on(unit)])


def _spring_the_trap(battle: HeresyBattle, player: int) -> Procedure[None]:
    units = [unit for unit in off_the_table(battle, player) if HELD_BACK.on(unit) and not action_of(unit)]
    picked = every = tuple(range(len(units)))
    if units and battle.state.round < arriving.LAST_CALL:
        options = [Option(battle.name(unit), Intent.CHOOSE, unit.id) for unit in units]
        prompt = "Choose the units that come on in this turn"
        pick = Pick(
            player=player, rule=arriving.RULE, prompt=prompt, options=options, least=0, most=len(units), default=every
        )
        picked = (yield from ask(pick)).options
    for index in picked:
        battle.note(units[index], DUE)


def _entrances(battle: HeresyBattle, unit: Unit) -> list[Gateway]:
    """Any of the edge that is clear of the enemy, or all of it if none is; and the Attacker's bastions."""
    clear = entrances.stretches(battle, entrances.near_the_enemy(battle, unit.player, ENTRY_GAP), within=False)
    edges = clear or [Gateway.along(battle, edge) for edge in Edge]
    return edges + (bastions.hatches(battle, unit) if unit.player == attacker(battle) else [])


ASHES_OF_VICTORY = ApexMission(
    "ashes-of-victory",
    "The Ashes of Victory",
    GAME_TURNS,
    (
        roll_for_roles,
        attacker_goes_first,
        sections.ground_the_pods,
        form_units,
        load_transports,
        draw_the_map,
        hold_reserves,
        marker_at_the_centre,
        place_flanking_markers,
        deploy_armies,
        deploy_infiltrators,
        redeploy_scouts,
    ),
    (DefendMarkers(VICTORY, lambda _, __: POINTS_FOR_THE_MARKER), ForEachUnitLost(KILLS)),
    briefing="Half of the Defender's army holds one marker for 3 VP a turn, and buys the rest with VP. The Attacker "
    "comes from every edge and from Sunken Bastions. Each unit destroyed is worth 1 VP.",
    house_rules=(MAPS,),
    devised=(Devised("the map", MAPS, lambda maps: maps.ashes_of_victory),),
    arrivals=_call_reserves,
    entrances=_entrances,
    havens=any_edge,
)
