"""The Bunker Assault mission."""

from dataclasses import dataclass

from wartable.engine.missions.mission import Prize, Scoring, stakes_in
from wartable.engine.missions.stakes import Stake
from wartable.engine.state import Unit
from wartable.engine.turns import score
from wartable.rulesets.wh40k8.battle import Battle40k
from wartable.rulesets.wh40k8.keywords import Keyword
from wartable.rulesets.wh40k8.missions.deployment import DeployArmy, FirstTurn
from wartable.rulesets.wh40k8.missions.fortifications.raising import RaiseDefences, garrison_the_defences
from wartable.rulesets.wh40k8.missions.fortifications.stock import DEVISED_STOCK, choose_the_defender, is_any, standing
from wartable.rulesets.wh40k8.missions.fortifications.venues import BuildingSite
from wartable.rulesets.wh40k8.missions.length import BattleLength
from wartable.rulesets.wh40k8.missions.narrative.charts import DrawMap
from wartable.rulesets.wh40k8.missions.narrative.missions import narrative
from wartable.rulesets.wh40k8.missions.sides import Side
from wartable.rulesets.wh40k8.missions.slaying import DestroyUnits
from wartable.rulesets.wh40k8.missions.stronghold.auger import TargetingAuger, house_the_auger
from wartable.rulesets.wh40k8.missions.stronghold.defence_lines import TakeCover, lay_defence_lines
from wartable.rulesets.wh40k8.missions.stronghold.manning import man_the_defence_lines
from wartable.rulesets.wh40k8.missions.stronghold.siege import (
    STRONGHOLDS,
    EscapeHatch,
    Sappers,
    StrongholdDefences,
    lay_siege,
)
from wartable.rulesets.wh40k8.missions.victory import MostPoints


@dataclass(frozen=True)
class RubbleAndRuin(Scoring[Battle40k]):
    """A stronghold scores for whoever holds it at the end, or for the Attacker if it fell in the Defender's hands."""

    bunker: int = 3
    fortress: int = 6
    name: str = "Rubble and Ruin"

    def after_battle(self, battle: Battle40k) -> None:
        """Both players score."""
        attacker = Side.ATTACKER.player(battle)
        fallen = (unit for unit in battle.units if not unit.models and is_any(battle, unit, STRONGHOLDS))
        razed = [unit for unit in fallen if unit.player != attacker]
        for player in battle.state.order:
            units = [unit for unit in standing(battle, *STRONGHOLDS) if unit.player == player]
            units += razed if player == attacker else []
            score(battle, player, sum(self._worth(battle, unit) for unit in units), rule=self.name)

    def prizes(self, battle: Battle40k, player: int) -> list[Prize]:
        """Each that the enemy holds. To the Attacker it counts twice, since the Defender also loses it."""
        times = 2 if Side.ATTACKER.taken_by(battle) == player else 1
        theirs = (unit for unit in standing(battle, *STRONGHOLDS) if unit.player != player)
        return [Prize(times * self._worth(battle, unit), unit=unit.id) for unit in theirs]

    def stakes(self, battle: Battle40k, player: int) -> list[Stake]:
        """Each pays for itself."""
        return stakes_in(self.prizes(battle, player))

    def _worth(self, battle: Battle40k, unit: Unit) -> int:
        return self.fortress if battle.has(unit, Keyword.FORTRESS) else self.bunker


BUNKER_ASSAULT = narrative(
    "bunker-assault",
    "Bunker Assault",
    "The Attacker storms the other's strongholds under artillery fire. Each unit destroyed is 1 VP; a Bunker "
    "razed or held is 3, and a Fortress 6.",
    (
        choose_the_defender,
        lay_siege,
        DrawMap("bunker-assault"),
        RaiseDefences(),
        lay_defence_lines,
        garrison_the_defences,
        man_the_defence_lines,
        DeployArmy(Side.DEFENDER),
        DeployArmy(Side.ATTACKER),
        house_the_auger,
        FirstTurn(Side.ATTACKER),
    ),
    (DestroyUnits("No Quarter Given"), RubbleAndRuin(), MostPoints()),
    (StrongholdDefences(), TakeCover(), TargetingAuger(), Sappers(), EscapeHatch()),
    length=BattleLength(),
    rounds=6,
    venue=BuildingSite((0.15, 0.62, 0.85, 0.9)),
    starters=("death-guard-2000", "space-marines-2000"),
    devised=(DEVISED_STOCK,),
)
