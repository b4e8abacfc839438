"""What units cost in Reinforcement Points, and what the players earn."""

import math
from collections.abc import Iterable

from wartable.dice import D3
from wartable.engine.analyst import Purse
from wartable.engine.decisions import Procedure
from wartable.engine.rolling import roll
from wartable.engine.state import Unit
from wartable.rulesets.heresy.presence import off_the_table
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.lists.roles import Role, role_named
from wartable.rulesets.hh2.missions.company import all_may, leader_of
from wartable.rulesets.hh2.missions.mission import MissionRule
from wartable.rulesets.hh2.missions.secondary_objectives import WARLORD
from wartable.rulesets.hh2.missions.specialists import ASSIGNED
from wartable.rulesets.hh2.missions.terms import Arrival
from wartable.rulesets.hh2.mortalis.missions.access import marked_points
from wartable.rulesets.hh2.mortalis.missions.maps import own_edge
from wartable.rulesets.hh2.mortalis.missions.mission import Favour, boon_of, force_of
from wartable.rulesets.hh2.mortalis.points import RULE, gain_points, reinforcement_points
from wartable.table.zones import Edge

COSTS = {Role.PRIMARCH: 8, Role.HQ: 4, Role.ELITES: 2, Role.TROOPS: 1, Role.FAST_ATTACK: 2, Role.HEAVY_SUPPORT: 3}
_NOT_ON_THE_CHART = {Role.LORDS_OF_WAR: COSTS[Role.PRIMARCH]}
INCOME = 2


def cost_of(battle: HeresyBattle, unit: Unit, *, is_deploying: bool = False) -> int:
    """What a unit costs with all who have joined it. In Deployment a Warlord costs half, rounded up."""
    warlord = WARLORD.of(battle.state.players[unit.player])
    at_half = battle.own_unit(warlord) if warlord is not None and is_deploying else None
    parts = {battle.own_unit(model).id: battle.own_unit(model) for model in unit.models}.values()
    choices = {
        battle.datasheets[part.id].slot or part.id: math.ceil(_listed(battle, part) / (2 if part is at_half else 1))
        for part in parts
        if not (ASSIGNED.on(part) or leader_of(battle, part))
    }
    return sum(choices.values())


def counter_assault_cost(battle: HeresyBattle, unit: Unit, edge: Edge) -> int | None:
    """What more it costs a unit to come on by an edge; None if it may not."""
    own, force = own_edge(battle, unit.player), force_of(battle, unit.player)
    extra = 0 if edge is own else force.opposing if edge is own.opposite else force.flank
    discount = 0 if edge is own.opposite else boon_of(battle, unit.player, Favour.FLANK_DISCOUNT).amount
    return extra and max(0, extra - discount - all_may(battle, unit, Arrival.DEEP_STRIKE))


def purse_of(battle: HeresyBattle, player: int) -> Purse:
    """A player's points, and what they are for, as a bot sees them."""
    prices = {unit.id: cost_of(battle, unit) for unit in off_the_table(battle, player)}
    more = boon_of(battle, player, Favour.INCOME).amount
    purse = Purse(reinforcement_points(battle, player), INCOME + more, prices)
    if force_of(battle, player).by_marked_points:
        return purse._replace(income=D3.mean * len(marked_points(battle)) + more, keeps=False)
    return purse


def give_starting_points(battle: HeresyBattle) -> None:
    """Each player has their starting total."""
    for player in battle.state.order:
        boon = boon_of(battle, player, Favour.COMMITMENT)
        gain_points(battle, player, boon.amount or force_of(battle, player).points, rule=boon.rule or RULE)


class Income(MissionRule):
    """The points that each player gains as a Game Turn ends."""

    def after_game_turn(self, battle: HeresyBattle) -> Procedure[None]:
        """Two each, or a D3 for each numbered Access Point that is not Sealed."""
        for player in battle.state.order:
            points = INCOME
            if force_of(battle, player).by_marked_points:
                points = 0
                for _ in marked_points(battle):
                    points += yield from roll(battle, player, D3, "reinforcement points", rule=RULE)
            gain_points(battle, player, points)
            boon = boon_of(battle, player, Favour.INCOME)
            gain_points(battle, player, boon.amount, rule=boon.rule)

    def counters(self, battle: HeresyBattle, player: int) -> Iterable[tuple[str, str]]:
        """The points that a player has."""
        yield RULE, str(reinforcement_points(battle, player))


def _listed(battle: HeresyBattle, unit: Unit) -> int:
    """A slot that is not on the chart, in an army that is not legal here, is priced as Heavy Support."""
    role = role_named(battle.unit_cards[unit.id].role) or Role.HEAVY_SUPPORT
    return (COSTS | _NOT_ON_THE_CHART).get(role, COSTS[Role.HEAVY_SUPPORT])
