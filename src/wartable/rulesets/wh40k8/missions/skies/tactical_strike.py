"""Tactical Strike: the Attacker's aircraft must destroy four of five Ground Objectives."""

from dataclasses import dataclass

from wartable.engine.events import Noted
from wartable.engine.missions.mission import Prize
from wartable.rulesets.wh40k8.battle import Battle40k
from wartable.rulesets.wh40k8.missions.deployment import DeployArmy, FirstTurn
from wartable.rulesets.wh40k8.missions.length import BattleLength
from wartable.rulesets.wh40k8.missions.narrative.charts import DrawMap
from wartable.rulesets.wh40k8.missions.narrative.missions import narrative
from wartable.rulesets.wh40k8.missions.narrative.venues import Defended
from wartable.rulesets.wh40k8.missions.narrative.victory import EndsWithout, VictoryCondition, declare
from wartable.rulesets.wh40k8.missions.sides import Side, name_the_attacker, power_levels
from wartable.rulesets.wh40k8.missions.skies.airspace import CombatAirspace, RefuelRearmRepair
from wartable.rulesets.wh40k8.missions.skies.arcs import is_a_flyer
from wartable.rulesets.wh40k8.missions.skies.dogfights import Dogfights, EvasiveManoeuvres
from wartable.rulesets.wh40k8.missions.skies.ground_objectives import (
    COUNT,
    GroundObjectives,
    attacker_in,
    destroyed,
    place_ground_objectives,
    targets,
)
from wartable.rulesets.wh40k8.missions.victory import A_WIN, MAJOR, MINOR

DEATH_FROM_THE_SKIES = Dogfights(), CombatAirspace(), EvasiveManoeuvres(), RefuelRearmRepair()
NEEDED, OVERWHELMING, AIR_WING = 4, 10, 3
_MAP = DrawMap("tactical-strike")


def take_sides(battle: Battle40k) -> None:
    """The stronger army attacks. One that has too few Flyers for an Air Wing plays all the same, and is told so."""
    name_the_attacker(battle, attacker_in(battle.setup))
    for player in battle.state.order:
        if sum(unit.player == player and is_a_flyer(battle, unit) for unit in battle.units) < AIR_WING:
            battle.tell(Noted("lacks the Air Wing that this mission calls for", player=player, rule="The Armies"))


@dataclass(frozen=True)
class DestroyGroundObjectives(VictoryCondition):
    """Four win it and two lose it. Three are a draw, unless the Attacker was much the stronger."""

    rule = "Ground Objectives"

    def winner(self, battle: Battle40k) -> Side | None:
        """Of a major victory or a minor one."""
        if (count := destroyed(battle)) != NEEDED - 1:
            return Side.ATTACKER if count >= NEEDED else Side.DEFENDER
        levels = power_levels(battle)
        lead = levels[Side.ATTACKER.player(battle)] - levels[Side.DEFENDER.player(battle)]
        return Side.DEFENDER if lead >= OVERWHELMING else None

    def after_battle(self, battle: Battle40k) -> None:
        """End the battle."""
        count = destroyed(battle)
        battle.tell(Noted(f"{count} of the {COUNT} have been destroyed", rule=self.rule))
        declare(battle, self.winner(battle), rule=self.rule, verdict=MINOR if count == NEEDED - 1 else MAJOR)

    def prizes(self, battle: Battle40k, player: int) -> list[Prize]:
        """Each that stands. For the Defender, the Flyers that threaten them."""
        if player == Side.ATTACKER.taken_by(battle):
            return [Prize(A_WIN / NEEDED, unit=unit.id) for unit in targets(battle) if unit.models]
        return [Prize(1.0, unit=unit.id) for unit in battle.enemies_of(player) if is_a_flyer(battle, unit)]


TACTICAL_STRIKE = narrative(
    "tactical-strike",
    "Tactical Strike",
    "The Attacker has six rounds to destroy four of five Ground Objectives. Each army needs an Air Wing; Flyers "
    "shoot each other only in the Dogfight phase, and may fly off the table and return.",
    (
        take_sides,
        _MAP,
        place_ground_objectives,
        DeployArmy(Side.DEFENDER),
        DeployArmy(Side.ATTACKER),
        FirstTurn(Side.ATTACKER),
    ),
    (DestroyGroundObjectives(),),
    (*DEATH_FROM_THE_SKIES, GroundObjectives(), EndsWithout(Side.ATTACKER), EndsWithout(Side.DEFENDER)),
    length=BattleLength(),
    rounds=6,
    venue=Defended(_MAP),
    starters=("space-marines-air-wing", "death-guard-air-wing"),
)
