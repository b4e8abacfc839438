"""The Escape Route, and the victory that is won by it."""

from dataclasses import dataclass

from wartable.engine.missions.mission import Prize, stakes_in
from wartable.engine.missions.stakes import POINTS_A_VP, Contest, Stake
from wartable.engine.state import Unit
from wartable.errors import BadInputError
from wartable.rulesets.wh40k8.battle import Battle40k
from wartable.rulesets.wh40k8.missions.mission_rule import MissionRule
from wartable.rulesets.wh40k8.missions.narrative.charts import zone_named
from wartable.rulesets.wh40k8.missions.narrative.victory import VictoryCondition
from wartable.rulesets.wh40k8.missions.sides import Side, power_levels
from wartable.rulesets.wh40k8.missions.terms import DEPARTED, Exit
from wartable.rulesets.wh40k8.missions.victory import A_WIN
from wartable.rulesets.wh40k8.movement.reinforcements import with_passengers
from wartable.table.measure import Point, offset
from wartable.table.zones import Edge

RULE = "Escape Route"
_BY_THE_EDGE = 2.0
_SAFELY_AWAY = 3
"""How much more a unit's escape is worth than its standing by the edge."""
_FAR_OFF = 24.0
"""The distance from the edge at which a unit is half the threat that it is on the brink."""


def escape_edge(battle: Battle40k) -> Edge:
    """The edge of the map's Escape Route."""
    if len(edges := zone_named(battle, RULE).edges) != 1:
        raise BadInputError(f"The {RULE} on the map of {battle.mission.name} needs exactly one edge.")
    return edges[0]


@dataclass(frozen=True)
class EscapeRoute(VictoryCondition, MissionRule):
    """The Defender's units may leave by one edge, and win if a third of the army's Power Level does.

    It is listed both in a mission's scoring and among its rules.
    """

    rule = RULE

    def needed(self, battle: Battle40k) -> int:
        """The least Power Rating that is a third of the Defender's Power Level."""
        return -(-power_levels(battle, lambda sheet: sheet.power_rating)[Side.DEFENDER.player(battle)] // 3)

    def escaped(self, battle: Battle40k) -> int:
        """The Power Ratings of the units that have left, however few of their models did."""
        return sum(battle.datasheets[unit.id].power_rating for unit in battle.units if DEPARTED.on(unit))

    def winner(self, battle: Battle40k) -> Side:
        """There is no draw."""
        return Side.DEFENDER if self.escaped(battle) >= self.needed(battle) else Side.ATTACKER

    def way_out(self, battle: Battle40k, unit: Unit) -> Exit | None:
        """It is open once the battle has begun."""
        if not battle.state.round or unit.player != Side.DEFENDER.taken_by(battle):
            return None
        return Exit(RULE, escape_edge(battle), _SAFELY_AWAY * POINTS_A_VP * self._at_stake(battle, unit))

    def counters(self, battle: Battle40k, player: int) -> list[tuple[str, str]]:
        """How near the Defender is to winning."""
        if player != Side.DEFENDER.taken_by(battle):
            return []
        return [("Power escaped", f"{self.escaped(battle)} of {self.needed(battle)} needed")]

    def prizes(self, battle: Battle40k, player: int) -> list[Prize]:
        """Each of the Defender's units makes for the nearest part of the edge, and is hunted the harder as it nears."""
        if (defender := Side.DEFENDER.taken_by(battle)) is None or not battle.state.zones:
            return []
        prizes = []
        for unit in battle.units_of(defender):
            points, (brink, inches) = self._at_stake(battle, unit), _nearest_way_out(battle, unit)
            if player == defender:
                party = tuple(each.id for each in with_passengers(battle, unit))
                prizes.append(Prize(points, brink, _BY_THE_EDGE, contest=Contest.NONE, only=party, by_any=True))
            else:
                prizes.append(Prize(points / (1 + inches / _FAR_OFF), unit=unit.id))
        return [prize for prize in prizes if prize.points]

    def stakes(self, battle: Battle40k, player: int) -> list[Stake]:
        """A unit escapes only once."""
        return stakes_in(self.prizes(battle, player), pays_once=True)

    def share(self, battle: Battle40k, unit: Unit) -> float:
        """How much of a victory a unit's own escape would be, while one has still to be won."""
        short = self.needed(battle) - self.escaped(battle)
        return battle.datasheets[unit.id].power_rating / short if short > 0 else 0.0

    def _at_stake(self, battle: Battle40k, unit: Unit) -> float:
        return A_WIN * min(1.0, sum(self.share(battle, each) for each in with_passengers(battle, unit)))


def _nearest_way_out(battle: Battle40k, unit: Unit) -> tuple[Point, float]:
    """The spot by the edge that is straight ahead of a unit, and how far that edge is."""
    edge, at = escape_edge(battle), battle.field.middle_of(unit.models)
    inches = edge.distance(battle.table, at)
    x, y = offset(at, edge.outward, inches - _BY_THE_EDGE)
    return (round(x, 1), round(y, 1)), inches
