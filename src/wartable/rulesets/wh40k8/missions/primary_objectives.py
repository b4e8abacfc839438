"""Victory conditions that are rolled for."""

from dataclasses import dataclass

from wartable.dice import Dice
from wartable.engine.decisions import Procedure
from wartable.engine.marks import Status
from wartable.engine.missions.mission import Prize, Scoring
from wartable.engine.missions.stakes import Stake
from wartable.engine.state import Lasts
from wartable.rulesets.wh40k8.battle import Battle40k
from wartable.rulesets.wh40k8.missions.mission import Step
from wartable.rulesets.wh40k8.missions.sides import Side
from wartable.rulesets.wh40k8.rolls import roll_for_the_mission

RULE = "Primary Objectives"


@dataclass(frozen=True)
class PrimaryObjective:
    """One result on the table."""

    name: str
    scoring: tuple[Scoring[Battle40k], ...]
    before_the_first_turn: tuple[Step, ...] = ()

    @property
    def status(self) -> Status:
        """The battle has this if it is the one rolled."""
        return Status(self.name, Lasts.BATTLE, shown=True)


@dataclass(frozen=True)
class PrimaryObjectives(Scoring[Battle40k]):
    """Scores whichever of some objectives was rolled. Its `roll` and `prepare` are steps of the set-up."""

    table: tuple[PrimaryObjective, ...]
    dice: Dice
    rolled_by: Side

    def roll(self, battle: Battle40k) -> Procedure[None]:
        """Roll on the table."""
        result = yield from roll_for_the_mission(
            battle, self.rolled_by.player(battle), self.dice, "objective", rule=RULE
        )
        battle.give(battle.state, self.table[result - 1].status, rule=RULE)

    def prepare(self, battle: Battle40k) -> Procedure[None]:
        """Do what the result asks for before the first turn."""
        for step in (step for each in self._rolled(battle) for step in each.before_the_first_turn):
            yield from step(battle) or ()

    def after_turn(self, battle: Battle40k) -> Procedure[None]:
        """As the result scores."""
        for part in self._parts(battle):
            yield from part.after_turn(battle) or ()

    def after_battle(self, battle: Battle40k) -> Procedure[None]:
        """As the result scores."""
        for part in self._parts(battle):
            yield from part.after_battle(battle) or ()

    def prizes(self, battle: Battle40k, player: int) -> list[Prize]:
        """The result's."""
        return [each for part in self._parts(battle) for each in part.prizes(battle, player)]

    def stakes(self, battle: Battle40k, player: int) -> list[Stake]:
        """The result's."""
        return [each for part in self._parts(battle) for each in part.stakes(battle, player)]

    def _rolled(self, battle: Battle40k) -> list[PrimaryObjective]:
        return [each for each in self.table if each.status.on(battle.state)]

    def _parts(self, battle: Battle40k) -> list[Scoring[Battle40k]]:
        return [part for each in self._rolled(battle) for part in each.scoring]
