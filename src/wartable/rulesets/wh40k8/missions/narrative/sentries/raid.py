"""What the missions that have Sentries share."""

from abc import ABC
from dataclasses import replace

from wartable.engine.missions.house_rules import Devised
from wartable.engine.missions.stakes import Watch
from wartable.rulesets.wh40k8.battle import Battle40k
from wartable.rulesets.wh40k8.missions.deployment import FirstTurn
from wartable.rulesets.wh40k8.missions.mission import Mission40k, Step
from wartable.rulesets.wh40k8.missions.mission_rule import MissionRule
from wartable.rulesets.wh40k8.missions.narrative.missions import narrative
from wartable.rulesets.wh40k8.missions.narrative.reserves import HoldInReserve
from wartable.rulesets.wh40k8.missions.narrative.sentries.extras import STAND_INS, Extras
from wartable.rulesets.wh40k8.missions.narrative.sentries.posting import DeployAnyOf
from wartable.rulesets.wh40k8.missions.narrative.sentries.response import RAIDERS
from wartable.rulesets.wh40k8.missions.narrative.sentries.watch import Sentries, watch_for
from wartable.rulesets.wh40k8.missions.narrative.victory import VictoryCondition
from wartable.rulesets.wh40k8.missions.sides import Side, stronger_army_attacks


class RaidGoal(VictoryCondition, ABC):
    """A victory condition that is easier to meet before the alarm is raised."""

    def watch(self, battle: Battle40k, player: int) -> Watch | None:
        """The Sentries."""
        return watch_for(battle, player)


def raid(
    id_: str,
    name: str,
    briefing: str,
    groundwork: tuple[Step, ...],
    goal: RaidGoal,
    rules: tuple[MissionRule, ...],
    extras: Extras,
) -> Mission40k:
    """The stronger army raids, and has the first turn. Its `groundwork` lays the table out, and posts the Sentries."""
    deployment = DeployAnyOf(Side.ATTACKER), HoldInReserve(Side.ATTACKER), HoldInReserve(Side.DEFENDER)
    mission = narrative(
        id_,
        name,
        f"{briefing} The Defender's army waits for its Sentries to raise the alarm.",
        (stronger_army_attacks, *groundwork, *deployment, FirstTurn(Side.ATTACKER)),
        (goal,),
        (extras, RAIDERS, Sentries(), *rules),
        starters=("space-marines-1000", "death-guard-1000"),
        devised=(Devised("stand-ins for the models that a list lacks", STAND_INS),),
    )
    return replace(mission, set_up=(extras.set_aside, *mission.set_up))
