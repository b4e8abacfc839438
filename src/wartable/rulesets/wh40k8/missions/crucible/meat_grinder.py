"""Meat Grinder: the Defender wins if a single model is left."""

from dataclasses import dataclass

from wartable.dice import Dice
from wartable.engine.decisions import Procedure
from wartable.engine.state import Unit
from wartable.rulesets.wh40k8.battle import Battle40k
from wartable.rulesets.wh40k8.keywords import Keyword
from wartable.rulesets.wh40k8.missions.deployment import FirstTurn
from wartable.rulesets.wh40k8.missions.narrative.bombardment import (
    BombardmentStratagem,
    PreliminaryBombardment,
    Salvo,
    harm,
)
from wartable.rulesets.wh40k8.missions.narrative.booby_traps import spring_a_trap
from wartable.rulesets.wh40k8.missions.narrative.charts import DrawMap, edges_not_of, edges_of
from wartable.rulesets.wh40k8.missions.narrative.concealment import ConcealedDeployment, Decoys, Spies
from wartable.rulesets.wh40k8.missions.narrative.edges import aim_of, by_an_edge
from wartable.rulesets.wh40k8.missions.narrative.missions import narrative
from wartable.rulesets.wh40k8.missions.narrative.sustained_assault import (
    ReplacementStratagem,
    SustainedAssault,
    worth_of_a_head_start,
)
from wartable.rulesets.wh40k8.missions.narrative.venues import Defended
from wartable.rulesets.wh40k8.missions.narrative.victory import EndsWithout
from wartable.rulesets.wh40k8.missions.sides import Side, stronger_army_attacks
from wartable.rulesets.wh40k8.missions.victory import MAJOR, Survival
from wartable.rulesets.wh40k8.stratagems import Stratagem
from wartable.table.zones import Edge


@dataclass(frozen=True)
class SustainedBombardment(BombardmentStratagem):
    """Three dice to hit one unit."""

    stratagem = Stratagem("Sustained Bombardment", 1)
    side = Side.ATTACKER
    gist = "Before you roll to bombard a unit: roll three dice, and hit it if any is a 6."

    def aim(self, battle: Battle40k, unit: Unit, salvo: Salvo) -> Procedure[Salvo]:
        """It is offered for each unit."""
        return self.sharpen(battle, unit, salvo, dice=3)


@dataclass(frozen=True)
class Foxholes(BombardmentStratagem):
    """Half the mortal wounds."""

    stratagem = Stratagem("Foxholes", 1)
    side = Side.DEFENDER
    gist = "When the bombardment hits your INFANTRY: halve the mortal wounds, rounding up."

    def halves(self, battle: Battle40k, unit: Unit, wounds: Dice) -> Procedure[bool]:
        """It is offered before they are rolled."""
        prompt = f"Halve the {wounds} mortal wounds that {battle.name(unit)} is about to suffer?"
        spared = harm(battle, unit, wounds) - harm(battle, unit, wounds, share=0.5)
        is_infantry = battle.has(unit, Keyword.INFANTRY)
        return is_infantry and (yield from self.offer(battle, unit.player, prompt, lambda: spared, unit))


@dataclass(frozen=True)
class OutflankingReinforcements(ReplacementStratagem):
    """A replacement comes on by a flank."""

    stratagem = Stratagem("Outflanking Reinforcements", 2)
    side = Side.ATTACKER
    gist = "When a replacement arrives: set it up within 6\" of any edge but the Defender's."

    def divert(self, battle: Battle40k, unit: Unit) -> Procedure[None]:
        """It is worth the march that it saves."""
        edges = edges_not_of(battle, Side.DEFENDER.player(battle))

        def march(by: list[Edge] | tuple[Edge, ...]) -> float:
            return min((edge.distance(battle.table, aim_of(battle, unit)) for edge in by), default=0.0)

        def gain() -> float:
            return worth_of_a_head_start(battle, unit, march(edges_of(battle, unit.player)) - march(edges))

        prompt = f"Bring {battle.name(unit)} on by any edge but the Defender's?"
        if (yield from self.offer(battle, unit.player, prompt, gain, unit)):
            yield from by_an_edge(battle, unit, edges, rule=self.stratagem.name, wholly=False)


@dataclass(frozen=True)
class Traps(ReplacementStratagem):
    """A replacement loses a model for each 6."""

    stratagem = Stratagem("Traps", 1)
    side = Side.DEFENDER
    gist = "When an enemy replacement arrives: roll a die for each of its models, and each 6 slays one."

    def greet(self, battle: Battle40k, unit: Unit) -> Procedure[None]:
        """It is offered once the unit is set up."""
        return spring_a_trap(battle, self, unit, "has arrived")


_MAP = DrawMap("meat-grinder")
MEAT_GRINDER = narrative(
    "meat-grinder",
    "Meat Grinder",
    "The Attacker bombards first, and its losses come back. The hidden Defender wins if a single model survives.",
    (stronger_army_attacks, _MAP, ConcealedDeployment(all_on_the_table=True), FirstTurn(Side.ATTACKER, lost_on=4)),
    (Survival(Side.DEFENDER, MAJOR),),
    (
        PreliminaryBombardment(),
        SustainedAssault(),
        EndsWithout(Side.DEFENDER),
        *(SustainedBombardment(), Spies(), OutflankingReinforcements()),
        *(Decoys(), Foxholes(), Traps()),
    ),
    venue=Defended(_MAP),
    starters=("space-marines-2000", "death-guard-1000"),
)
