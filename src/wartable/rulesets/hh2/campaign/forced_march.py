"""Forced March: a player pushes out one edge of their Deployment Zone."""

import shapely
from msgspec.structs import replace

from wartable.engine.decisions import Option, Procedure, choose
from wartable.engine.events import NotApplied, Noted, ZoneExtended
from wartable.engine.rolling import roll_off
from wartable.engine.setting_down import table_centre
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.campaign.effect import CampaignEffect
from wartable.rulesets.hh2.campaign.set_up_steps import before_deployment, declarers
from wartable.rulesets.hh2.missions.mission import HeresyMission
from wartable.rulesets.hh2.missions.sides import Side, side_of
from wartable.rulesets.hh2.mortalis.missions.ground import DefendersZone
from wartable.rulesets.hh2.stratagem_terms import Stratagem
from wartable.table.frontiers import Frontier, frontiers

RULE = Stratagem.FORCED_MARCH.value
FURTHEST = 6


class ForcedMarch(CampaignEffect):
    """It is made once the markers are placed, and the zone keeps its new shape for the whole battle."""

    id, name = "forced-march", RULE
    effect = (
        f'Just before deployment, you may push one edge of your Deployment Zone outwards by up to {FURTHEST}". The '
        "zone cannot shrink, leave the table or overlap the enemy's. If both sides have it, the winner of a roll-off "
        "goes first, and may leave the other less room."
    )

    def over(self, mission: HeresyMission) -> HeresyMission:
        """One more step."""
        return before_deployment(mission, make_forced_marches)


def make_forced_marches(battle: HeresyBattle) -> Procedure[None]:
    """Each player who has the Stratagem uses it."""
    players = declarers(battle, ForcedMarch)
    if len(players) > 1:
        winner = yield from roll_off(battle, f"the first {RULE}")
        players.sort(key=lambda player: player != winner)
    for player in players:
        yield from _march(battle, player)


def _march(battle: HeresyBattle, player: int) -> Procedure[None]:
    if not (edges := _edges(battle, player)):
        lack = "room to extend its zone" if battle.zone_of(player) else "Deployment Zone in this mission"
        battle.tell(NotApplied(f"{battle.setup.armies[player].name} has no {lack}", rule=RULE))
        return
    choices: list[tuple[Option, tuple[int, Frontier] | None]] = [
        (Option(f"Push out {_name(battle, edge, edges)}"), edge) for edge in edges
    ]
    choices.insert(0 if _would_help_the_enemy(battle, player) else len(choices), (Option("Leave it as it is"), None))
    edge = yield from choose(choices, player=player, rule=RULE, prompt=f"{RULE}: extend your Deployment Zone?")
    if edge is None:
        battle.tell(Noted("leaves its Deployment Zone as it is", player=player, rule=RULE))
        return
    distances = [(Option(f'{inches}"'), inches) for inches in range(FURTHEST, 0, -1)]
    inches = yield from choose(distances, player=player, rule=RULE, prompt=f"{RULE}: how far?")
    (index, frontier), zones = edge, list(battle.state.zones)
    zones[index] = replace(zones[index], outline=frontier.pushed(inches))
    battle.state.zones = tuple(zones)
    battle.tell(ZoneExtended(player, index, zones[index].outline, rule=RULE))
    battle.tell(Noted(f'pushes out {_name(battle, edge, edges)} by {inches}"', player=player, rule=RULE))


def _edges(battle: HeresyBattle, player: int) -> list[tuple[int, Frontier]]:
    """Those of a player's zones that have room to move, each with its zone's index; nearest the centre first."""
    zones, centre = battle.state.zones, shapely.Point(table_centre(battle))
    edges = [
        (zones.index(zone), frontier)
        for zone in battle.zones_of(player)
        for frontier in frontiers(battle.table, zone.outline, [other.outline for other in zones if other != zone])
        if frontier.pushed(FURTHEST) != zone.outline
    ]

    def drawback(edge: tuple[int, Frontier]) -> tuple[float, float]:
        ground = shapely.Polygon(edge[1].pushed(FURTHEST))
        return round(ground.distance(centre), 1), -round(ground.area, 1)

    return sorted(edges, key=drawback)


def _name(battle: HeresyBattle, edge: tuple[int, Frontier], among: list[tuple[int, Frontier]]) -> str:
    """Its place is given only if another edge of the zone faces the same way."""
    zone, frontier = edge
    (x, y), alike = frontier.middle, sum((at, each.faces) == (zone, frontier.faces) for at, each in among)
    return f"the {battle.state.zones[zone].name} zone's {frontier.faces} edge" + f" at ({x:.0f}, {y:.0f})" * (alike > 1)


def _would_help_the_enemy(battle: HeresyBattle, player: int) -> bool:
    """Whether the player's zone is what the enemy must reach."""
    is_the_prize = any(isinstance(part, DefendersZone) for part in battle.mission.scoring)
    return is_the_prize and side_of(battle, player) is Side.DEFENDER
